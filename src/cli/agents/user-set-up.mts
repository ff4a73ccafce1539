/** Plans and makes the changes of `connect --user`, which all lie outside the vault, and takes them back. */
import fs from 'node:fs';
import { homedir } from 'node:os';
import { dirname } from 'node:path';
import type { Agent } from '../../core/agents/definition/agent.ts';
import { isObject, type JsonObject } from '../../core/json.ts';
import { Refusal } from '../../core/refusal.ts';
import { shellLine } from '../../core/text/shell-quote.ts';
import { ifPossible } from '../disk/file-errors.mts';
import { changeOutside, readOutside, type Change } from '../disk/outside-files.mts';
import { realPath, relativeWithin } from '../disk/paths.mts';
import { commandForms } from './command-for.mts';
import { HOOK_COPY_FILES, outdatedHookCopy } from './copy-files.mts';
import { userHookCommand } from './hook-command.mts';
import { emptiesIn } from './json-edit.mts';
import { isOurRule, rulesFor } from './recording.mts';
import { hasUsersSettings, machineFor, type VaultOnDisk } from './set-up.mts';
import { withHooks, withoutHooks } from './settings-hooks.mts';
import { rulesUndoIn, withRules } from './settings-rules.mts';
import {
  CLAIMS_FOLDER,
  connectionsOf,
  readUserConnections,
  userCopyFolder,
  userFolder,
  userRecordFile,
  userRecordText,
  type UserConnection,
} from './user-record.mts';

export interface UserPlan {
  changes: Change[];
  /** Folders to remove afterwards, if they are empty. */
  folders: string[];
}

const isReal = ({ before, after }: Change): boolean => before !== after;

/** With `isAsked` false, it only brings up to date what an earlier `--user` set up for this vault. */
export async function planUserConnect(
  onDisk: VaultOnDisk,
  agent: Agent,
  isAsked: boolean,
  allowsRecording: boolean,
): Promise<UserPlan> {
  const { user, userSettings } = agent.setUp;
  const machine = machineFor(onDisk, agent);
  const current = user && (user.hooksFile ?? userSettings?.file)?.(machine);
  if (isAsked && hasUsersSettings(onDisk, agent))
    throw new Refusal(`The vault's settings are your own ${current}, so --user adds nothing. Leave it out.`);

  let all = readUserConnections();
  const own = connectionsOf(all, agent.id, onDisk.root);
  if (isAsked && current && !own.some(({ file }) => file === current)) {
    const undo = all.find((each) => each.agent === agent.id && each.file === current)?.undo ?? {
      madeFolder: !fs.existsSync(dirname(current)),
    };
    const added = {
      agent: agent.id,
      vault: realPath(onDisk.root),
      file: current,
      allowsRecording: false,
      undo,
    };
    own.push(added);
    all = [...all, added];
  }
  if (own.length === 0) return { changes: [], folders: [] };

  const settings: Change[] = [];
  for (const connection of own) {
    connection.allowsRecording ||= allowsRecording;
    settings.push(...(await planSettings(onDisk, agent, connection, sharingWith(all, connection))));
  }
  const copy = user?.hooksFile ? await outdatedHookCopy({ read: readOutside }, userCopyFolder()) : [];
  // The settings come last, so that they never name something that is not there yet.
  return { changes: [...copy, await recordChange(all), ...settings].filter(isReal), folders: [] };
}

export async function planUserDisconnect(onDisk: VaultOnDisk, agent: Agent): Promise<UserPlan> {
  const all = readUserConnections();
  // A vault that was moved or deleted can never be disconnected where it was. One on an absent drive may come back.
  const isGone = ({ vault }: UserConnection): boolean =>
    !fs.existsSync(vault) && fs.existsSync(dirname(vault));
  const leaving = [
    ...connectionsOf(all, agent.id, onDisk.root),
    ...all.filter((each) => each.agent === agent.id && isGone(each)),
  ];
  if (leaving.length === 0) return { changes: [], folders: [] };

  const staying = all.filter((each) => !leaving.includes(each));
  const plan: UserPlan = { changes: [], folders: [] };
  for (const connection of leaving.filter((each) => sharingWith(leaving, each)[0] === each)) {
    if (connection.undo.madeFolder === true) plan.folders.push(dirname(connection.file));
    plan.changes.push(...(await planSettings(onDisk, agent, connection, sharingWith(staying, connection))));
  }
  plan.changes.push(await recordChange(staying));
  if (staying.length === 0) {
    const claims = `${userFolder()}/${CLAIMS_FOLDER}`;
    const files = [
      ...HOOK_COPY_FILES.map((name) => `${userCopyFolder()}/${name}`),
      ...(ifPossible(() => fs.readdirSync(claims)) ?? []).map((name) => `${claims}/${name}`),
    ];
    for (const file of files) plan.changes.push({ file, before: await readOutside(file), after: null });
    plan.folders.push(claims);
    for (let folder = userCopyFolder(); relativeWithin(homedir(), folder); folder = dirname(folder))
      plan.folders.push(folder);
  }
  return { ...plan, changes: plan.changes.filter(isReal) };
}

export async function applyUserPlan({ changes, folders }: UserPlan): Promise<void> {
  for (const change of changes) await changeOutside(change);
  for (const folder of folders) ifPossible(() => fs.rmdirSync(folder));
}

function sharingWith(
  connections: readonly UserConnection[],
  { agent, file }: UserConnection,
): UserConnection[] {
  return connections.filter((each) => each.agent === agent && each.file === file);
}

async function recordChange(connections: readonly UserConnection[]): Promise<Change> {
  const file = userRecordFile();
  return { file, before: await readOutside(file), after: userRecordText(connections) };
}

/**
 * Brings one set of the user's settings in line with the vaults that `remain` connected in it, which include
 * `connection` unless that is leaving. Each of them is given the new `undo`.
 */
async function planSettings(
  onDisk: VaultOnDisk,
  agent: Agent,
  connection: UserConnection,
  remain: readonly UserConnection[],
): Promise<Change[]> {
  const { file } = connection;
  const undo = { ...connection.undo };
  const changes: Change[] = [];
  if (agent.setUp.user?.hooksFile) {
    const before = await readOutside(file);
    changes.push({ file, before, after: hooksText(agent, file, before, remain, undo) });
  }

  // For each file that an edit has changed, whether it made the file.
  const edited: JsonObject = isObject(undo.edited) ? { ...undo.edited } : {};
  for (const edit of agent.setUp.user?.edits?.(machineFor(onDisk, agent), file) ?? []) {
    const before = await readOutside(edit.file);
    if (remain.includes(connection)) {
      const after = edit.add(before ?? '');
      if (after === (before ?? '')) continue;
      edited[edit.file] ??= before === null;
      changes.push({ file: edit.file, before, after });
    } else if (before !== null && edit.file in edited && (remain.length === 0 || !edit.isShared)) {
      const after = edit.remove(before);
      changes.push({ file: edit.file, before, after: after === '' && edited[edit.file] ? null : after });
    }
  }
  for (const each of remain) each.undo = { ...undo, edited };
  return changes;
}

/** The text of the user's JSON settings with the hooks and rules for these vaults. It brings `undo` up to date. */
function hooksText(
  agent: Agent,
  file: string,
  before: string | null,
  vaults: readonly UserConnection[],
  undo: JsonObject,
): string | null {
  let text = before;
  if (vaults.length > 0) {
    const added = withHooks(agent, file, text, userHookCommand(agent).shellLine);
    undo.empties = { ...emptiesIn(undo.empties), ...added.empties };
    text = added.text;
  }
  const recording = vaults.filter(({ allowsRecording }) => allowsRecording);
  const wanted = recording.flatMap(({ vault }) => rulesFor(agent, commandForms(vault).map(shellLine)));
  if (wanted.length > 0 || undo.rules) {
    const result = withRules(file, text, wanted, (rule) => isOurRule(agent, rule), rulesUndoIn(undo.rules));
    undo.rules = wanted.length > 0 ? result.undo : undefined;
    text = result.text;
  }
  return vaults.length > 0 ? text : text && withoutHooks(agent, file, text, emptiesIn(undo.empties));
}
