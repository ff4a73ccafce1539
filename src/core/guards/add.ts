import { entryEdit, lessonAfter } from '../lessons/changes/checked-change.ts';
import { refuseUnchecked, unconfirmSteps } from '../lessons/changes/revise.ts';
import type { Lesson } from '../lessons/lesson.ts';
import { Refusal } from '../refusal.ts';
import type { VaultAccess } from '../vault/access.ts';
import { applyEdits } from '../vault/edits.ts';
import { guardRecord, guardRecords, readGuard, type Guard } from './guard.ts';
import { createMatcher } from './match.ts';
import { lostFolderFault } from './renames.ts';
import { checkGuardChange, guardStep } from './save.ts';

/**
 * Adds a guard from the command line, unless the lesson has it already. A guard counts as the answer to a repeat, so
 * the lesson goes back to the queue for a person to see it.
 */
export async function addGuard(
  vault: VaultAccess,
  lesson: Lesson,
  guard: Guard,
): Promise<{ guarded: Lesson; isNew: boolean }> {
  refuseUnchecked(vault, lesson);
  if ([...guard.stops, ...guard.allows].some((example) => example.trim() === ''))
    throw new Refusal('An example is empty. Give a command, a path or some text.', 'stops');
  await checkGuardChange(vault, lesson, { guard }, '');
  const fault = await lostFolderFault(vault.files, createMatcher(vault), guard, lesson);
  if (fault) throw new Refusal(fault, 'pattern');

  const meaning = (record: string): string => JSON.stringify(readGuard(record));
  if (
    guardRecords(lesson)
      .map(meaning)
      .includes(meaning(guardRecord(guard)))
  )
    return { guarded: lesson, isNew: false };
  const steps = [guardStep({ guard }), ...unconfirmSteps(vault, lesson)];
  const changes = await applyEdits(vault, [entryEdit(vault.settings, lesson, steps)]);
  return { guarded: lessonAfter(vault.settings, changes, lesson), isNew: true };
}
