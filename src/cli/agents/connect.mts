/**
 * Connects an agent to a vault and disconnects it: the skill, the copy of the CLI, the hooks, and a record of
 * it.
 */
import type { Agent } from '../../core/agents/definition/agent.ts';
import { isEditedSkill, skillEdit, skillPath } from '../../core/agents/skill.ts';
import { connectedAgents } from '../../core/agents/status.ts';
import { ancestry, folderOf } from '../../core/files/paths.ts';
import { isObject, parseObject } from '../../core/json.ts';
import type { VaultAccess } from '../../core/vault/access.ts';
import { connectionRecord } from '../../core/vault/connections.ts';
import { applyEdits, previewEdits, type Edit } from '../../core/vault/edits.ts';
import { COPY_FOLDER } from './cli-copy.mts';
import { HOOK_COPY_FILES, outdatedHookCopy } from './copy-files.mts';
import { planAddingHooks, planRemovingHooks, type VaultOnDisk } from './set-up.mts';
import type { EmptyContainers } from './settings-hooks.mts';

export interface ConnectionChanges {
  /** `after` is null for a file that is removed. */
  changes: { file: string; before: string | null; after: string | null }[];
  /** Whether a skill that the user has edited was left as it is. */
  keptSkill: boolean;
}

interface Options {
  dryRun: boolean;
  /** Replaces or removes a skill even if the user has edited it. */
  force: boolean;
}

export async function connectAgent(
  onDisk: VaultOnDisk,
  agent: Agent,
  { dryRun, force }: Options,
): Promise<ConnectionChanges> {
  const { vault } = onDisk;
  const { edits: hooks, empties } = await planAddingHooks(onDisk, agent);
  // The hooks come last, so that they never name something that is not there yet.
  const edits: Edit[] = [
    { path: recordPath(agent), change: (text) => recordText({ ...emptiesIn(text), ...empties }) },
    skillEdit(vault.settings, agent, force),
    ...hooks,
  ];
  const planned = await previewEdits(vault, edits);

  // The copy is written directly, because `applyEdits` refuses lines as long as the bundle's.
  const copies = await outdatedHookCopy(vault.files, COPY_FOLDER);
  for (const { file } of copies) await vault.files.checkWritable(file);
  const changes =
    dryRun || planned.length + copies.length === 0
      ? planned
      : await applyEdits(vault, async () => {
          for (const { file, after } of copies) await vault.files.update(file, () => after);
          return edits;
        });
  return { changes: [...copies, ...changes], keptSkill: !force && (await hasEditedSkill(vault, agent)) };
}

export async function disconnectAgent(
  onDisk: VaultOnDisk,
  agent: Agent,
  { dryRun, force }: Options,
): Promise<ConnectionChanges> {
  const { vault } = onDisk;
  const { files } = vault;
  const { edits, removals } = await planRemovingHooks(
    onDisk,
    agent,
    emptiesIn(await files.read(recordPath(agent))),
  );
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

  const removed: ConnectionChanges['changes'] = [];
  for (const file of [...removals, recordPath(agent)]) {
    const before = await files.read(file);
    if (before === null) continue;
    await files.checkWritable(file);
    removed.push({ file, before, after: null });
  }
  const planned = await previewEdits(vault, edits);
  if (dryRun) return { changes: [...planned, ...removed], keptSkill };

  const changes = planned.length > 0 ? await applyEdits(vault, edits) : [];
  for (const { file } of removed) {
    await files.remove(file);
    for (const folder of ancestry(folderOf(file)).filter(Boolean).sort().reverse())
      await files.removeIfEmpty?.(folder);
  }
  return { changes: [...changes, ...removed], keptSkill };
}

async function hasEditedSkill(vault: VaultAccess, agent: Agent): Promise<boolean> {
  const text = await vault.files.read(skillPath(agent));
  return text !== null && isEditedSkill(text);
}

/**
 * This file marks an agent as connected, even if its settings are outside the vault, and stores its
 * `EmptyContainers`.
 */
function recordPath(agent: Agent): string {
  return connectionRecord(agent.id);
}

function recordText(empties: EmptyContainers): string {
  return `${JSON.stringify({ empties }, null, 2)}\n`;
}

/** A lost or damaged record counts as empty. At worst, `disconnect` then removes a `{}` or `[]` of the user's. */
function emptiesIn(record: string | null): EmptyContainers {
  const stored = parseObject(record ?? '')?.empties;
  const entries = Object.entries(isObject(stored) ? stored : {});
  return Object.fromEntries(
    entries.filter((entry): entry is [string, string] =>
      /^(?:|\{\}|\[\])$/.test(String(entry[1]).replace(/\s/g, '')),
    ),
  );
}
