/** Settles git conflicts and sync tools' conflict copies in our files, keeping what either side wrote. */
import { otherVersionProblems } from '../files/other-version.ts';
import { Refusal, type Problem } from '../refusal.ts';
import type { VaultAccess } from '../vault/access.ts';
import { applyEdits, previewEdits, type Edit, type FileChange } from '../vault/edits.ts';
import { withLock } from '../vault/lock.ts';
import type { GitHistory } from './history.ts';
import { planResolution, type Plan } from './plan.ts';
import { newNumbers, renumberingNote, type NewNumber } from './renumber.ts';

export interface Resolution {
  /** The files whose two sides became one. */
  resolved: string[];
  /** These include the notes in which only a mention of a renumbered entry changed. */
  changes: FileChange[];
  /** The conflict copies that were taken in and deleted. */
  removed: string[];
  renumbered: NewNumber[];
  /** A sentence for each entry that was renumbered or left out. */
  notes: string[];
  /** What a person has to look at, such as two versions to choose from, or a mention that may mean either entry. */
  problems: Problem[];
}

/** What `resolveConflicts` would do, with the same refusals. */
export async function previewResolution(
  vault: VaultAccess,
  files: readonly string[],
  history: GitHistory | null = null,
): Promise<Resolution> {
  const plan = await planResolution(vault, files, history);
  return resolutionOf(plan, await previewEdits(vault, editsOf(plan)));
}

/** With no `files`, it settles every one of ours. */
export async function resolveConflicts(
  vault: VaultAccess,
  files: readonly string[],
  history: GitHistory | null = null,
): Promise<Resolution> {
  let plan: Plan | undefined;
  const changes = await applyEdits(vault, async () => {
    plan = await planResolution(vault, files, history);
    for (const { file } of plan.copies) await vault.files.checkWritable(file);
    return editsOf(plan);
  });
  if (!plan) throw new Error('No resolution was planned.');
  const kept = await removeCopies(vault, plan);
  const resolution = resolutionOf(plan, changes);
  const message = 'This copy was kept, because it or its original changed meanwhile. Try again.';
  return {
    ...resolution,
    removed: resolution.removed.filter((file) => !kept.includes(file)),
    problems: [...resolution.problems, ...kept.map((file) => ({ file, line: null, message }))],
  };
}

function editsOf({ texts }: Plan): Edit[] {
  return [...texts].map(([path, { before, after }]) => ({
    path,
    handlesConflict: true,
    change(text) {
      // Two paths may lead to one file, which then has its new text already.
      if (text === before || text === after) return after;
      throw new Refusal(`${path} changed while its conflict was being settled. Try again.`);
    },
  }));
}

/** Deletes each copy that is, on disk, wholly in its original. Gives those that it kept. */
async function removeCopies(vault: VaultAccess, { copies, texts }: Plan): Promise<string[]> {
  if (copies.length === 0) return [];
  return withLock(vault, async () => {
    const kept: string[] = [];
    for (const { file, text, original } of copies) {
      const [copy, merged] = [await vault.files.read(file), await vault.files.read(original)];
      if (copy === text && merged === texts.get(original)?.after) await vault.files.remove(file);
      else kept.push(file);
    }
    return kept;
  });
}

function resolutionOf(plan: Plan, changes: FileChange[]): Resolution {
  const resolved = [...plan.settled].sort();
  const choices = resolved.flatMap((file) => otherVersionProblems(file, plan.texts.get(file)?.after ?? ''));
  return {
    resolved,
    changes,
    removed: plan.copies.map(({ file }) => file),
    renumbered: newNumbers(plan.renumbered),
    notes: [...plan.renumbered.map(renumberingNote), ...plan.notes],
    problems: [...choices, ...plan.problems],
  };
}
