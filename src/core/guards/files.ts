/** Which lesson files bear on an action. */
import { reachesAny } from '../files/paths.ts';
import type { isLessonNote } from '../lessons/catalog/catalog.ts';
import { lessonFilesAbove } from '../lessons/catalog/files-above.ts';
import { findLessonFiles, roleOf } from '../lessons/catalog/lesson-files.ts';
import { isDismissed } from '../settings/sources.ts';
import type { VaultAccess } from '../vault/access.ts';
import { isInWorkflows, reachOf, type Action } from './action.ts';
import type { JudgeAccess } from './judge.ts';

/**
 * A lesson file has to be able to quote the text that it forbids. `isLesson` is `isLessonNote`, which takes the lesson
 * reader.
 */
export function judgeAccess(vault: VaultAccess, isLesson: typeof isLessonNote): JudgeAccess {
  const { match, files, settings } = vault;
  const mayQuote: JudgeAccess['mayQuote'] = (path, content) => {
    const role = isDismissed(settings, path) ? null : roleOf(settings, path);
    if (role === null || role === 'instructions') return false;
    return role !== 'possible-note' || isLesson(vault, path, content);
  };
  return { match, files, mayQuote };
}

/**
 * The lesson files above the places of the actions, and the others that are below a folder which one of them covers.
 * Work outside the vault has none, not even the vault's top ledger.
 */
export async function lessonFilesFor(
  vault: VaultAccess,
  actions: readonly Action[],
): Promise<{ above: string[]; below: string[] }> {
  const reaches = actions.map(reachOf);
  const covered = reaches.flatMap((reach) => reach.covered);
  const folders = [...reaches.flatMap((reach) => reach.folders), ...covered];
  const above = folders.length > 0 ? await lessonFilesAbove(vault, folders) : [];
  if (covered.length === 0) return { above, below: [] };
  // Only the way down to the covered folders, and what is below them, is walked.
  const list: VaultAccess['files']['list'] = async (folder) =>
    isInWorkflows(folder, covered) || reachesAny(folder, covered)
      ? vault.files.list(folder)
      : { files: [], folders: [] };
  const { paths } = await findLessonFiles({ ...vault, files: { ...vault.files, list } });
  return { above, below: paths.filter((path) => !above.includes(path)) };
}
