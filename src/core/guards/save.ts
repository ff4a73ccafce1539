import { entryEdit, lessonAfter, type Step } from '../lessons/changes/checked-change.ts';
import { storeNotSecret } from '../lessons/changes/not-secret.ts';
import { addHistory, removePassage, replacePassage } from '../lessons/entries/edit-entry.ts';
import type { Lesson } from '../lessons/lesson.ts';
import { notSecretOf } from '../lessons/masking.ts';
import { Refusal } from '../refusal.ts';
import { findCredentials, fingerprintOf, refuseSecrets, type NotSecret } from '../text/secrets.ts';
import type { VaultAccess } from '../vault/access.ts';
import { applyEdits } from '../vault/edits.ts';
import { testGuard } from './examples.ts';
import { guardRecord, guardRecords, type Guard } from './guard.ts';

/**
 * Adds `guard`, or puts it in the place of the one of `guardRecords` that it `replaces`. With no `guard`, that one is
 * removed. A guard must pass its own examples.
 */
export async function saveGuard(
  vault: VaultAccess,
  lesson: Lesson,
  guard: Guard | null,
  replaces?: string,
  notSecret: NotSecret = '',
): Promise<Lesson> {
  if (lesson.status !== 'active')
    throw new Refusal(`"${lesson.title}" is not active, so it cannot guard anything.`);
  if (replaces !== undefined && !guardRecords(lesson).includes(replaces))
    throw new Refusal(`"${lesson.title}" no longer has that guard. Look at it again, then retry.`);
  const change: Step = (located) => {
    const { file, entry } = located;
    const field = entry.fields.find(({ key, value }) => key === 'guard' && value === replaces);
    if (!field) return guard ? addHistory('guard', guardRecord(guard))(located) : file.outline.text;
    return guard
      ? replacePassage(file.outline, entry, field, guardRecord(guard))
      : removePassage(file.outline, entry, field);
  };
  const steps = [change];
  if (guard) {
    if ([guard.pattern, ...guard.stops, ...guard.allows].some((text) => /[\r\n]/.test(text))) {
      throw new Refusal('A pattern or an example cannot hold a line break.', 'pattern');
    }
    const record = guardRecord(guard);
    const old = findCredentials(replaces ?? '').map(fingerprintOf);
    refuseSecrets(record, 'The guard', 'stops', [notSecret, notSecretOf(lesson), ...old].join(' '));
    const { fault } = await testGuard(vault, guard, lesson.workflow);
    if (fault) throw new Refusal(fault, 'pattern');
    steps.push(storeNotSecret(notSecret));
  }
  return lessonAfter(
    vault.settings,
    await applyEdits(vault, [entryEdit(vault.settings, lesson, steps)]),
    lesson,
  );
}
