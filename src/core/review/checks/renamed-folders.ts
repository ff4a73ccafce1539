/** A "Seen again" line keeps the name that its folder had on that day, and a rename must not reopen it. */
import { joinPath, nameOf } from '../../files/paths.ts';
import type { Lesson } from '../../lessons/lesson.ts';
import type { Files } from '../../vault/access.ts';
import { isFolder } from '../../vault/walk.ts';
import type { Setback } from './setbacks.ts';

/** Leaves out each setback that was out of reach, and whose folder the lesson now seems to reach under a new name. */
export async function withoutReached(
  files: Files,
  lesson: Lesson,
  setbacks: readonly Setback[],
): Promise<Setback[]> {
  const left: Setback[] = [];
  for (const setback of setbacks)
    if (!setback.wasOutOfReach || !(await seemsReached(files, lesson, setback))) left.push(setback);
  return left;
}

/** The folder is gone, and the lesson was promoted since, or stands in or above a folder whose path ends alike. */
async function seemsReached(
  files: Files,
  lesson: Lesson,
  { workflow = '', wasPromotedSince }: Setback,
): Promise<boolean> {
  if (await isFolder(files, workflow)) return false;
  if (wasPromotedSince || nameOf(workflow) === nameOf(lesson.workflow)) return true;
  const names = workflow.split('/');
  for (let from = 1; from < names.length; from++)
    if (await isFolder(files, joinPath(lesson.workflow, names.slice(from).join('/')))) return true;
  return false;
}
