import { shortHash } from '../../text/hash.ts';
import { freeId, storedId } from '../entries/ids.ts';
import type { Lesson, LessonFile } from '../lesson.ts';
import { mayLeadTo } from '../links.ts';

/**
 * Lessons in two files can have one id, above all when a folder is copied. The one with the best claim keeps it,
 * so that rules and agents go on meaning the same lesson, and each of the others gets a new one.
 */
export function withUniqueIds(lessons: readonly Lesson[], files: ReadonlyMap<string, LessonFile>): Lesson[] {
  const rules = lessons.filter(({ sources }) => sources.length > 0);
  const owners = new Map<string, Lesson>();
  for (const lesson of lessons) {
    const owner = owners.get(lesson.id);
    if (!owner || hasBetterClaim(lesson, owner, rules)) owners.set(lesson.id, lesson);
  }
  return lessons.map((lesson) => {
    const owner = owners.get(lesson.id) ?? lesson;
    if (owner === lesson) return lesson;
    const file = files.get(lesson.file);
    const mayBeLink = !file?.identity && file?.text === files.get(owner.file)?.text;
    return { ...asCopy(lesson), ...(mayBeLink && { mayBeLink }) };
  });
}

/** The lesson with the id that it gets when another has the better claim to its own. */
export function asCopy(lesson: Lesson): Lesson {
  return { ...lesson, id: shortHash(`${lesson.file}\n${lesson.id}`) };
}

export function isMadeForItsPlace(lesson: Lesson): boolean {
  const { date, title } = lesson.idWords ?? lesson;
  return freeId(lesson.file, date, title) === lesson.entryId;
}

/** Signs that a lesson had its id first, from the strongest to the weakest. */
const SIGNS: ((lesson: Lesson, rules: readonly Lesson[]) => number)[] = [
  (lesson) => Number(storedId(lesson) === lesson.id),
  ({ status }) => Number(status !== 'draft'),
  (lesson) => Number(isMadeForItsPlace(lesson)),
  ({ id, file }, rules) =>
    rules.filter((rule) => rule.sources.some((link) => link.id === id && mayLeadTo(link, rule.file, file)))
      .length,
  // A copy is usually named after its original, with something added.
  ({ file }) => -file.length,
];

function hasBetterClaim(lesson: Lesson, rival: Lesson, rules: readonly Lesson[]): boolean {
  for (const sign of SIGNS) {
    const lead = sign(lesson, rules) - sign(rival, rules);
    if (lead !== 0) return lead > 0;
  }
  return false;
}

/** The stored ids that may belong to a lesson in some other file, which these lessons were copied from. */
export function idsInDoubt(lessons: readonly Lesson[]): Set<string> {
  const moved = lessons.filter((lesson) => storedId(lesson) === lesson.entryId && !isMadeForItsPlace(lesson));
  return new Set(moved.map(({ entryId }) => entryId));
}

/** Whether a text may store one of these ids, or link to it. This is much faster than reading its lessons. */
export function mayClaim(text: string, ids: ReadonlySet<string>): boolean {
  return [...text.matchAll(/(?:id|lesson)\W{1,6}(\w{10})\b/gi)].some(([, id = '']) => ids.has(id));
}
