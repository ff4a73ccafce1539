import { adviceOf, isRule, type Lesson } from '../lessons/lesson.ts';
import { keyOf } from '../recall/read-cards.ts';
import { shortHash } from '../text/hash.ts';
import { plainWords } from '../text/sentences.ts';

/** Whoever has had a lesson has also had any rule that only repeats its advice. */
export function toldKeys(lesson: Lesson): [string, string] {
  return [keyOf(lesson), shortHash(plainWords(adviceOf(lesson)))];
}

export function isTold(told: ReadonlySet<string>, lesson: Lesson): boolean {
  const [own, advice] = toldKeys(lesson);
  return told.has(own) || (isRule(lesson) && told.has(advice));
}
