/** Checks an action against the guards of the workflows that it reaches, reading their lesson files afresh. */
import { loadAlone, loadPaths, withVaultIds, type Catalog } from '../lessons/catalog/catalog.ts';
import { lessonFilesAbove } from '../lessons/catalog/files-above.ts';
import { findLessonFiles, roleOf } from '../lessons/catalog/lesson-files.ts';
import { workflowsOf } from '../lessons/catalog/linked-files.ts';
import type { Lesson } from '../lessons/lesson.ts';
import { filterLessons } from '../search/search.ts';
import type { VaultAccess } from '../vault/access.ts';
import { isInWorkflows, reachesWorkflows, reachOf, type Action } from './action.ts';
import { judgeAction, type JudgeAccess, type Verdict } from './judge.ts';
import { createMatcher } from './match.ts';
import { guardSheetOf, lessonsInForce } from './sheet.ts';

export async function checkAction(vault: VaultAccess, action: Action): Promise<Verdict<Lesson>> {
  const catalog = await loadAlone(vault, await lessonFilesFor(vault, [action]));
  const sheet = await guardSheetOf(vault, catalog);
  // Any lesson may have a tag, so a problem in any file may hide one.
  if (action.tags.length > 0) sheet.problems = catalog.problems;
  const verdict = await judgeAction(judgeAccess(vault), sheet, action);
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

/** The lessons that warn of any of these actions. Each lesson file is parsed only once. */
export async function warningsFor(vault: VaultAccess, actions: readonly Action[]): Promise<Lesson[]> {
  const catalog = await loadPaths(vault, await lessonFilesFor(vault, actions));
  const sheet = await guardSheetOf(vault, catalog);
  const match = createMatcher(vault);
  const warnings = [];
  for (const action of actions)
    warnings.push(...(await judgeAction(judgeAccess(vault), sheet, action, match)).warnings);
  return lessonsOf(catalog, warnings);
}

/** A lesson file has to be able to quote the text that it forbids. */
export function judgeAccess({ match, files, settings }: VaultAccess): JudgeAccess {
  return { match, files, mayQuote: (path) => !['instructions', null].includes(roleOf(settings, path)) };
}

/** The lesson files that apply to the actions. Work outside the vault has none, not even the vault's top ledger. */
export async function lessonFilesFor(vault: VaultAccess, actions: readonly Action[]): Promise<string[]> {
  const reaches = actions.map(reachOf);
  const covered = reaches.flatMap((reach) => reach.covered);
  const folders = [...reaches.flatMap((reach) => reach.folders), ...covered];
  if (folders.length === 0) return [];
  // Only the way down to the covered folders, and what is below them, is walked.
  const list: VaultAccess['files']['list'] = async (folder) =>
    isInWorkflows(folder, covered) || covered.some((each) => isInWorkflows(each, [folder]))
      ? vault.files.list(folder)
      : { files: [], folders: [] };
  const below =
    covered.length > 0 ? (await findLessonFiles({ ...vault, files: { ...vault.files, list } })).paths : [];
  return [...new Set([...(await lessonFilesAbove(vault, folders)), ...below])];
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
