import { addDays } from 'date-fns/addDays';
import { addMonths } from 'date-fns/addMonths';
import type { Lesson } from '../../lessons/lesson.ts';
import { findDate, localDay } from '../../text/dates.ts';

const NUMBERS = 'one two three four five six seven eight nine ten eleven twelve'.split(' ');
const INTERVAL = new RegExp(
  `\\b(?:in|after|every|each)\\s(?:(\\d{1,4}|an?|${NUMBERS.join('|')})\\s)?(day|week|month|quarter|year)s?\\b`,
  'i',
);
const ADVERB = /(?:^|recheck |review )(?:(week|month|quarter|year)ly|annually)\b/i;
const UNITS: Record<string, [add: typeof addDays, times: number]> = {
  day: [addDays, 1],
  week: [addDays, 7],
  month: [addMonths, 1],
  quarter: [addMonths, 3],
  year: [addMonths, 12],
};

/** When a person last stood behind the lesson. */
export function lastChecked({ date, confirmed }: Lesson): string | null {
  return confirmed !== null && confirmed > (date ?? '') ? confirmed : date;
}

/** The day that the recheck field names or implies, if it still lies after the last check. */
export function recheckDay(lesson: Lesson): string | null {
  const words = (lesson.recheck ?? '').replace(/\[\[[^[\]]*\]\]|\]\([^()]*\)/g, '').replace(/\s+/g, ' ');
  const since = lastChecked(lesson);
  const named = findDate(words)?.day ?? null;
  const days = [named !== null && named > (since ?? '') ? named : null, since && afterInterval(since, words)];
  return days.filter((day) => day !== null).sort()[0] ?? null;
}

function afterInterval(since: string, words: string): string | null {
  const interval = INTERVAL.exec(words);
  const adverb = interval ? null : ADVERB.exec(words);
  const unit = UNITS[(interval?.[2] ?? (adverb ? (adverb[1] ?? 'year') : '')).toLowerCase()];
  if (!unit) return null;
  const count = interval?.[1]?.toLowerCase() ?? '';
  const [add, times] = unit;
  return localDay(add(`${since}T12:00`, times * (Number(count) || NUMBERS.indexOf(count) + 1 || 1)));
}
