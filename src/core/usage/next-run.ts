/** The answers to a next-run test that the hooks already have. */
import type { Catalog } from '../lessons/catalog/catalog.ts';
import type { NextRunAnswers } from '../lessons/changes/history.ts';
import type { Lesson } from '../lessons/lesson.ts';
import { dayAfter } from '../text/dates.ts';
import { sightingOn, type Sighting } from './diagnosis.ts';
import { daysWithProblems, type Usage } from './usage.ts';

const ANSWERS: Partial<Record<Sighting, Partial<NextRunAnswers>>> = {
  absent: { read: false, named: false },
  arrived: { read: true },
  unnamed: { read: true, named: false },
  named: { read: true, named: true },
};

/** From today's runs, or if there was none, from yesterday's: the test may have run overnight. */
export function observedAnswers(
  usage: Usage,
  catalog: Catalog,
  lesson: Lesson,
  today: string,
): { day: string; answers: Partial<NextRunAnswers> } | null {
  const hadRuns = (day: string): boolean =>
    usage.devices.some(({ days }) => days.has(day)) || daysWithProblems(usage).includes(day);
  const day = [today, dayAfter(today, -1)].find(hadRuns);
  if (day === undefined || day < (lesson.date ?? '')) return null;
  const answers = ANSWERS[sightingOn(usage, catalog, lesson, day, today)];
  return answers ? { day, answers } : null;
}
