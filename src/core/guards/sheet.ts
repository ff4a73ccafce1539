/** Reads lesson files into a guard sheet. It depends on their text and the settings alone, so it can be stored. */
import { conflictLine } from '../files/conflicts.ts';
import { originalOfConflictCopy } from '../files/copy-names.ts';
import { readLessons } from '../lessons/catalog/both-sides.ts';
import { loadAlone, type Catalog } from '../lessons/catalog/catalog.ts';
import { workflowsOf } from '../lessons/catalog/linked-files.ts';
import { idsInDoubt } from '../lessons/catalog/unique-ids.ts';
import { isMergedInCircle } from '../lessons/changes/merge-history.ts';
import { abridge } from '../lessons/entries/abridge.ts';
import type { Lesson } from '../lessons/lesson.ts';
import { scan } from '../markdown/scan.ts';
import { oneLine } from '../text/sentences.ts';
import type { VaultAccess } from '../vault/access.ts';
import { testGuard } from './examples.ts';
import { guardRecords, orphanedExamplesFault, readGuard } from './guard.ts';
import { USED_UP, type GuardedLesson, type GuardSheet } from './judge.ts';
import { createMatcher, type TimedMatcher } from './match.ts';
import { LONGEST_ADVICE } from './message.ts';
import { formerFolders } from './renames.ts';

export async function readGuardSheet(
  vault: VaultAccess,
  paths: readonly string[],
  match: TimedMatcher,
): Promise<GuardSheet> {
  return guardSheetOf(vault, await loadAlone(vault, paths), match);
}

/** Lessons that were merged into each other on two machines are all retired, and must go on guarding. */
export function lessonsInForce(catalog: Catalog): Lesson[] {
  return catalog.lessons.filter((lesson) => lesson.status === 'active' || isMergedInCircle(catalog, lesson));
}

export async function guardSheetOf(
  vault: VaultAccess,
  catalog: Catalog,
  match = createMatcher(vault),
): Promise<GuardSheet> {
  const sheet: GuardSheet = {
    lessons: [],
    inConflictCopies: [],
    problems: [],
    mayHideGuards: false,
    timedOut: false,
  };

  const guarded = async (lessons: readonly Lesson[]): Promise<GuardedLesson[]> => {
    const all: GuardedLesson[] = [];
    for (const lesson of lessons) {
      const [records, orphaned] = [guardRecords(lesson), orphanedExamplesFault(lesson)];
      if (records.length === 0 && orphaned === null) continue;
      const own = withoutGuards(lesson);
      if (orphaned !== null) own.faults.push(orphaned);
      for (const guard of records.map(readGuard)) {
        const wasSpent = match.isSpent();
        const { fault, subject, timedOut = false } = await testGuard(vault, guard, lesson.workflow, match);
        sheet.timedOut ||= timedOut;
        if (fault !== null) own.faults.push(timedOut && wasSpent ? USED_UP : fault);
        if (!guard || !subject) continue;
        const { action, pattern } = guard;
        own.guards.push({
          ...subject,
          action,
          pattern,
          formerFolders: await formerFolders(match, guard, lesson),
        });
      }
      all.push(own);
    }
    return all;
  };

  sheet.lessons = await guarded(lessonsInForce(catalog));
  for (const file of new Set(catalog.problems.map((problem) => problem.file))) {
    const text = await vault.files.read(file).catch(() => null);
    const isUnusable = text === null || conflictLine(text) !== null;
    if (!isUnusable && !/guard|stops\**:/i.test(text)) continue;
    for (const problem of catalog.problems) if (problem.file === file) sheet.problems.push(problem);
    sheet.mayHideGuards ||= isUnusable || Boolean(scan(text).unclosed);
    const original = originalOfConflictCopy(file);
    if (original !== null && text !== null)
      sheet.inConflictCopies.push(...(await guarded(readLessons(vault.settings, original, text).lessons)));
  }
  return sheet;
}

function withoutGuards(lesson: Lesson): GuardedLesson {
  const { id, entryId, title, fix, text, forbiddenBy, cause, wentWrong, file, line } = lesson;
  return {
    ...{ id, entryId, title, fix, forbiddenBy, cause, wentWrong, file, line },
    text: text && abridge(oneLine(text), LONGEST_ADVICE),
    isIdInDoubt: idsInDoubt([lesson]).size > 0,
    workflows: workflowsOf(lesson),
    guards: [],
    faults: [],
  };
}
