/**
 * Reads the verdicts on pairs of lessons. One lesson of a pair holds the verdict, as the other's id and a fingerprint
 * of what both say. The fingerprint alone finds the other lesson, so a verdict outlasts any rename or move, and
 * lapses when either is reworded.
 */
import type { Catalog } from '../../lessons/catalog/catalog.ts';
import { survivorOf } from '../../lessons/catalog/provenance.ts';
import { isVerdictField } from '../../lessons/fields.ts';
import type { Field, Lesson } from '../../lessons/lesson.ts';
import { addTo, cached } from '../../maps.ts';
import type { YieldToUi } from '../../steps.ts';
import { shortHash } from '../../text/hash.ts';
import { oneLine, plainSpelling } from '../../text/sentences.ts';

export const ANSWERS = ['same', 'different'] as const;
export type Answer = (typeof ANSWERS)[number];

export interface Verdict {
  lessons: [Lesson, Lesson];
  answer: Answer;
  /** Empty if none was given. Only `same` keeps one. */
  reason: string;
}

/** A verdict as a lesson stores it. */
export interface StoredVerdict extends Omit<Verdict, 'lessons'> {
  otherId: string;
  fingerprint: string;
}

/** What a judge is shown of a lesson, and so what a verdict depends on. */
export const JUDGED_KEYS = ['title', 'task', 'wentWrong', 'cause', 'fix', 'applies', 'text'] as const;

const HALF = 5;

/** One lesson's half of a fingerprint. */
export const halfOf = cached((lesson: Lesson): string => {
  const words = [lesson.forbiddenBy, ...JUDGED_KEYS.map((key) => lesson[key])];
  return shortHash(words.map((each) => plainSpelling(each ?? '')).join('\n')).slice(0, HALF);
});

/** The same in either order. */
export function pairFingerprint(lessons: readonly [Lesson, Lesson]): string {
  return lessons.map(halfOf).sort().join('');
}

/** The half of the fingerprint that is not this lesson's, or null if the lesson has been reworded since. */
export function otherHalf(fingerprint: string, lesson: Lesson): string | null {
  const [first, second] = [fingerprint.slice(0, HALF), fingerprint.slice(HALF)];
  return halfOf(lesson) === first ? second : halfOf(lesson) === second ? first : null;
}

/** `Judged same: ID FINGERPRINT: reason` holds one verdict, and `Judged different: ID FINGERPRINT, …` many. */
export function readVerdicts({ key, value }: Pick<Field, 'key' | 'value'>): StoredVerdict[] {
  if (!isVerdictField({ key })) return [];
  const answer = key === 'judgedSame' ? 'same' : 'different';
  return (answer === 'same' ? [value] : value.split(',')).flatMap((text) => {
    const [, otherId, fingerprint, reason = ''] = /^(\w{10}) (\w{10})\b:? ?(.*)/.exec(oneLine(text)) ?? [];
    return otherId && fingerprint ? { otherId, fingerprint, answer, reason } : [];
  });
}

/** The same in either order. */
export function pairKey([one, other]: readonly [Lesson, Lesson]): string {
  return one.id < other.id ? `${one.id} ${other.id}` : `${other.id} ${one.id}`;
}

/**
 * The verdicts that hold between active lessons, by `pairKey`. `standIn` gives the lesson that is compared in
 * another's place. Where two machines disagree, `same` wins, since it only asks a person.
 */
export async function verdictsIn(
  catalog: Catalog,
  standIn: (lesson: Lesson) => Lesson,
  yieldToUi: YieldToUi,
): Promise<Map<string, Verdict>> {
  const [own, inherited] = [new Map<string, Verdict>(), new Map<string, Verdict>()];
  const holders = catalog.lessons.filter(({ fields }) => fields.some(isVerdictField));
  const byHalf = new Map<string, Lesson[]>();
  for (const lesson of holders.length > 0 ? catalog.lessons : []) {
    addTo(byHalf, halfOf(lesson), lesson);
    await yieldToUi();
  }
  for (const holder of holders) {
    for (const { otherId, fingerprint, answer, reason } of holder.fields.flatMap(readVerdicts)) {
      const withWords = byHalf.get(otherHalf(fingerprint, holder) ?? '')?.filter((each) => each !== holder);
      const other = withWords?.find(({ id }) => id === otherId) ?? withWords?.[0];
      if (!other) continue;
      // What is the same as a merged duplicate is the same as the lesson that was kept.
      const [one, two] = [survivorOf(catalog, holder), survivorOf(catalog, other)];
      const isOwn = one === holder && two === other;
      const lessons: [Lesson, Lesson] = [standIn(one), standIn(two)];
      if (lessons[0] === lessons[1] || lessons.some(({ status }) => status !== 'active')) continue;
      if (answer === 'same') (isOwn ? own : inherited).set(pairKey(lessons), { lessons, answer, reason });
      else if (isOwn && !own.has(pairKey(lessons))) own.set(pairKey(lessons), { lessons, answer, reason });
    }
    await yieldToUi();
  }
  return new Map([...inherited, ...own]);
}
