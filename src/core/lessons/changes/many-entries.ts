/**
 * Changes many entries of one file. `entryEdit` parses the whole file after each step, which for the 300 entries of
 * one ledger takes about 15 seconds.
 */
import { addTo } from '../../maps.ts';
import { lineAt } from '../../markdown/sections.ts';
import { Refusal } from '../../refusal.ts';
import type { Settings } from '../../settings/settings.ts';
import type { Edit, FileChange } from '../../vault/edits.ts';
import { parseLessonFile } from '../catalog/parse.ts';
import type { Lesson } from '../lesson.ts';
import { entryEdit, findAgain, locate, runSteps, type Located, type Step } from './checked-change.ts';

export interface EntrySteps {
  lesson: Lesson;
  steps: readonly Step[];
}

/** Does what an `entryEdit` for each would do. The steps must leave the entries where they are. */
export function entriesEdits(settings: Settings, all: readonly EntrySteps[]): Edit[] {
  const byFile = new Map<string, EntrySteps[]>();
  for (const each of all) addTo(byFile, each.lesson.file, each);
  return [...byFile].map(([path, wanted]) => ({
    path,
    change: (text) => {
      const [changed, left] = (text && wanted.length > 1 && inExcerpts(settings, path, text, wanted)) || [
        text,
        wanted,
      ];
      return left.reduce(
        (result, { lesson, steps }) => entryEdit(settings, lesson, steps).change(result),
        changed,
      );
    },
  }));
}

/**
 * Changes each entry in a small copy of the file that has no other entry, and joins the results. Gives the text, and
 * the entries that read differently by themselves and so are still to do. Null if the whole does not read as its parts.
 */
function inExcerpts(
  settings: Settings,
  path: string,
  text: string,
  wanted: readonly EntrySteps[],
): [text: string, left: EntrySteps[]] | null {
  const { outline, entries, lessons } = parseLessonFile(settings, path, text);
  // A table row's lines are not all in one place.
  if (entries.some(({ beside }) => beside)) return null;
  const starts = entries.map(({ start }) => lineAt(outline, start).start);
  const opening = text.slice(0, starts[0]);
  const parts = starts.map((start, at) => text.slice(start, starts[at + 1]));
  const expected = [...lessons];
  const left: EntrySteps[] = [];
  for (const each of wanted) {
    const at = lessons.findIndex(({ entryId }) => entryId === each.lesson.entryId);
    const changed = at < 0 ? null : changedAlone(settings, each, opening + parts[at]);
    if (changed?.file.outline.text.startsWith(opening)) {
      parts[at] = changed.file.outline.text.slice(opening.length);
      expected[at] = changed.lesson;
    } else left.push(each);
  }
  const joined = opening + parts.join('');
  const said = (all: readonly Lesson[]): string =>
    JSON.stringify(all.map(({ entryId, status, version }) => [entryId, status, version]));
  return said(parseLessonFile(settings, path, joined).lessons) === said(expected) ? [joined, left] : null;
}

function changedAlone(settings: Settings, { lesson, steps }: EntrySteps, excerpt: string): Located | null {
  try {
    return runSteps(settings, locate(settings, lesson, excerpt), steps);
  } catch (error) {
    if (error instanceof Refusal) return null;
    throw error;
  }
}

/** As `lessonAfter` for each, with one reading of each file. */
export function lessonsAfter(
  settings: Settings,
  changes: readonly FileChange[],
  lessons: readonly Lesson[],
): Lesson[] {
  const files = new Map(changes.map(({ file, after }) => [file, parseLessonFile(settings, file, after)]));
  return lessons.map((lesson) => {
    const file = files.get(lesson.file);
    return (file && findAgain(file, lesson))?.lesson ?? lesson;
  });
}
