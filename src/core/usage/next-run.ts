/** The answers to a next-run test that the hooks already have. */
import type { Catalog } from '../lessons/catalog/catalog.ts';
import type { NextRunAnswers } from '../lessons/changes/history.ts';
import type { Lesson } from '../lessons/lesson.ts';
import { dayAfter } from '../text/dates.ts';
import { sightingOn, type Sighting } from './diagnosis.ts';
import type { Usage } from './usage.ts';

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
  for (const day of [today, dayAfter(today, -1)]) {
    const sighting = sightingOn(usage, catalog, lesson, day, today);
    const answers = ANSWERS[sighting];
    if (sighting !== 'unwatched') return answers && day >= (lesson.date ?? '') ? { day, answers } : null;
  }
  return null;
}
