import { entryEdit, lessonAfter, type Step } from '../lessons/changes/checked-change.ts';
import { storeNotSecret } from '../lessons/changes/not-secret.ts';
import { addHistory, removePassage, replacePassage } from '../lessons/entries/edit-entry.ts';
import { isBriefed } from '../lessons/formats/index.ts';
import type { Lesson } from '../lessons/lesson.ts';
import { notSecretOf } from '../lessons/masking.ts';
import { Refusal } from '../refusal.ts';
import { findCredentials, fingerprintOf, refuseSecrets, type NotSecret } from '../text/secrets.ts';
import type { VaultAccess } from '../vault/access.ts';
import { applyEdits } from '../vault/edits.ts';
import { testGuard } from './examples.ts';
import { guardRecord, guardRecords, type Guard } from './guard.ts';

/** Adds `guard`, or puts it in the place of the one of `guardRecords` that it `replaces`. Null removes that one. */
export interface GuardChange {
  guard: Guard | null;
  replaces?: string;
}

/** Makes all the changes in one write, or none of them. */
export async function saveGuards(
  vault: VaultAccess,
  lesson: Lesson,
  changes: readonly GuardChange[],
  notSecret: NotSecret = '',
): Promise<Lesson> {
  for (const change of changes) await checkGuardChange(vault, lesson, change, notSecret);
  const steps = changes.map(guardStep);
  if (changes.some(({ guard }) => guard)) steps.push(storeNotSecret(notSecret));
  return lessonAfter(
    vault.settings,
    await applyEdits(vault, [entryEdit(vault.settings, lesson, steps)]),
    lesson,
  );
}

/** Refuses a change that cannot be saved, such as a guard that fails its own examples. */
export async function checkGuardChange(
  vault: VaultAccess,
  lesson: Lesson,
  { guard, replaces }: GuardChange,
  notSecret: NotSecret,
): Promise<void> {
  if (lesson.status !== 'active')
    throw new Refusal(`"${lesson.title}" is not active, so it cannot guard anything.`);
  if (!isBriefed(lesson))
    throw new Refusal(
      `"${lesson.title}" is a skill, which hooks do not read. Add the guard to one of its sources.`,
    );
  if (replaces !== undefined && !guardRecords(lesson).includes(replaces))
    throw new Refusal(`"${lesson.title}" no longer has that guard. Look at it again, then retry.`);
  if (!guard) return;
  if ([guard.pattern, ...guard.stops, ...guard.allows].some((text) => /[\r\n]/.test(text)))
    throw new Refusal('A pattern or an example cannot hold a line break.', 'pattern');
  const old = findCredentials(replaces ?? '').map(fingerprintOf);
  refuseSecrets(guardRecord(guard), 'The guard', 'stops', [notSecret, notSecretOf(lesson), ...old].join(' '));
  const { fault } = await testGuard(vault, guard, lesson.workflow);
  if (fault) throw new Refusal(fault, 'pattern');
}

export function guardStep({ guard, replaces }: GuardChange): Step {
  return (located) => {
    const { file, entry } = located;
    const field = entry.fields.find(({ key, value }) => key === 'guard' && value === replaces);
    if (!field) return guard ? addHistory('guard', guardRecord(guard))(located) : file.outline.text;
    return guard
      ? replacePassage(file.outline, entry, field, guardRecord(guard))
      : removePassage(file.outline, entry, field);
  };
}
