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
import { withSlashes } from './shell-quote.mts';
import {
  CLAIMS_FOLDER,
  connectionsOf,
  isInPlace,
  readUserConnections,
  userCopyFolder,
  userFolder,
  userRecordFile,
  userRecordText,
  type UserConnection,
} from './user-record.mts';

export interface UserPlan {
  changes: Change[];
  /** What the agent has made from files of ours, to be removed with them. */
  caches: string[];
  /** Folders to remove afterwards, if they are empty. */
  folders: string[];
}

const emptyPlan = (): UserPlan => ({ changes: [], caches: [], folders: [] });
const isReal = ({ before, after }: Change): boolean => before !== after;

/** With `isAsked` false, it only brings up to date what an earlier `--user` set up for the vault with this `id`. */
export async function planUserConnect(
  onDisk: VaultOnDisk,
  agent: Agent,
  id: string,
  isAsked: boolean,
  allowsRecording: boolean,
): Promise<UserPlan> {
  const { user, userSettings } = agent.setUp;
  const machine = machineFor(onDisk, agent);
  const current = user && (user.hooksFile ?? userSettings?.file)?.(machine);
  if (isAsked && hasUsersSettings(onDisk, agent))
    throw new Refusal(`The vault's settings are your own ${current}, so --user adds nothing. Leave it out.`);

  const vault = realPath(onDisk.root);
  const known = readUserConnections();
  const found = connectionsOf(known, agent.id, vault);
  const own = found.filter((each) => each.id === id && realPath(each.vault) === vault);
  // The record of another vault that stood here is kept while hooks serve both, so that it is known again.
  const keepsOthers = !!user?.hooksFile && (isAsked || found.some((each) => each.id === id));
  const outdated = found.filter((each) => !own.includes(each) && (each.id === id || !keepsOthers));
  const wanted = [
    ...outdated.filter((each) => each.id === id),
    ...(isAsked && current ? [{ file: current, allowsRecording: false }] : []),
  ];
  for (const { file, allowsRecording } of wanted) {
    if (own.some((each) => each.file === file)) continue;
    const undo = sharingWith(known, { agent: agent.id, file })[0]?.undo ?? {
      madeFolder: !fs.existsSync(dirname(file)),
    };
    own.push({ agent: agent.id, vault, id, file, allowsRecording, undo });
  }
  const plan = emptyPlan();
  if (own.length + outdated.length === 0) return plan;
  for (const connection of own) connection.allowsRecording ||= allowsRecording;

  const all = [...new Set([...known, ...own])].filter((each) => !outdated.includes(each));
  // The id file of a vault that is being connected is not written yet.
  const isLive = (each: UserConnection): boolean => own.includes(each) || isInPlace(each);
  for (const connection of [...outdated, ...own])
    await planSettings(plan, onDisk, agent, connection, sharingWith(all, connection), isLive);
  if (own.length === 0) return planRest(plan, outdated, all);
  const copy = user?.hooksFile ? await outdatedHookCopy({ read: readOutside }, userCopyFolder()) : [];
  // The settings come last, so that they never name something that is not there yet.
  return { ...plan, changes: [...copy, await recordChange(all), ...plan.changes].filter(isReal) };
}

export async function planUserDisconnect(onDisk: VaultOnDisk, agent: Agent): Promise<UserPlan> {
  const all = readUserConnections();
  const own = connectionsOf(all, agent.id, onDisk.root);
  const others = all.filter((each) => each.agent === agent.id && !own.includes(each));
  // A vault that was moved or deleted can never be disconnected where it was. One on an absent drive may come back.
  const gone = others.filter((each) => !isInPlace(each) && fs.existsSync(dirname(each.vault)));
  // Where the hooks stay for another vault, so does the record by which a moved one is known again.
  const leaving = agent.setUp.user?.hooksFile && gone.length < others.length ? own : [...own, ...gone];
  const plan = emptyPlan();
  if (leaving.length === 0) return plan;

  const staying = all.filter((each) => !leaving.includes(each));
  for (const connection of leaving)
    await planSettings(plan, onDisk, agent, connection, sharingWith(staying, connection), isInPlace);
  return planRest(plan, leaving, staying);
}

/** Ends a plan that adds nothing: the record, and with the last connection the user's copy of the CLI. */
async function planRest(
  plan: UserPlan,
  leaving: readonly UserConnection[],
  staying: readonly UserConnection[],
): Promise<UserPlan> {
  for (const { undo, file } of leaving) if (undo.madeFolder === true) plan.folders.push(dirname(file));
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

export async function applyUserPlan({ changes, caches, folders }: UserPlan): Promise<void> {
  for (const change of changes) await changeOutside(change);
  for (const cache of caches) ifPossible(() => fs.rmSync(cache, { recursive: true }));
  for (const folder of folders) ifPossible(() => fs.rmdirSync(folder));
}

function sharingWith(
  connections: readonly UserConnection[],
  { agent, file }: Pick<UserConnection, 'agent' | 'file'>,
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
  plan: UserPlan,
  onDisk: VaultOnDisk,
  agent: Agent,
  connection: UserConnection,
  remain: readonly UserConnection[],
  isLive: (connection: UserConnection) => boolean,
): Promise<void> {
  const { file, vault } = connection;
  const undo = { ...connection.undo };
  if (agent.setUp.user?.hooksFile) {
    const change = await plannedChange(plan, file);
    change.after = hooksText(agent, file, change.after, remain, isLive, undo);
  }

  // For each file that is ours to restore, whether an edit made it.
  const edited: JsonObject = isObject(undo.edited) ? { ...undo.edited } : {};
  const root = realPath(vault) === realPath(onDisk.root) ? onDisk.root : withSlashes(vault);
  for (const edit of agent.setUp.user?.edits?.(machineFor({ ...onDisk, root }, agent), file) ?? []) {
    const change = await plannedChange(plan, edit.file);
    const text = change.after;
    if (remain.includes(connection)) {
      const after = edit.add(text ?? '');
      if (after === (text ?? '')) continue;
      edited[edit.file] ??= text === null;
      change.after = after;
    } else if (text !== null && (!edit.isShared || (remain.length === 0 && edit.file in edited))) {
      const after = edit.remove(text);
      change.after = after === '' && edited[edit.file] ? null : after;
      if (change.after !== null) continue;
      if (edit.cache) plan.caches.push(edit.cache);
      for (let folder = dirname(edit.file); relativeWithin(dirname(file), folder); folder = dirname(folder))
        plan.folders.push(folder);
    }
  }
  for (const each of remain) each.undo = { ...undo, edited };
}

/** The plan's one change to a file, so that each step goes on from the text that the last one left. */
async function plannedChange({ changes }: UserPlan, file: string): Promise<Change> {
  const planned = changes.find((each) => each.file === file);
  if (planned) return planned;
  const before = await readOutside(file);
  const change = { file, before, after: before };
  changes.push(change);
  return change;
}

/** The text of the user's JSON settings with the hooks and rules for these vaults. It brings `undo` up to date. */
function hooksText(
  agent: Agent,
  file: string,
  before: string | null,
  vaults: readonly UserConnection[],
  isLive: (connection: UserConnection) => boolean,
  undo: JsonObject,
): string | null {
  let text = before;
  if (vaults.length > 0) {
    const added = withHooks(agent, file, text, userHookCommand(agent).shellLine);
    undo.empties = { ...emptiesIn(undo.empties), ...added.empties };
    text = added.text;
  }
  const recording = vaults.filter((each) => each.allowsRecording && isLive(each));
  const wanted = recording.flatMap(({ vault }) => rulesFor(agent, commandForms(vault).map(shellLine)));
  if (wanted.length > 0 || undo.rules) {
    const result = withRules(file, text, wanted, (rule) => isOurRule(agent, rule), rulesUndoIn(undo.rules));
    undo.rules = wanted.length > 0 ? result.undo : undefined;
    text = result.text;
  }
  return vaults.length > 0 ? text : text && withoutHooks(agent, file, text, emptiesIn(undo.empties));
}
