import { addMonths } from 'date-fns/addMonths';
import { isWithin } from '../files/paths.ts';
import type { Catalog } from '../lessons/catalog/catalog.ts';
import { workflowsOf } from '../lessons/catalog/linked-files.ts';
import { survivorOf, wasMerged } from '../lessons/catalog/provenance.ts';
import { testsIn } from '../lessons/changes/history.ts';
import { isRepeatOf, keptFor, ownFields } from '../lessons/changes/merge-history.ts';
import { readRecurrence } from '../lessons/entries/read-entry.ts';
import { isRule, type Lesson } from '../lessons/lesson.ts';
import { addTo } from '../maps.ts';
import { daysBetween, localDay } from '../text/dates.ts';
import { ruleToBlame } from './checks/promoted.ts';

interface MonthOutcome {
  /** `YYYY-MM`. */
  month: string;
  recorded: number;
  repeated: number;
  retired: number;
  /** Next-run tests. */
  passed: number;
  failed: number;
}

export interface Outcomes {
  /** Those that were counted. */
  lessons: Lesson[];
  tests: Record<'passed' | 'failed', number>;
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

/**
 * Counts the lessons kept in a folder and below. Only what the Markdown records counts, up to `now`: a repeat that
 * nobody logged is not here. A merged duplicate is a repeat on its own date, and no longer a lesson of its own.
 */
export function outcomesOf(catalog: Catalog, folder: string, now: Date): Outcomes {
  const today = localDay(now);
  const lessons = catalog.lessons.filter(
    (lesson) => lesson.status !== 'draft' && workflowsOf(lesson).some((each) => isWithin(each, folder)),
  );
  const isRepeat = (lesson: Lesson): boolean => {
    const kept = keptFor(catalog, lesson);
    return kept ? isRepeatOf(catalog, lesson, kept) : wasMerged(lesson) && !isRule(lesson);
  };
  // A promoted rule restates lessons that are counted already.
  const originals = lessons.filter((lesson) => !isRule(lesson));
  const past = (days: (string | null | undefined)[]): string[] =>
    days.flatMap((day) => (day && day <= today ? day : [])).sort();

  const repeats = new Map<Lesson, string[]>();
  for (const lesson of lessons) {
    const seen = ownFields(catalog, lesson).flatMap(({ key, value }) =>
      key === 'seenAgain' ? readRecurrence(value) : [],
    );
    for (const repeat of isRepeat(lesson) ? [{ date: lesson.date }, ...seen] : seen) {
      const kept = survivorOf(catalog, lesson);
      for (const day of past([repeat.date])) addTo(repeats, ruleToBlame(catalog, kept, repeat) ?? kept, day);
    }
  }
  const tests = lessons.flatMap((lesson) => testsIn(ownFields(catalog, lesson)));
  const facts = {
    recorded: past(originals.filter((lesson) => !isRepeat(lesson)).map(({ date }) => date)),
    repeated: [...repeats.values()].flat().sort(),
    retired: past(lessons.map(({ retired }) => retired?.date)),
    passed: past(tests.map(({ date, hasPassed }) => (hasPassed ? date : null))),
    failed: past(tests.map(({ date, hasPassed }) => (hasPassed ? null : date))),
  };

  const first = Object.values(facts)
    .flatMap((days) => days[0] ?? [])
    .sort()[0]
    ?.slice(0, 7);
  const months = new Map<string, MonthOutcome>();
  for (let back = 0; first !== undefined && !months.has(first) && back < MOST_MONTHS; back++) {
    const month = localDay(addMonths(now, -back)).slice(0, 7);
    months.set(month, { month, recorded: 0, repeated: 0, retired: 0, passed: 0, failed: 0 });
  }
  for (const [fact, days] of Object.entries(facts) as [keyof typeof facts, string[]][]) {
    for (const day of days) {
      const month = months.get(day.slice(0, 7));
      if (month) month[fact]++;
    }
  }

  const lastRepeat = facts.repeated.at(-1);
  return {
    lessons,
    tests: { passed: facts.passed.length, failed: facts.failed.length },
    months: [...months.values()].reverse(),
    recurring: [...repeats]
      .map(([lesson, days]) => ({ lesson, repeats: days.length }))
      .sort((a, b) => b.repeats - a.repeats)
      .slice(0, MOST_RECURRING),
    daysSinceRepeat: lastRepeat === undefined ? null : daysBetween(lastRepeat, today),
    undated: originals.filter(({ date }) => date === null).length,
  };
}

export function testsLine({ passed, failed }: Outcomes['tests']): string {
  return passed + failed > 0
    ? `Next-run tests: ${passed} passed, ${failed} failed.`
    : 'No next-run test is recorded.';
}
