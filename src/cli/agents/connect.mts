/**
 * Connects an agent to a vault and disconnects it: the skill, the copy of the CLI, the hooks, and a record of
 * it.
 */
import { randomUUID } from 'node:crypto';
import type { Agent } from '../../core/agents/definition/agent.ts';
import { COPY_FOLDER, VAULT_ID_FILE } from '../../core/agents/definition/cli-copy.ts';
import { isEditedSkill, skillEdit, skillPath } from '../../core/agents/skill.ts';
import { connectedAgents } from '../../core/agents/status.ts';
import { ancestry, folderOf } from '../../core/files/paths.ts';
import { parseObject, type JsonObject } from '../../core/json.ts';
import { Refusal } from '../../core/refusal.ts';
import { RECORDS_FOLDER } from '../../core/usage/record.ts';
import type { VaultAccess } from '../../core/vault/access.ts';
import { connectionRecord, lastAskedRecord } from '../../core/vault/connections.ts';
import { applyEdits, previewEdits, type Edit } from '../../core/vault/edits.ts';
import { IGNORE_FILE } from '../cache/usage-records.mts';
import { checkWritableOutside, type Change } from '../disk/outside-files.mts';
import { HOOK_COPY_FILES, outdatedHookCopy } from './copy-files.mts';
import { vaultHookCommand } from './hook-command.mts';
import { emptiesIn } from './json-edit.mts';
import { planRecording } from './recording.mts';
import { hasUsersSettings, pluginFiles, type VaultOnDisk } from './set-up.mts';
import { withHooks, withoutHooks } from './settings-hooks.mts';
import { vaultIdAt } from './user-record.mts';
import { applyUserPlan, planUserConnect, planUserDisconnect } from './user-set-up.mts';

export interface ConnectionChanges {
  /** A file outside the vault has its absolute path. */
  changes: Change[];
  /** Whether a skill that the user has edited was left as it is. */
  keptSkill: boolean;
}

interface Options {
  dryRun: boolean;
  /** Replaces or removes a skill even if the user has edited it. */
  force: boolean;
}

/** What is to become of files in the vault. A later step reads a file as the earlier steps leave it. */
function vaultPlan({ files }: VaultAccess): {
  read: (file: string) => Promise<string | null>;
  set: (file: string, after: string | null) => Promise<void>;
  changes: () => Change[];
} {
  const planned = new Map<string, Change>();
  const current = async (file: string): Promise<Change> => {
    const before = planned.has(file) ? null : await files.read(file);
    return planned.get(file) ?? { file, before, after: before };
  };
  return {
    read: async (file) => (await current(file)).after,
    set: async (file, after) => void planned.set(file, { ...(await current(file)), after }),
    changes: () => [...planned.values()].filter(({ before, after }) => before !== after),
  };
}

function editOf({ file, before, after }: Change): Edit {
  return {
    path: file,
    change(text) {
      if (text !== before) throw new Refusal(`Another program has just changed ${file}. Try again.`);
      return after;
    },
  };
}

export async function connectAgent(
  onDisk: VaultOnDisk,
  agent: Agent,
  { dryRun, force, user, allowRecording }: Options & { user: boolean; allowRecording: boolean },
): Promise<ConnectionChanges> {
  const { vault, root } = onDisk;
  const { settingsFiles: [settingsFile] = [], projectVariable } = agent.setUp;
  const plan = vaultPlan(vault);
  const record = await readRecord(vault, agent);
  const empties = emptiesIn(record.empties);

  for (const [path, text] of pluginFiles(onDisk, agent)) await plan.set(path, text);
  if (settingsFile !== undefined) {
    // The user's own settings hold in every folder, where the variable would name that folder's copy of the CLI.
    const variable = hasUsersSettings(onDisk, agent) ? undefined : projectVariable;
    const { shellLine } = vaultHookCommand(agent, root, variable);
    const added = withHooks(agent, settingsFile, await plan.read(settingsFile), shellLine);
    await plan.set(settingsFile, added.text);
    Object.assign(empties, added.empties);
  }
  let { recording } = record;
  if (allowRecording && agent.setUp.recording) {
    const { changes, undo } = await planRecording(root, agent, plan.read, recording, true);
    for (const { file, after } of changes) await plan.set(file, after);
    recording = undo;
  }
  const id = vaultIdAt(root) || randomUUID();
  if (user && agent.setUp.user) await plan.set(`${COPY_FOLDER}/${VAULT_ID_FILE}`, `${id}\n`);
  // The hooks come last, so that they never name something that is not there yet.
  const edits: Edit[] = [
    {
      path: connectionRecord(agent.id),
      change: () => `${JSON.stringify({ empties, recording }, null, 2)}\n`,
    },
    skillEdit(vault.settings, agent, force),
    ...plan.changes().map(editOf),
  ];
  const planned = await previewEdits(vault, edits);
  const outside = await planUserConnect(onDisk, agent, id, user, allowRecording);
  for (const { file } of outside.changes) await checkWritableOutside(file);

  // The copy is written directly, because `applyEdits` refuses lines as long as the bundle's.
  const copies = await outdatedHookCopy(vault.files, COPY_FOLDER);
  for (const { file } of copies) await vault.files.checkWritable(file);
  if (!dryRun && planned.length + copies.length > 0) {
    await applyEdits(vault, async () => {
      for (const { file, after } of copies) await vault.files.update(file, () => after);
      return edits;
    });
  }
  if (!dryRun) await applyUserPlan(outside);
  const keptSkill = !force && (await hasEditedSkill(vault, agent));
  return { changes: [...copies, ...planned, ...outside.changes], keptSkill };
}

export async function disconnectAgent(
  onDisk: VaultOnDisk,
  agent: Agent,
  { dryRun, force }: Options,
): Promise<ConnectionChanges> {
  const { vault, root } = onDisk;
  const { files } = vault;
  const plan = vaultPlan(vault);
  const record = await readRecord(vault, agent);

  for (const { file, after } of (await planRecording(root, agent, plan.read, record.recording, false))
    .changes)
    await plan.set(file, after);
  for (const [at, file] of (agent.setUp.settingsFiles ?? []).entries()) {
    const text = await plan.read(file);
    await plan.set(file, text && withoutHooks(agent, file, text, at === 0 ? emptiesIn(record.empties) : {}));
  }
  const removals = pluginFiles(onDisk, agent).map(([path]) => path);
  const connected = await connectedAgents(vault);
  const others = connected.filter((other) => other !== agent);
  // The skill stays if another connected agent reads the same file, or if `connect` did not put it there.
  const ownsSkill =
    (connected.includes(agent) || (force && (await hasEditedSkill(vault, agent)))) &&
    others.every((other) => skillPath(other) !== skillPath(agent));
  const keptSkill = ownsSkill && !force && (await hasEditedSkill(vault, agent));
  if (ownsSkill && !keptSkill) removals.push(skillPath(agent));
  // Settings that cannot be read may still call the copy of the CLI.
  const mayNeedCopy = await connectedAgents(vault, { orUnreadable: true });
  if (mayNeedCopy.every((other) => other === agent))
    removals.push(...HOOK_COPY_FILES.map((name) => `${COPY_FOLDER}/${name}`));
  const asked = lastAskedRecord(agent.id);
  // Records of usage outlast a connection, and must stay out of git.
  if (others.length === 0 && (await files.list(RECORDS_FOLDER)).files.length === 0)
    removals.push(IGNORE_FILE);
  for (const file of [...removals, asked, connectionRecord(agent.id)]) await plan.set(file, null);

  const removed = plan.changes().filter(({ after }) => after === null);
  const edits = plan.changes().flatMap((change) => (change.after === null ? [] : editOf(change)));
  for (const { file } of removed) await files.checkWritable(file);
  const planned = await previewEdits(vault, edits);
  const outside = await planUserDisconnect(onDisk, agent);
  for (const { file } of outside.changes) await checkWritableOutside(file);
  const result = { changes: [...outside.changes, ...planned, ...removed], keptSkill };
  if (dryRun) return result;

  await applyUserPlan(outside);
  if (planned.length > 0) await applyEdits(vault, edits);
  for (const { file } of removed) {
    await files.remove(file);
    for (const folder of ancestry(folderOf(file)).filter(Boolean).sort().reverse())
      await files.removeIfEmpty?.(folder);
  }
  return result;
}

/** The record marks an agent as connected, and holds what `disconnect` needs to restore the vault's settings. */
async function readRecord({ files }: VaultAccess, agent: Agent): Promise<JsonObject> {
  return parseObject((await files.read(connectionRecord(agent.id)))?.trim() ?? '') ?? {};
}

async function hasEditedSkill(vault: VaultAccess, agent: Agent): Promise<boolean> {
  const text = await vault.files.read(skillPath(agent));
  return text !== null && isEditedSkill(text);
}
