import { reachesAny } from '../../files/paths.ts';
import type { Lesson } from '../lesson.ts';
import { workflowsOf } from './linked-files.ts';

/** Whether the lesson itself reaches the workflow, whatever rules have come from it. */
export function appliesIn(lesson: Lesson, workflow: string): boolean {
  return workflowsOf(lesson).some((folder) => reachesAny(folder, [workflow]));
}
