import { formatOf } from '../../lessons/formats/index.ts';
import type { Lesson } from '../../lessons/lesson.ts';
import { daysBetween } from '../../text/dates.ts';
import { eachLesson, type ReviewCheck } from './item.ts';

const RECENT_DAYS = 30;

export const drafts: ReviewCheck = ({ catalog }) =>
  catalog.lessons
    .filter(({ status }) => status === 'draft')
    .map((draft) => ({
      kind: 'draft',
      lessons: [draft],
      reason: 'A draft is waiting. No agent is shown it until it is finished.',
    }));

/** A promoted rule was worded by its reviewer, so it needs no second look. */
export function isUnconfirmed({ format, date, confirmed, sources }: Lesson): boolean {
  return (
    formatOf({ format }).reviewed.includes('confirmed') &&
    date !== null &&
    confirmed === null &&
    sources.length === 0
  );
}

export const unconfirmed = eachLesson('unconfirmed', (lesson, { today }) =>
  isUnconfirmed(lesson) && daysBetween(lesson.date ?? today, today) <= RECENT_DAYS
    ? { reason: 'No person has confirmed this entry, and agents misdiagnose. Check its cause.' }
    : null,
);
