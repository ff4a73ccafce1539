/** What an agent is told when a guard fires. */
import { adviceOf, forbidsFix, type Lesson } from '../lessons/lesson.ts';
import { oneLine, shorten } from '../text/sentences.ts';

/** As much of a lesson as a message needs. */
export type CitedLesson = Pick<
  Lesson,
  'id' | 'title' | 'fix' | 'text' | 'forbiddenBy' | 'cause' | 'wentWrong' | 'file' | 'line'
>;

type Opening = 'Blocked by' | 'Warning from';

const MESSAGE = { shortest: 350, longest: 1200 };
const ADVICE_SHARE = 0.4;
export const LONGEST_ADVICE = MESSAGE.longest * ADVICE_SHARE;
const ROOM_FOR_COUNT = 20;

/** Names the lesson, then what to do instead, then why. The most useful part is first, in case the end is cut off. */
export function guardMessage(opening: Opening, lesson: CitedLesson, length = MESSAGE.longest): string {
  const part = (text: string, share: number): string => shorten(oneLine(text), Math.floor(length * share));
  const why = lesson.cause ?? lesson.wentWrong;
  const statesBan = (lesson.forbiddenBy !== null && lesson.fix === null) || forbidsFix(lesson);
  const parts = [
    `${opening} lesson ${lesson.id}, "${part(lesson.title, 0.2)}".`,
    `${statesBan ? '' : 'Instead: '}${part(adviceOf(lesson), ADVICE_SHARE)}`,
    ...(why ? [`Why: ${part(why, 0.25)}`] : []),
    `See ${lesson.file}:${lesson.line}`,
  ];
  return shorten(parts.join('\n'), length);
}

/** A message for as many lessons as fit in `cap` characters, and a count of the rest. */
export function guardMessages(opening: Opening, lessons: readonly CitedLesson[], cap: number): string {
  const room = cap - ROOM_FOR_COUNT;
  const shown = lessons.slice(0, Math.max(1, Math.floor(room / MESSAGE.shortest)));
  const share = Math.min(MESSAGE.longest, Math.floor(room / shown.length) - 2);
  const more = lessons.length - shown.length;
  return [
    ...shown.map((lesson) => guardMessage(opening, lesson, share)),
    ...(more > 0 ? [`And ${more} more.`] : []),
  ].join('\n\n');
}

/** The ids of the lessons for which a message had room. */
export function idsCitedIn(message: string, lessons: readonly CitedLesson[]): string[] {
  return lessons.map(({ id }) => id).filter((id) => message.includes(` lesson ${id}, "`));
}
