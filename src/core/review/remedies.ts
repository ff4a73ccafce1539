/** The changes that only the review queue makes: dismissing an item, and redacting a secret. */
import { updateIncident } from '../fleet/incidents.ts';
import { entryEdit } from '../lessons/changes/checked-change.ts';
import { redactSecrets } from '../lessons/changes/redact.ts';
import { addHistory } from '../lessons/entries/edit-entry.ts';
import { STORY_KEYS } from '../lessons/fields.ts';
import { asWritten } from '../lessons/masking.ts';
import { Refusal } from '../refusal.ts';
import { shortHash } from '../text/hash.ts';
import { plainSpelling } from '../text/sentences.ts';
import type { VaultAccess } from '../vault/access.ts';
import { applyEdits } from '../vault/edits.ts';
import type { ReviewItem } from './checks/item.ts';

/**
 * What a dismissal stores: a hash of the lessons' wording. The item comes back when that changes, but not
 * when a lesson moves.
 */
function dismissalOf({ kind, lessons, state = '' }: ReviewItem): string {
  const said = lessons
    .map(asWritten)
    .map((lesson) =>
      plainSpelling([lesson.title, lesson.text, ...STORY_KEYS.map((key) => lesson[key])].join('|')),
    );
  return `${kind} ${shortHash([state, ...said.sort()].join('\n'))}`;
}

export function isDismissed(item: ReviewItem): boolean {
  if (item.incident) return item.incident.dismissed === dismissalOf(item);
  const records = item.lessons.flatMap(({ fields }) => fields.filter(({ key }) => key === 'dismissed'));
  const dismissal = records.length > 0 ? dismissalOf(item) : null;
  return records.some(({ value }) => plainSpelling(value).toLowerCase() === dismissal);
}

/** Records the dismissal in the item's incident, or else in its first lesson. */
export async function dismissItem(vault: VaultAccess, item: ReviewItem): Promise<void> {
  if (item.incident)
    return void (await updateIncident(vault, item.incident.id, { dismissed: dismissalOf(item) }));
  const [lesson] = item.lessons;
  if (!lesson)
    throw new Refusal('This is in no lesson that could keep a dismissal. Change the file instead.');
  await applyEdits(vault, [entryEdit(vault.settings, lesson, [addHistory('dismissed', dismissalOf(item))])]);
}

/** Replaces the secrets in the item's lesson, or for one outside any lesson, in its whole file. */
export async function redactItem(vault: VaultAccess, { lessons, place }: ReviewItem): Promise<void> {
  if (place) await redactSecrets(vault, place.file, lessons[0]);
}
