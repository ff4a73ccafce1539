import { wasRevised } from '../../lessons/changes/revise.ts';
import { formatOf } from '../../lessons/formats/index.ts';
import type { Lesson } from '../../lessons/lesson.ts';
import { addTo } from '../../maps.ts';
import { daysBetween } from '../../text/dates.ts';
import { isDismissed } from './dismissal.ts';
import { oldestFirst, type ReviewCheck, type ReviewItem } from './item.ts';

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

/**
 * An entry stays until a person decides on it, since nothing in a file tells an agent's entry from a person's. A
 * recent one is an item of its own. A workflow's older ones share an item, so that an old ledger cannot flood the queue.
 */
export const unconfirmed: ReviewCheck = async ({ vault, active, today }) => {
  const recent = active.filter(wasRevised).map(revisedItem);
  const older = new Map<string, Lesson[]>();
  for (const lesson of active.filter((each) => isUnconfirmed(each) && !wasRevised(each))) {
    const item = unconfirmedItem([lesson]);
    if (daysBetween(lesson.date ?? today, today) <= RECENT_DAYS) recent.push(item);
    else if (!isDismissed(item)) addTo(older, lesson.workflow, lesson);
    await vault.yieldToUi();
  }
  return [...recent, ...[...older.values()].map((lessons) => unconfirmedItem(oldestFirst(lessons)))];
};

/** In any format and at any age. If it is dismissed, it comes back with the next change. */
function revisedItem(lesson: Lesson): ReviewItem {
  const changes = lesson.fields.filter(({ key }) => key === 'earlier' || key === 'guard');
  return {
    kind: 'unconfirmed',
    lessons: [lesson],
    reason: 'It was changed from the command line, perhaps by an agent. Check its words and its guards.',
    state: changes.map(({ value }) => value).join('\n'),
  };
}

function unconfirmedItem(lessons: Lesson[]): ReviewItem {
  const reason =
    lessons.length === 1
      ? 'No person has confirmed this entry, and agents misdiagnose. Check its cause.'
      : `No person has confirmed ${lessons.length} entries in ${lessons[0]?.workflow || 'the vault root'} that are over ${RECENT_DAYS} days old. Check their causes.`;
  return { kind: 'unconfirmed', lessons, reason };
}
