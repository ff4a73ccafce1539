import { STORY_KEYS } from '../../lessons/fields.ts';
import { asWritten } from '../../lessons/masking.ts';
import { shortHash } from '../../text/hash.ts';
import { plainSpelling } from '../../text/sentences.ts';
import type { ReviewItem } from './item.ts';

type Dismissible = Omit<ReviewItem, 'reason'>;

/**
 * What a dismissal stores: a hash of the lessons' wording. The item comes back when that changes, but not
 * when a lesson moves.
 */
export function dismissalOf({ kind, lessons, state = '' }: Dismissible): string {
  const said = lessons
    .map(asWritten)
    .map((lesson) =>
      plainSpelling([lesson.title, lesson.text, ...STORY_KEYS.map((key) => lesson[key])].join('|')),
    );
  return `${kind} ${shortHash([state, ...said.sort()].join('\n'))}`;
}

export function isDismissed(item: Dismissible): boolean {
  if (item.incident) return item.incident.dismissed === dismissalOf(item);
  const records = item.lessons.flatMap(({ fields }) => fields.filter(({ key }) => key === 'dismissed'));
  const dismissal = records.length > 0 ? dismissalOf(item) : null;
  return records.some(({ value }) => plainSpelling(value).toLowerCase() === dismissal);
}
