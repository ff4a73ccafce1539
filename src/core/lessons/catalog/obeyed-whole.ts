import type { Settings } from '../../settings/settings.ts';
import { formatOf } from '../formats/index.ts';
import type { Lesson } from '../lesson.ts';
import { roleOf } from './lesson-files.ts';

/** Whether agents take every line of the lesson's file for an instruction. */
export function isObeyedWhole(settings: Settings, lesson: Lesson): boolean {
  return roleOf(settings, lesson.file) === 'instructions' || formatOf(lesson).isLoadedOnDemand === true;
}
