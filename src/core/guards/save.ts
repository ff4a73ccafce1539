import { entryEdit, lessonAfter, type Step } from '../lessons/changes/checked-change.ts';
import { storeNotSecret } from '../lessons/changes/not-secret.ts';
import { addHistory, removePassage } from '../lessons/entries/edit-entry.ts';
import type { Lesson } from '../lessons/lesson.ts';
import { notSecretOf } from '../lessons/masking.ts';
import { Refusal } from '../refusal.ts';
import { findCredentials, fingerprintOf, refuseSecrets, type NotSecret } from '../text/secrets.ts';
import type { VaultAccess } from '../vault/access.ts';
import { applyEdits } from '../vault/edits.ts';
import { guardRecord, testGuard, type Guard } from './guard.ts';

/** Removes the guard whose text is `replaces`, if given, and adds `guard`, if given. It must pass its own examples. */
export async function saveGuard(
  vault: VaultAccess,
  lesson: Lesson,
  guard: Guard | null,
  replaces?: string,
  notSecret: NotSecret = '',
): Promise<Lesson> {
  if (lesson.status !== 'active')
    throw new Refusal(`"${lesson.title}" is not active, so it cannot guard anything.`);
  const remove: Step = ({ file: { outline }, entry }) => {
    const field = entry.fields.find(({ key, value }) => key === 'guard' && value === replaces);
    return field ? removePassage(outline, entry, field) : outline.text;
  };
  const steps = [remove];
  if (guard) {
    if ([guard.pattern, ...guard.stops, ...guard.allows].some((text) => /[\r\n]/.test(text))) {
      throw new Refusal('A pattern or an example cannot hold a line break.', 'pattern');
    }
    const record = guardRecord(guard);
    const old = findCredentials(replaces ?? '').map(fingerprintOf);
    refuseSecrets(record, 'The guard', 'stops', [notSecret, notSecretOf(lesson), ...old].join(' '));
    const { fault } = await testGuard(vault, guard);
    if (fault) throw new Refusal(fault, 'pattern');
    steps.push(addHistory('guard', record), storeNotSecret(notSecret));
  }
  return lessonAfter(
    vault.settings,
    await applyEdits(vault, [entryEdit(vault.settings, lesson, steps)]),
    lesson,
  );
}
