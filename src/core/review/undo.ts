/** Takes back any change that `applyEdits` made, and keeps what has been written since. */
import { isLessonPath } from '../lessons/catalog/lesson-files.ts';
import { parseLessonFile } from '../lessons/catalog/parse.ts';
import type { Lesson } from '../lessons/lesson.ts';
import { scan } from '../markdown/scan.ts';
import { replaceLines } from '../markdown/splice.ts';
import { Refusal } from '../refusal.ts';
import type { Settings } from '../settings/settings.ts';
import { changedLines, type Hunk } from '../text/diff.ts';
import type { VaultAccess } from '../vault/access.ts';
import { applyEdits, type FileChange } from '../vault/edits.ts';
import { withLock } from '../vault/lock.ts';

/**
 * Refuses, and changes no file, if lines that the change touched have been edited since. The files go back in
 * reverse order, so that words which were moved return before their copy goes.
 */
export async function undoChanges(vault: VaultAccess, changes: readonly FileChange[]): Promise<void> {
  /** The files that the change made, and that hold nothing else. */
  const toRemove = new Map<string, string>();
  const renamed = new Map(changes.flatMap(({ file, movedTo }) => (movedTo ? [[file, movedTo]] : [])));
  const pathOf = ({ file }: FileChange): string => renamed.get(file) ?? file;
  await applyEdits(
    vault,
    (await leftToUndo(vault, [...changes].reverse(), pathOf)).map((change) => ({
      path: pathOf(change),
      moveTo: change.movedTo && change.file,
      change: (text) => {
        const result = undone(change, text);
        if (text !== change.after) refuseLostId(vault.settings, change, text, result);
        if (result === null) toRemove.set(change.file, change.after);
        else toRemove.delete(change.file);
        return result;
      },
    })),
  );
  if (toRemove.size === 0) return;
  await withLock(vault, async (confirmLock) => {
    for (const [file, text] of toRemove) {
      await confirmLock(file);
      if ((await vault.files.read(file)) !== text)
        throw new Refusal(
          `${file} has just been changed, so it was left as it is. The edits to other files are undone.`,
        );
      await vault.files.remove(file);
    }
  });
}

/**
 * A failed write can cut an undo short. The files that it had reached are without the change, and a second try goes
 * on from there. New files are removed last, wherever they stand in the order.
 */
async function leftToUndo(
  { files }: VaultAccess,
  inOrder: readonly FileChange[],
  pathOf: (change: FileChange) => string,
): Promise<readonly FileChange[]> {
  const reached: FileChange[] = [];
  for (const change of inOrder.filter(({ before, movedTo }) => before !== null && !movedTo)) {
    if (!isWithout(change, await files.read(pathOf(change)))) break;
    reached.push(change);
  }
  const left = inOrder.filter((change) => !reached.includes(change));
  return left.length > 0 ? left : inOrder;
}

/** Whether the lines that the change touched read as they did before it, whatever else has been edited. */
function isWithout({ before, after }: FileChange, text: string | null): boolean {
  if (before === null || text === null) return false;
  const later = changedLines(text, before);
  return changedLines(after, before).every((hunk) => !later.some((other) => clash(hunk, other)));
}

/** The file's present text without the change. A file that the change made, and nobody has touched, is left. */
function undone({ file, before, after }: FileChange, text: string | null): string | null {
  if (text === after) return before;
  // Also a file that reads as it did before: the lines that were added to it may now stand in another.
  if (text === null || text === before) {
    const what = text === null ? file : `what was written to ${file}`;
    throw new Refusal(`Nothing was undone, because ${what} has been moved or deleted since.`);
  }
  // Both lists give their places in `after`, so they can be compared.
  const [ours, later] = [changedLines(before, after), changedLines(text, after)];
  return ours.reduceRight((result, hunk) => {
    if (later.some((other) => clash(hunk, other))) {
      throw new Refusal(`Nothing was undone, because that would lose an edit made to ${file} since.`);
    }
    const start = later
      .filter(({ line }) => line < hunk.line)
      .reduce((at, { removed, added }) => at + removed.length - added.length, hunk.line - 1);
    return replaceLines(scan(result), start, start + hunk.added.length, hunk.removed);
  }, text);
}

/** A change stores the id of its lesson. If the lesson has a new title by now, that line is all that keeps its id. */
function refuseLostId(
  settings: Settings,
  change: FileChange,
  text: string | null,
  result: string | null,
): void {
  const { file, before } = change;
  if (!isLessonPath(settings, file)) return;
  const lessonsIn = (version: string | null): Lesson[] =>
    parseLessonFile(settings, file, version ?? '').lessons;
  const idsIn = (version: string | null): Set<string> =>
    new Set(lessonsIn(version).map(({ entryId }) => entryId));
  const [had, left] = [idsIn(before), idsIn(result)];
  const lost = lessonsIn(text).find(({ entryId }) => had.has(entryId) && !left.has(entryId));
  if (lost)
    throw new Refusal(
      `Nothing was undone, because "${lost.title}" has been renamed since, and would lose its id.`,
    );
}

/**
 * Whether a later edit overlaps ours or borders on it: a line that was added to an entry of ours must not be
 * left behind under another. A new heading right below our lines starts something of its own.
 */
function clash(ours: Hunk, later: Hunk): boolean {
  const endOf = ({ line, added }: Hunk): number => line + added.length;
  const startsSection = later.added.length === 0 && /^\s*#{1,6}\s/.test(later.removed.join('\n'));
  if (startsSection && ours.added.length > 0 && later.line === endOf(ours)) return false;
  return later.line <= endOf(ours) && ours.line <= endOf(later);
}
