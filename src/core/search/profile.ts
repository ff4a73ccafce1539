import type { LessonValues } from '../lessons/input.ts';
import type { Lesson } from '../lessons/lesson.ts';
import { getOrCreate } from '../maps.ts';
import { termsOf } from './terms.ts';

/** How much each term of a lesson counts, before its rarity in the vault is known. */
export type Profile = ReadonlyMap<string, number>;

/**
 * Title, cause and fix say most about which lesson it is. The task says least, since a repeat elsewhere has
 * another task.
 */
const WEIGHTS = { title: 2, cause: 1.2, fix: 1.5, wentWrong: 1, text: 1, applies: 0.4, task: 0.3 } as const;
/** Past this, a field is mostly a pasted log. */
const MAX_CHARACTERS = 1500;

export function profileOf(
  values: Partial<Record<keyof typeof WEIGHTS, string | null>> | LessonValues,
): Profile {
  const counts = new Map<string, number>();
  for (const [key, weight] of Object.entries(WEIGHTS) as [keyof typeof WEIGHTS, number][]) {
    for (const term of termsOf((values[key] ?? '').slice(0, MAX_CHARACTERS)))
      counts.set(term, (counts.get(term) ?? 0) + weight);
  }
  for (const [term, count] of counts) counts.set(term, Math.log1p(count));
  return counts;
}

const profiles = new WeakMap<Lesson, Profile>();

/** Cached, since a lesson object never changes. After an edit, only that file's lessons are profiled again. */
export function lessonProfile(lesson: Lesson): Profile {
  return getOrCreate(profiles, lesson, profileOf);
}
