/** What an agent is told when a guard fires. */
import { adviceOf } from '../lessons/lesson.ts';
import { redact } from '../text/secrets.ts';
import { oneLine, shorten } from '../text/sentences.ts';
import type { GuardedLesson } from './guard.ts';

type Verb = 'Blocked by' | 'Warning from';

const MESSAGE = { shortest: 350, longest: 1200 };
const ROOM_FOR_COUNT = 20;

/** Which lesson, what to do instead, and why, in the order in which a cut hurts least. */
export function guardMessage(verb: Verb, lesson: GuardedLesson, length = MESSAGE.longest): string {
  const part = (text: string, share: number): string =>
    shorten(oneLine(redact(text)), Math.floor(length * share));
  const why = lesson.cause ?? lesson.wentWrong;
  const parts = [
    `${verb} lesson ${lesson.id}, "${part(lesson.title, 0.2)}".`,
    `${lesson.forbiddenBy && lesson.fix === null ? '' : 'Instead: '}${part(adviceOf(lesson), 0.4)}`,
    ...(why ? [`Why: ${part(why, 0.25)}`] : []),
    `See ${lesson.file}:${lesson.line}`,
  ];
  return shorten(parts.join('\n'), length);
}

/** As many lessons as can each have a useful share of `cap`, and the number of the rest. */
export function guardMessages(verb: Verb, lessons: readonly GuardedLesson[], cap: number): string {
  const room = cap - ROOM_FOR_COUNT;
  const shown = lessons.slice(0, Math.max(1, Math.floor(room / MESSAGE.shortest)));
  const share = Math.min(MESSAGE.longest, Math.floor(room / shown.length) - 2);
  const more = lessons.length - shown.length;
  return [
    ...shown.map((lesson) => guardMessage(verb, lesson, share)),
    ...(more > 0 ? [`And ${more} more.`] : []),
  ].join('\n\n');
}
