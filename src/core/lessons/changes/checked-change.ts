/**
 * What every change to a lesson goes through: find it in the file's current text, change it, and check the
 * result.
 */
import { Refusal } from '../../refusal.ts';
import type { Settings } from '../../settings/settings.ts';
import type { Edit, FileChange } from '../../vault/edits.ts';
import { parseLessonFile, type ParsedFile } from '../catalog/parse.ts';
import { addField, addHistory } from '../entries/edit-entry.ts';
import type { Entry } from '../entries/entry.ts';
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

export function locate(
  settings: Settings,
  lesson: Lesson,
  text: string | null,
  match: VersionMatch = 'same-version',
): Located {
  const found = findEntry(parseLessonFile(settings, lesson.file, text ?? ''), lesson.entryId);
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
 * Runs the steps in turn on one entry. If a step changes what its id is made from, the old id is stored with
 * it.
 */
export function runSteps(settings: Settings, start: Located, steps: readonly Step[]): Located {
  const { entryId } = start.lesson;
  const keepId: Step = ({ file, entry, lesson }) =>
    lesson.entryId === entryId ? file.outline.text : addField(file.outline, entry, 'id', entryId);
  let current = start;
  for (const step of steps.flatMap((each) => [each, keepId])) {
    const text = step(current);
    if (text === current.file.outline.text) continue;
    const file = parseLessonFile(settings, start.file.path, text);
    const next = at(
      file,
      file.entries.findIndex((entry) => entry.start === start.entry.start),
    );
    if (!next) throw misread(file);
    current = next;
  }
  if (current.lesson.entryId !== entryId) throw misread(current.file);
  checkOthers(start.file, current.file, entryId);
  return current;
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

/** Stores the id, so that it outlasts a move or a rename of the file. */
export const storeId: Step = (located) =>
  located.entry.fields.some(({ key }) => key === 'id')
    ? located.file.outline.text
    : addHistory('id', located.lesson.entryId)(located);

/** Refuses a change that altered any lesson but this one, which happens if we misjudged the file's layout. */
export function checkOthers(before: ParsedFile, after: ParsedFile, entryId: string): void {
  const others = ({ lessons }: ParsedFile): string =>
    lessons
      .filter((lesson) => lesson.entryId !== entryId)
      .map((lesson) => lesson.entryId + lesson.version + lesson.status)
      .sort()
      .join();
  if (others(before) !== others(after)) throw misread(after);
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
  const found = text === undefined ? null : findEntry(parseLessonFile(settings, file, text), lesson.entryId);
  return found ? { ...found.lesson, id: lesson.id } : lesson;
}
