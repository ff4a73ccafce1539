import { addMonths } from 'date-fns/addMonths';
import { isRule, type Lesson } from '../lessons/lesson.ts';
import { daysBetween, localDay } from '../text/dates.ts';

interface MonthOutcome {
  /** `YYYY-MM`. */
  month: string;
  recorded: number;
  repeated: number;
  retired: number;
}

export interface Outcomes {
  /** Every month from the earliest recorded date to now. */
  months: MonthOutcome[];
  /** Most repeats first. */
  recurring: { lesson: Lesson; repeats: number }[];
  daysSinceRepeat: number | null;
  /** Lessons that no month can count, since they carry no date. */
  undated: number;
}

const MOST_RECURRING = 5;
/** One mistyped year must not make a chart of centuries. */
const MOST_MONTHS = 240;

/** Counts only what the Markdown records, up to `now`: a repeat that nobody logged is not here. */
export function outcomesOf(all: readonly Lesson[], now: Date): Outcomes {
  const today = localDay(now);
  const lessons = all.filter(({ status }) => status !== 'draft');
  // A promoted rule restates lessons that are counted already.
  const originals = lessons.filter((lesson) => !isRule(lesson));
  const past = (days: (string | null | undefined)[]): string[] =>
    days.flatMap((day) => (day && day <= today ? day : [])).sort();
  const repeatsOf = ({ seenAgain }: Lesson): string[] => past(seenAgain.map(({ date }) => date));
  const facts = {
    recorded: past(originals.map(({ date }) => date)),
    repeated: lessons.flatMap(repeatsOf).sort(),
    retired: past(lessons.map(({ retired }) => retired?.date)),
  };

  const first = Object.values(facts)
    .flatMap((days) => days[0] ?? [])
    .sort()[0]
    ?.slice(0, 7);
  const months = new Map<string, MonthOutcome>();
  for (let back = 0; first !== undefined && !months.has(first) && back < MOST_MONTHS; back++) {
    const month = localDay(addMonths(now, -back)).slice(0, 7);
    months.set(month, { month, recorded: 0, repeated: 0, retired: 0 });
  }
  for (const [fact, days] of Object.entries(facts) as [keyof typeof facts, string[]][]) {
    for (const day of days) {
      const month = months.get(day.slice(0, 7));
      if (month) month[fact]++;
    }
  }

  const lastRepeat = facts.repeated.at(-1);
  return {
    months: [...months.values()].reverse(),
    recurring: lessons
      .map((lesson) => ({ lesson, repeats: repeatsOf(lesson).length }))
      .filter(({ repeats }) => repeats > 0)
      .sort((a, b) => b.repeats - a.repeats)
      .slice(0, MOST_RECURRING),
    daysSinceRepeat: lastRepeat === undefined ? null : daysBetween(lastRepeat, today),
    undated: originals.filter(({ date }) => date === null).length,
  };
}
