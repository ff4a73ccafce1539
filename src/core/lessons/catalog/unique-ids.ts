import { shortHash } from '../../text/hash.ts';
import { freeId, storedId } from '../entries/ids.ts';
import type { Lesson } from '../lesson.ts';
import { mayLeadTo, writtenFile } from '../links.ts';

/**
 * Lessons in two files can have one id, above all when a folder is copied. The one with the best claim keeps it,
 * so that rules and agents go on meaning the same lesson, and each of the others gets a new one.
 */
export function withUniqueIds(lessons: readonly Lesson[]): Lesson[] {
  const owners = new Map<string, Lesson>();
  for (const lesson of lessons) {
    const owner = owners.get(lesson.id);
    if (!owner || hasBetterClaim(lesson, owner)) owners.set(lesson.id, lesson);
  }
  return lessons.map((lesson) =>
    owners.get(lesson.id) === lesson ? lesson : { ...lesson, id: shortHash(`${lesson.file}\n${lesson.id}`) },
  );
}

/** Signs that a lesson had its id first, from the strongest to the weakest. */
const SIGNS: ((lesson: Lesson) => number)[] = [
  (lesson) => Number(storedId(lesson) === lesson.id),
  ({ status }) => Number(status !== 'draft'),
  ({ file, date, title, id }) => Number(freeId(file, date, title) === id),
  // A copy is usually named after its original, with something added.
  ({ file }) => -file.length,
];

function hasBetterClaim(lesson: Lesson, rival: Lesson): boolean {
  return (SIGNS.map((sign) => sign(lesson) - sign(rival)).find((lead) => lead !== 0) ?? 0) > 0;
}

/**
 * The files in which a rule looks for a source whose id is found elsewhere among these lessons. If such a file is
 * gone, the source has moved. If not, the lesson here is a copy, and must not pass for the source.
 */
export function possibleOriginals(lessons: readonly Lesson[]): string[] {
  const files = new Map(lessons.map(({ id, file }) => [id, file]));
  const paths = lessons.flatMap(({ file: from, sources }) =>
    sources.flatMap((link) => {
      const found = files.get(link.id ?? '');
      return found === undefined || mayLeadTo(link, from, found) ? [] : writtenFile(link, from);
    }),
  );
  return [...new Set(paths)];
}
