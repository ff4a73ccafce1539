import { isEditedSkill, skillEdit, skillPath, type Agent } from '../../core/agents/skill.ts';
import { ancestry, folderOf } from '../../core/files/paths.ts';
import { applyEdits, previewEdits, type Edit } from '../../core/vault/edits.ts';
import { connectedAgents, emptiesIn, recordPath, recordText } from './connections.mts';
import { CLI_COPY, outdatedCopies, VERBS_COPY } from './hook-command.mts';
import { SET_UPS } from './set-ups/index.mts';
import type { Site } from './set-ups/set-up.mts';

export interface Result {
  /** `after` is null for a file that is removed. */
  changes: { file: string; before: string | null; after: string | null }[];
  /** Whether a skill that the user has edited was left as it is. */
  keptSkill: boolean;
}

interface Options {
  dryRun: boolean;
  /** Treats an edited skill as ours. */
  force: boolean;
}

export async function connectAgent(site: Site, agent: Agent, { dryRun, force }: Options): Promise<Result> {
  const { vault } = site;
  const { edits: hooks, empties } = await SET_UPS[agent].add(site);
  // The hooks come last, so that they never name something that is not there yet.
  const edits: Edit[] = [
    { path: recordPath(agent), change: (text) => recordText({ ...emptiesIn(text), ...empties }) },
    skillEdit(vault.settings, agent, force),
    ...hooks,
  ];
  const planned = await previewEdits(vault, edits);

  // The program's lines are longer than an edit allows.
  const copies = await outdatedCopies(vault.files);
  for (const { file } of copies) await vault.files.checkWritable(file);
  const changes =
    dryRun || planned.length + copies.length === 0
      ? planned
      : await applyEdits(vault, async () => {
          for (const { file, after } of copies) await vault.files.update(file, () => after);
          return edits;
        });
  return { changes: [...copies, ...changes], keptSkill: !force && (await hasEditedSkill(site, agent)) };
}

export async function disconnectAgent(site: Site, agent: Agent, { dryRun, force }: Options): Promise<Result> {
  const { vault } = site;
  const { files } = vault;
  const { edits, removals } = await SET_UPS[agent].remove(
    site,
    emptiesIn(await files.read(recordPath(agent))),
  );
  const connected = await connectedAgents(vault);
  const others = connected.filter((other) => other !== agent);
  // The skill of an agent that was never connected was installed some other way, or kept for its edits.
  const ownsSkill =
    (connected.includes(agent) || (force && (await hasEditedSkill(site, agent)))) &&
    others.every((other) => skillPath(other) !== skillPath(agent));
  const keptSkill = ownsSkill && !force && (await hasEditedSkill(site, agent));
  if (ownsSkill && !keptSkill) removals.push(skillPath(agent));
  if (others.length === 0) removals.push(CLI_COPY, VERBS_COPY);

  const removed: Result['changes'] = [];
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

async function hasEditedSkill({ vault }: Site, agent: Agent): Promise<boolean> {
  const text = await vault.files.read(skillPath(agent));
  return text !== null && isEditedSkill(text);
}
