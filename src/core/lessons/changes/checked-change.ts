/**
 * What every change to a lesson goes through: find it in the file's current text, change it, and check the
 * result.
 */
import { Refusal } from '../../refusal.ts';
import type { Settings } from '../../settings/settings.ts';
import type { Edit, FileChange } from '../../vault/edits.ts';
import { parseLessonFile, type ParsedFile } from '../catalog/parse.ts';
import { setField } from '../entries/edit-entry.ts';
import { renameRow, withRowIds } from '../entries/edit-row.ts';
import type { Entry } from '../entries/entry.ts';
import { storedId } from '../entries/ids.ts';
import type { Lesson } from '../lesson.ts';

export interface Located {
  file: ParsedFile;
  entry: Entry;
  lesson: Lesson;
}

/** Like an `EntryStep`, but it can also see the lesson that the entry reads as. */
export type Step = (located: Located) => string;

/** Whether the lesson must be unchanged since it was shown. A history line can be added to any version. */
export type VersionMatch = 'same-version' | 'any-version';

function at(file: ParsedFile, index: number): Located | null {
  const [entry, lesson] = [file.entries[index], file.lessons[index]];
  return entry && lesson ? { file, entry, lesson } : null;
}

export function findEntry(file: ParsedFile, entryId: string): Located | null {
  return at(
    file,
    file.lessons.findIndex((lesson) => lesson.entryId === entryId),
  );
}

/** Finds a lesson of the catalog in a later text of its file. It keeps the id that it has in the catalog. */
export function findAgain(file: ParsedFile, { id, entryId, aliases, mayBeLink }: Lesson): Located | null {
  const found = findEntry(file, id) ?? findEntry(file, entryId);
  return (
    found && {
      ...found,
      lesson: { ...found.lesson, id, ...(aliases && { aliases }), ...(mayBeLink && { mayBeLink }) },
    }
  );
}

export function locate(
  settings: Settings,
  lesson: Lesson,
  text: string | null,
  match: VersionMatch = 'same-version',
): Located {
  const found = findAgain(parseLessonFile(settings, lesson.file, text ?? ''), lesson);
  if (!found) {
    throw new Refusal(
      `"${lesson.title}" is no longer in ${lesson.file}: it was changed, moved or removed. Look it up again.`,
    );
  }
  if (match === 'same-version' && found.lesson.version !== lesson.version) {
    throw new Refusal(
      `"${lesson.title}" has changed in ${lesson.file} since it was shown. Look at it again, then retry.`,
    );
  }
  return found;
}

/**
 * Runs the steps in turn on one entry. An entry that they change stores its id, so that the id outlasts a new title
 * or a rename of the file.
 */
export function runSteps(
  settings: Settings,
  start: Located,
  steps: readonly Step[],
  keptId = idToStore(start),
): Located {
  const { id, entryId, mayBeLink } = start.lesson;
  // Of two equal rows either may take an item beside the table, so a row is followed by its id.
  const isRow = start.entry.beside !== undefined;
  const after = (current: Located, text: string): Located => {
    if (text === current.file.outline.text) return current;
    const file = parseLessonFile(settings, start.file.path, text);
    const next = at(
      file,
      file.entries.findIndex((entry) =>
        isRow ? storedId(entry) === keptId : entry.start === start.entry.start,
      ),
    );
    if (!next) throw misread(file);
    return { ...next, lesson: { ...next.lesson, id, ...(mayBeLink && { mayBeLink }) } };
  };
  let current = start;
  for (const step of steps) {
    if (isRow && current === start && step(start) !== start.file.outline.text)
      current = after(start, withRowNamed(start, keptId));
    current = after(current, step(current));
    if (current !== start && storedId(current.entry) !== keptId)
      current = after(current, setField(current.file.outline, current.entry, 'id', keptId));
  }
  if (current === start) return start;
  if (current.lesson.entryId !== keptId) throw misread(current.file);
  checkOthers(start.file, current.file, entryId, keptId);
  return current;
}

/**
 * Before a row is changed, its item names it by its present words and holds its id. Rows that equal it get items too:
 * if it were retired and then deleted, its item would pass to one of them.
 */
function withRowNamed({ file: { outline, entries, lessons }, entry, lesson }: Located, id: string): string {
  if (entry.beside?.length)
    return storedId(entry) === id ? renameRow(outline, entry) : setField(outline, entry, 'id', id);
  const equals = lessons.flatMap(({ version, entryId, line }, index) =>
    version === lesson.version && entries[index]?.beside?.length === 0
      ? { start: line - 1, id: entries[index] === entry ? id : entryId }
      : [],
  );
  return withRowIds(outline, equals);
}

/** A copy stores the new id that the catalog gave it. Through a link, that would overwrite the original's. */
function idToStore({ entry, lesson }: Located): string {
  return lesson.mayBeLink && storedId(entry) === lesson.entryId ? lesson.entryId : lesson.id;
}

export function entryEdit(
  settings: Settings,
  lesson: Lesson,
  steps: readonly Step[],
  match?: VersionMatch,
): Edit {
  return {
    path: lesson.file,
    change: (text) => runSteps(settings, locate(settings, lesson, text, match), steps).file.outline.text,
  };
}

/** For an entry that may need no other change, but is about to be moved or linked to. */
export const storeId: Step = (located) =>
  setField(located.file.outline, located.entry, 'id', idToStore(located));

/** Refuses a change that altered any lesson but this one, which happens if we misjudged the file's layout. */
export function checkOthers(
  before: ParsedFile,
  after: ParsedFile,
  idBefore: string,
  idAfter = idBefore,
): void {
  const others = ({ lessons }: ParsedFile, id: string): string =>
    lessons
      .filter(({ entryId }) => entryId !== id)
      .map(({ version, status }) => version + status)
      .sort()
      .join();
  if (others(before, idBefore) !== others(after, idAfter)) throw misread(after);
}

export function misread({ path, outline: { unclosed } }: ParsedFile): Refusal {
  return new Refusal(
    unclosed
      ? `${path}:${unclosed.index + 1} opens a ${unclosed.kind} that is never closed, which would hide this change. Close it, then try again.`
      : `This change would not read back as written in ${path}, so nothing was saved. Reword it, or make it in the file by hand.`,
  );
}

/** Reads the lesson again from the text that was just written. */
export function lessonAfter(
  settings: Settings,
  changes: readonly FileChange[],
  lesson: Lesson,
  file = lesson.file,
): Lesson {
  const text = changes.find((change) => change.file === file)?.after;
  const found = text === undefined ? null : findAgain(parseLessonFile(settings, file, text), lesson);
  return found?.lesson ?? lesson;
}
