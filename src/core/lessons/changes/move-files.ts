/** Renames or moves whole files, keeping their lessons' ids and the links to them. */
import { lineAt } from '../../markdown/sections.ts';
import { Refusal } from '../../refusal.ts';
import type { Settings } from '../../settings/settings.ts';
import type { VaultAccess } from '../../vault/access.ts';
import { applyEdits, type Edit } from '../../vault/edits.ts';
import { followMoves, type Move } from '../../vault/follow-moves.ts';
import { withLock } from '../../vault/lock.ts';
import { isLessonPath } from '../catalog/lesson-files.ts';
import { parseLessonFile, type ParsedFile } from '../catalog/parse.ts';
import { hiddenLessonsAndSkills } from '../catalog/skill-files.ts';
import { setField } from '../entries/edit-entry.ts';
import { withRowIds } from '../entries/edit-row.ts';
import { storedId } from '../entries/ids.ts';
import { entryEdit, misread, storeId } from './checked-change.ts';

/** The files move last, so that running it again finishes an interrupted run. */
export async function moveFiles(vault: VaultAccess, moves: readonly Move[]): Promise<void> {
  const { settings, files } = vault;
  const keepIds = moves
    .filter(({ from }) => isLessonPath(settings, from))
    .map(({ from }): Edit => ({ path: from, change: (text) => text && withStoredIds(settings, from, text) }));
  const { edits } = await followMoves(vault, moves, { hidden: hiddenLessonsAndSkills(vault.settings) });
  const changes = await applyEdits(vault, [...keepIds, ...edits]);
  await withLock(vault, async (confirm) => {
    for (const [index, { from, to }] of moves.entries()) {
      await confirm(from);
      try {
        await files.move(from, to);
      } catch (error) {
        const done = [...changes.map(({ file }) => file), ...moves.slice(0, index).map((move) => move.to)];
        if (done.length === 0 || !(error instanceof Refusal)) throw error;
        throw new Refusal(`${error.message} Already written: ${done.join(', ')}. Try again to finish.`);
      }
    }
  });
}

/** An id that is not stored is made from the file's path. The file is not parsed again for each entry. */
function withStoredIds(settings: Settings, path: string, text: string): string {
  const before = parseLessonFile(settings, path, text);
  const { outline, entries, lessons } = before;
  const starts = [...entries.map(({ start }) => lineAt(outline, start).start), text.length];
  const parts = entries.map((entry, index) => {
    const id = lessons[index]?.entryId ?? '';
    const changed = storedId(entry) === id || entry.beside ? text : setField(outline, entry, 'id', id);
    return changed.slice(starts[index], (starts[index + 1] ?? 0) + changed.length - text.length);
  });
  let after = parseLessonFile(settings, path, text.slice(0, starts[0]) + parts.join(''));
  if (entries.some(({ beside }) => beside))
    after = parseLessonFile(settings, path, withStoredRowIds(settings, after));
  const said = (file: ParsedFile): string =>
    JSON.stringify(
      file.lessons.map(({ entryId, title, status, fix }) => [entryId, title, status, fix]).sort(),
    );
  if (said(after) !== said(before)) throw misread(after);
  return after.outline.text;
}

/** A row's id goes into the list beside its table. */
function withStoredRowIds(settings: Settings, { outline, entries, lessons }: ParsedFile): string {
  const lacking = entries.flatMap((entry, index) => {
    const lesson = lessons[index];
    return entry.beside && lesson && storedId(entry) !== lesson.entryId ? { entry, lesson } : [];
  });
  const unlisted = lacking.filter(({ entry }) => entry.beside?.length === 0);
  return lacking
    .filter((each) => !unlisted.includes(each))
    .reduce(
      (text, { lesson }) => entryEdit(settings, lesson, [storeId], 'any-version').change(text) ?? text,
      withRowIds(
        outline,
        unlisted.map(({ entry, lesson }) => ({ start: entry.start, id: lesson.entryId })),
      ),
    );
}
