/** Finds the lessons of the workflows that an action touches, and holds it against them. */
import { loadPaths } from '../lessons/catalog/catalog.ts';
import { lessonFilesAbove } from '../lessons/catalog/files-above.ts';
import type { Lesson } from '../lessons/lesson.ts';
import { filterLessons } from '../search/search.ts';
import type { VaultAccess } from '../vault/access.ts';
import { touchedPaths, type Action } from './action.ts';
import { judge, type Verdict } from './verdict.ts';

export async function checkAction(vault: VaultAccess, action: Action): Promise<Verdict<Lesson>> {
  const started = Date.now();
  const touched = touchedPaths(action);
  // A hook that is set for the whole machine also sees work that has nothing to do with the vault.
  const paths = touched.length > 0 ? await lessonFilesAbove(vault, touched) : [];
  const catalog = await loadPaths(vault, action.tags.length > 0 ? paths : await mayHoldGuards(vault, paths));
  const active = catalog.lessons.filter(({ status }) => status === 'active');
  const tagged = action.tags
    .flatMap((tag) => filterLessons(active, { tag }))
    .filter(({ section }) => section === 'do-not');
  const { blocks, warnings, problems } = await judge(vault, action, active, started);
  return {
    blocks: [...new Set([...tagged, ...blocks])],
    warnings,
    problems: [...catalog.problems, ...problems],
  };
}

/** Most ledgers have no guard, and need not be parsed. One that is unread or in conflict is kept, to be reported. */
async function mayHoldGuards({ files }: VaultAccess, paths: readonly string[]): Promise<string[]> {
  const texts = await Promise.all(paths.map((path) => files.read(path).catch(() => 'guard')));
  return paths.filter((_, at) => /guard|stops\**:|^<{7}/im.test(texts[at] ?? ''));
}
