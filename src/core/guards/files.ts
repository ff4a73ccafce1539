/** Which lesson files bear on an action. */
import { reachesAny } from '../files/paths.ts';
import type { holdsOnlyLessons } from '../lessons/catalog/only-lessons.ts';
import { lessonFilesAbove } from '../lessons/catalog/files-above.ts';
import {
  findLessonFiles,
  isSharedFile,
  namedRule,
  readingOf,
  roleOf,
  usualRule,
} from '../lessons/catalog/lesson-files.ts';
import { isDismissed } from '../settings/sources.ts';
import type { VaultAccess } from '../vault/access.ts';
import { isInWorkflows, reachOf, type Action } from './action.ts';
import type { JudgeAccess } from './judge.ts';

/**
 * A lesson file has to be able to quote the text that it forbids. That goes for the files that are known by name, and
 * for others only if they are wholly lessons. `byContent` is `holdsOnlyLessons`, which takes the lesson reader.
 */
export function judgeAccess(vault: VaultAccess, byContent: typeof holdsOnlyLessons): JudgeAccess {
  const { match, files, settings } = vault;
  const mayQuote: JudgeAccess['mayQuote'] = (path, content) => {
    if (isDismissed(settings, path) || roleOf(settings, path) === null) return false;
    const named = namedRule(settings, path);
    if (named) return named.role !== 'instructions';
    const usual = usualRule(settings, path)?.role ?? null;
    if (isSharedFile(usual) || readingOf(settings, path).section !== undefined) return false;
    return usual === 'lessons' || usual === 'note' || byContent(vault, path, content);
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
