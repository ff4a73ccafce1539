/** Checks an action from the index. The lesson reader is loaded only for files that the index does not know. */
import type { holdsOnlyLessons } from '../lessons/catalog/only-lessons.ts';
import type { VaultAccess } from '../vault/access.ts';
import type { Action } from './action.ts';
import type { withSettledIds } from './check.ts';
import { judgeAccess, lessonFilesFor } from './files.ts';
import { judgeAction, type GuardedLesson, type GuardSheet, type Verdict } from './judge.ts';
import { createMatcher } from './match.ts';
import type { CitedLesson } from './message.ts';
import type { readGuardSheet } from './sheet.ts';

export interface GuardReader {
  holdsOnlyLessons: typeof holdsOnlyLessons;
  readGuardSheet: typeof readGuardSheet;
  withSettledIds: typeof withSettledIds;
}

export async function checkIndexed(
  vault: VaultAccess,
  reader: () => Promise<GuardReader>,
  action: Action,
): Promise<Verdict<CitedLesson>> {
  const { above, below } = await lessonFilesFor(vault, [action]);
  const match = createMatcher(vault);
  const sheets: GuardSheet[] = [];
  // `git add .` covers every workflow. With a sheet for each file, one edit does not have them all read again.
  for (const paths of [above, ...below.map((path) => [path])].filter(({ length }) => length > 0)) {
    const read = async (): Promise<GuardSheet> => (await reader()).readGuardSheet(vault, paths, match);
    sheets.push(await (vault.remember?.('guards', paths, read, isLasting) ?? read()));
  }
  const access = judgeAccess(vault, async (...note) => (await reader()).holdsOnlyLessons(...note));
  const verdict = await judgeAction(access, joined(sheets), action);
  const [blocks, warnings] = [distinct(verdict.blocks), distinct(verdict.warnings)];
  return [...blocks, ...warnings].some(({ isIdInDoubt }) => isIdInDoubt)
    ? { ...verdict, ...(await (await reader()).withSettledIds(vault, { blocks, warnings })) }
    : { ...verdict, blocks, warnings };
}

/** A file that could not be read, or a pattern that ran out of time, may do better the next time. */
function isLasting({ timedOut, mayHideGuards }: GuardSheet): boolean {
  return !timedOut && !mayHideGuards;
}

function joined(sheets: readonly GuardSheet[]): GuardSheet {
  return {
    lessons: sheets.flatMap(({ lessons }) => lessons),
    inConflictCopies: sheets.flatMap(({ inConflictCopies }) => inConflictCopies),
    problems: sheets.flatMap(({ problems }) => problems),
    mayHideGuards: sheets.some(({ mayHideGuards }) => mayHideGuards),
    timedOut: sheets.some(({ timedOut }) => timedOut),
  };
}

/** A file that is linked into several workflows is on the sheet of each. */
function distinct(lessons: readonly GuardedLesson[]): GuardedLesson[] {
  return [...new Map(lessons.map((lesson) => [`${lesson.line} ${lesson.file}`, lesson])).values()];
}
