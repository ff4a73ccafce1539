/** The signs that a file was misread. */
import { countOf } from '../../text/sentences.ts';
import { countUnread, REASONS, type LeftOut, type Reason } from '../left-out.ts';
import type { Lesson, LessonFile } from '../lesson.ts';

/** An introduction of more lines than this may hold lessons. */
const LINES_OF_INTRODUCTION = 8;
const USUAL: readonly Reason[] = ['introduction', 'instructions', 'template', 'course-plan'];
const TITLED_LINE = /^(?:[-*+] |\d+[.)] )?\*\*/gm;
const TITLED_ITEM = /^(?:[-*+]|\d+[.)]) \*\*[^*:：]{30}/gm;
const LISTED_LINE = /^(?:[-*+] |\d+[.)] |\|)/gm;

/**
 * A sentence that says why a person should look at how this file is read, or null. Once they have chosen a reading or
 * called it right, it is doubted only if it leaves out most of the text.
 */
export function doubtAbout(
  { lessons, leftOut }: Pick<LessonFile, 'lessons' | 'leftOut'>,
  isChosen: boolean,
): string | null {
  const read = lessons.reduce((sum, { version }) => sum + (version.match(/\S.*/g)?.length ?? 0), 0);
  const unread = countUnread(leftOut);
  const unknown = leftOut.reduce((sum, each) => sum + unknownIn(each), 0);
  // A new file holds little but its instructions and a template.
  const setAside = countUnread(leftOut.filter(({ reason }) => !USUAL.includes(reason)));
  const isMuchUnread = isChosen
    ? unknown > read
    : (unknown >= 3 && unknown * 5 >= read) || (setAside >= 5 && setAside > read);
  if (isMuchUnread)
    return `Much of this file is in no lesson: ${unread} of its ${countOf(unread + read, 'line')}.`;

  if (isChosen) return null;

  const crowded = lessons.find(isCrowded);
  if (crowded) return `The lesson at line ${crowded.line} holds a long list, and may be several lessons.`;
  const headed = lessons.filter(({ heading }) => heading !== null);
  const [bullet, ...others] = lessons.filter(
    ({ heading, date, fix, version }) =>
      heading === null && date === null && fix === null && !/^\S+ \*\*.{30}/.test(version),
  );
  if (!bullet || others.length < 4 || headed.length < 10) return null;
  return `${headed.length} of its lessons have a heading, but ${others.length + 1} are plain bullets, from line ${bullet.line}. Those may be details of a lesson.`;
}

function unknownIn({ reason, count }: LeftOut): number {
  if (reason === 'introduction') return Math.max(count - LINES_OF_INTRODUCTION, 0);
  return REASONS[reason].kind === 'unknown' ? count : 0;
}

/** Whether a lesson has so many titles or list items that they are likely to be lessons. A fix may have many steps. */
function isCrowded({ version, fix, format }: Lesson): boolean {
  if (format === 'note' || format === 'ledger') return false;
  const count = (lines: RegExp): number => version.match(lines)?.length ?? 0;
  return fix === null ? count(TITLED_LINE) >= 8 || count(LISTED_LINE) >= 15 : count(TITLED_ITEM) >= 8;
}
