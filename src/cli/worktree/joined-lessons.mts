/** Chooses between a lesson in the main checkout and its version in a worktree. */
import { readLessons } from '../../core/lessons/catalog/both-sides.ts';
import { loadCatalog, type Catalog } from '../../core/lessons/catalog/catalog.ts';
import { isHistoryKey } from '../../core/lessons/fields.ts';
import type { Lesson } from '../../core/lessons/lesson.ts';
import type { Files, VaultAccess } from '../../core/vault/access.ts';
import { git } from '../disk/git.mts';

/**
 * Gives a file's lessons, from those that were read in it. A path is added to `passing` if its answer depends on
 * other files too, and so must not be kept in the index.
 */
export function joinedLessons(
  main: VaultAccess,
  copy: Files,
  folders: { root: string; copy: string },
  passing: Set<string>,
): (path: string, read: Lesson[]) => Promise<Lesson[]> {
  let fork: string | undefined;
  let catalog: Catalog | undefined;
  const lessonsIn = (path: string, text: string | null): Lesson[] =>
    text === null ? [] : readLessons(main.settings, path, text).lessons;
  const atFork = (path: string): string | null => {
    fork ??= forkPoint(folders);
    return fork ? git(folders.copy, 'cat-file', 'blob', `${fork}:./${path}`) : null;
  };

  return async (path, read) => {
    // A file that cannot be read in the worktree must not hide the main checkout's lessons.
    const [mainText, copyText] = [await main.files.read(path), await copy.read(path).catch(() => null)];
    if (copyText === null || copyText === mainText) return read;
    if (mainText !== null) return joined(read, lessonsIn(path, copyText), lessonsIn(path, atFork(path)));

    // The folder may have another name in the main checkout, where a lesson may have been retired since.
    if (!read.some(hasGuard) && atFork(path) === null) return read;
    passing.add(path);
    const { lessons } = (catalog ??= await loadCatalog(main));
    return read.filter(({ date, month, title }) => {
      const twins = lessons.filter(
        (each) => each.date === date && each.month === month && each.title === title,
      );
      return twins.length === 0 || twins.some(({ status }) => status !== 'retired');
    });
  };
}

/** The last commit that the two checkouts share. Empty if git cannot tell. */
function forkPoint({ root, copy }: { root: string; copy: string }): string {
  const head = git(root, 'rev-parse', 'HEAD')?.trim();
  return (head && git(copy, 'merge-base', 'HEAD', head)?.trim()) ?? '';
}

/** The worktree's version counts where only the worktree has changed it since the `fork`. */
function joined(main: Lesson[], copy: Lesson[], fork: Lesson[]): Lesson[] {
  const byId = (lessons: Lesson[]): Map<string, Lesson> =>
    new Map(lessons.map((each) => [each.entryId, each]));
  const [inMain, inCopy, inFork] = [byId(main), byId(copy), byId(fork)];
  const chosen = main.map((lesson) => {
    const [theirs, before] = [inCopy.get(lesson.entryId), inFork.get(lesson.entryId)];
    if (!theirs) return lesson;
    if (gist(theirs) === gist(lesson)) return theirs.fields.length > lesson.fields.length ? theirs : lesson;
    return before && gist(before) === gist(lesson) ? theirs : lesson;
  });
  return [...chosen, ...copy.filter(({ entryId }) => !inMain.has(entryId) && !inFork.has(entryId))];
}

/** What a lesson tells an agent and guards against, without the record of what has happened to it. */
function gist({ status, title, text, section, fields }: Lesson): string {
  const told = fields.filter(({ key }) => key === 'guard' || !isHistoryKey(key));
  return JSON.stringify([status, title, text, section, told.map(({ value }) => value)]);
}

function hasGuard({ fields }: Lesson): boolean {
  return fields.some(({ key }) => key === 'guard');
}
