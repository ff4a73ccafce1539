/** Checks an action against the guards of the workflows that it reaches, reading their lesson files afresh. */
import { loadAlone, loadPaths, withVaultIds, type Catalog } from '../lessons/catalog/catalog.ts';
import { workflowsOf } from '../lessons/catalog/linked-files.ts';
import { holdsOnlyLessons } from '../lessons/catalog/only-lessons.ts';
import type { Lesson } from '../lessons/lesson.ts';
import { filterLessons } from '../search/search.ts';
import type { VaultAccess } from '../vault/access.ts';
import { reachesWorkflows, reachOf, type Action } from './action.ts';
import { judgeAccess, lessonFilesFor } from './files.ts';
import { judgeAction, type GuardedLesson, type Verdict } from './judge.ts';
import { createMatcher } from './match.ts';
import type { CitedLesson } from './message.ts';
import { guardSheetOf, lessonsInForce } from './sheet.ts';

export async function checkAction(vault: VaultAccess, action: Action): Promise<Verdict<Lesson>> {
  const catalog = await loadAlone(vault, await allFilesFor(vault, [action]));
  const sheet = await guardSheetOf(vault, catalog);
  // Any lesson may have a tag, so a problem in any file may hide one.
  if (action.tags.length > 0) sheet.problems = catalog.problems;
  const verdict = await judgeAction(judgeAccess(vault, holdsOnlyLessons), sheet, action);
  const tagged = action.tags
    .flatMap((tag) => filterLessons(lessonsInForce(catalog), { tag }))
    .filter(
      (lesson) => lesson.section === 'do-not' && reachesWorkflows(reachOf(action), workflowsOf(lesson)),
    );
  const blocks = [...tagged, ...verdict.blocks];
  // Settling the ids can mean a look at every lesson file, so it waits until there is a lesson to name.
  const settled = blocks.length + verdict.warnings.length > 0 ? await withVaultIds(vault, catalog) : catalog;
  return { ...verdict, blocks: lessonsOf(settled, blocks), warnings: lessonsOf(settled, verdict.warnings) };
}

/** The lessons that fired, with the ids that they have in the whole vault. One that has since changed stays as it is. */
export async function withSettledIds(
  vault: VaultAccess,
  { blocks, warnings }: Pick<Verdict, 'blocks' | 'warnings'>,
): Promise<Pick<Verdict<CitedLesson>, 'blocks' | 'warnings'>> {
  const catalog = await loadPaths(
    vault,
    [...blocks, ...warnings].map(({ file }) => file),
  );
  const settled = (lesson: GuardedLesson): CitedLesson => ({
    ...lesson,
    id: lessonsOf(catalog, [lesson])[0]?.id ?? lesson.id,
  });
  return { blocks: blocks.map(settled), warnings: warnings.map(settled) };
}

/** The lessons that warn of any of these actions. Each lesson file is parsed only once. */
export async function warningsFor(vault: VaultAccess, actions: readonly Action[]): Promise<Lesson[]> {
  const catalog = await loadPaths(vault, await allFilesFor(vault, actions));
  const sheet = await guardSheetOf(vault, catalog);
  const match = createMatcher(vault);
  const warnings = [];
  for (const action of actions)
    warnings.push(
      ...(await judgeAction(judgeAccess(vault, holdsOnlyLessons), sheet, action, match)).warnings,
    );
  return lessonsOf(catalog, warnings);
}

async function allFilesFor(vault: VaultAccess, actions: readonly Action[]): Promise<string[]> {
  const { above, below } = await lessonFilesFor(vault, actions);
  return [...above, ...below];
}

function lessonsOf(
  { lessons }: Catalog,
  named: readonly Pick<Lesson, 'file' | 'entryId' | 'line'>[],
): Lesson[] {
  const found = named.flatMap(
    (one) =>
      lessons.find(
        ({ file, entryId, line }) => file === one.file && entryId === one.entryId && line === one.line,
      ) ?? [],
  );
  return [...new Set(found)];
}
