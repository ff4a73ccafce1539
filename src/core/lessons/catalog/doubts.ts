/** The signs that a file was misread. */
import { countUnread } from '../left-out.ts';
import type { LessonFile } from '../lesson.ts';

/** A sentence that says why a person should look at how this file is read, or null. */
export function doubtAbout({ lessons, leftOut }: Pick<LessonFile, 'lessons' | 'leftOut'>): string | null {
  const unread = countUnread(leftOut);
  const read = lessons.reduce((sum, { line, endLine }) => sum + endLine - line + 1, 0);
  return unread > read ? `${unread} of its lines are in no lesson.` : null;
}
