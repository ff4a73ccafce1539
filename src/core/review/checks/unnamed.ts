/** Lessons that take room in many briefings, and that no agent has ever said it used. */
import { withDuplicates } from '../../lessons/changes/merge-history.ts';
import type { Lesson } from '../../lessons/lesson.ts';
import { daysBetween } from '../../text/dates.ts';
import { countOf } from '../../text/sentences.ts';
import { usageOf } from '../../usage/usage.ts';
import { oldestFirst, type ReviewCheck } from './item.ts';

/** Only runs whose answer a hook read count. */
const MANY_RUNS = 20;
/** A person who confirms such a lesson has chosen to keep it, and is not asked again for this long. */
const DAYS_KEPT = 90;

export const unnamed: ReviewCheck = async ({ catalog, active, usage, today }) => {
  const loaded = await usage();
  const isIdle = (lesson: Lesson): boolean => {
    const wasUsed = (each: Lesson): boolean => {
      const { named, blocked, warned } = usageOf(loaded, catalog, each);
      return named + blocked + warned > 0;
    };
    return (
      usageOf(loaded, catalog, lesson).answered >= MANY_RUNS && !withDuplicates(catalog, lesson).some(wasUsed)
    );
  };
  const isKept = ({ confirmed, date }: Lesson): boolean =>
    confirmed !== null && confirmed !== date && daysBetween(confirmed, today) < DAYS_KEPT;
  const lessons = oldestFirst(active.filter((lesson) => isIdle(lesson) && !isKept(lesson)));
  const reason =
    `${countOf(lessons.length, 'lesson')} came in ${MANY_RUNS} runs or more, and no answer named ` +
    `${lessons.length === 1 ? 'it' : 'them'}. Narrow or retire what is not needed, and confirm the rest.`;
  return lessons.length > 0 ? [{ kind: 'unnamed', lessons, reason }] : [];
};
