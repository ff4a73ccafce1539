/** The signs that a file was misread. */
import { countOf } from '../../text/sentences.ts';
import { countUnread, REASONS, type LeftOut } from '../left-out.ts';
import type { Lesson, LessonFile } from '../lesson.ts';

/** An introduction of more lines than this may hold lessons. */
const LINES_OF_INTRODUCTION = 8;
const TITLED_LINE = /^(?:[-*+] |\d+[.)] )?\*\*/gm;
const LISTED_LINE = /^(?:[-*+] |\d+[.)] |\|)/gm;

/**
 * A sentence that says why a person should look at how this file is read, or null. Once they have chosen a reading,
 * it is doubted only if it leaves out most of the text.
 */
export function doubtAbout(
  { lessons, leftOut }: Pick<LessonFile, 'lessons' | 'leftOut'>,
  isChosen: boolean,
): string | null {
  const read = lessons.reduce((sum, { version }) => sum + (version.match(/\S.*/g)?.length ?? 0), 0);
  const unread = countUnread(leftOut.filter(({ reason }) => reason !== 'in-topic-file'));
  const unknown = leftOut.reduce((sum, each) => sum + unknownIn(each), 0);
  const isMuchUnread = isChosen
    ? unknown > read
    : (unknown >= 3 && unknown * 5 >= read) || (read > 0 && unread >= 20 && unread > read * 2);
  if (isMuchUnread)
    return `Much of this file is in no lesson: ${unread} of its ${countOf(unread + read, 'line')}.`;

  const crowded = isChosen ? undefined : lessons.find(isCrowded);
  return crowded ? `The lesson at line ${crowded.line} holds a long list, and may be several lessons.` : null;
}

function unknownIn({ reason, count }: LeftOut): number {
  if (reason === 'introduction') return Math.max(count - LINES_OF_INTRODUCTION, 0);
  return REASONS[reason].kind === 'unknown' ? count : 0;
}

/** Whether a lesson with no stated fix has so many titles or list items that they are likely to be lessons. */
function isCrowded({ version, fix, format }: Lesson): boolean {
  if (fix !== null || format === 'note' || format === 'ledger') return false;
  return (version.match(TITLED_LINE)?.length ?? 0) >= 8 || (version.match(LISTED_LINE)?.length ?? 0) >= 15;
}
