import { EXTRA_KEYS, STORY_KEYS } from './fields.ts';
import type { Lesson } from './lesson.ts';

/** A lesson as programs get it. These keys are a contract: add to them, and rename none. */
const KEYS = [
  'id',
  'file',
  'line',
  'workflow',
  'format',
  'status',
  'title',
  'date',
  'month',
  ...STORY_KEYS,
  'tags',
  ...EXTRA_KEYS,
  'text',
  'section',
  'scope',
  'ownId',
  'retired',
  'confirmed',
  'seenAgain',
  'promoted',
  'sources',
  'fields',
  'warnings',
] as const satisfies readonly (keyof Lesson)[];

export type LessonJson = Pick<Lesson, (typeof KEYS)[number]>;

export function lessonJson(lesson: Lesson): LessonJson {
  return Object.fromEntries(KEYS.map((key) => [key, lesson[key]])) as LessonJson;
}
