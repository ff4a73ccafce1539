/** Holds an action against the guards of some lessons. It only ever refuses or warns. */
import { foldPath, isWithin } from '../files/paths.ts';
import { roleOf } from '../lessons/catalog/lesson-files.ts';
import type { Problem } from '../refusal.ts';
import { redact } from '../text/secrets.ts';
import type { VaultAccess } from '../vault/access.ts';
import { commandForms, type Action } from './action.ts';
import {
  guardRecords,
  MATCH_MILLISECONDS,
  orphanedExamplesFault,
  readGuard,
  testGuard,
  type Guard,
  type GuardedLesson,
} from './guard.ts';
import { onlyTalksToLedger } from './shell-words.ts';

export interface Verdict<Source extends GuardedLesson = GuardedLesson> {
  blocks: Source[];
  warnings: Source[];
  /** Guards that are off, and files that may hide some. The action goes on, but these must be shown. */
  problems: Problem[];
}

/** However many patterns backtrack, the answer comes within a second of `started`. */
const TOTAL_MILLISECONDS = 700;
const HURRIED_MILLISECONDS = 10;

export async function judge<Source extends GuardedLesson>(
  vault: VaultAccess,
  action: Action,
  lessons: readonly Source[],
  started = Date.now(),
): Promise<Verdict<Source>> {
  const [blocks, warnings] = [new Set<Source>(), new Set<Source>()];
  const problems: Problem[] = [];
  for (const lesson of lessons) {
    const report = (fault: string | false | null): void => {
      const { file, line, title } = lesson;
      if (fault) problems.push({ file, line, message: redact(`The guard of "${title}" is off. ${fault}`) });
    };
    report(orphanedExamplesFault(lesson));
    for (const guard of guardRecords(lesson).map(readGuard)) {
      const left = TOTAL_MILLISECONDS - (Date.now() - started);
      const outcome =
        left > 0
          ? await tryGuard(vault, guard, subjectsFor(vault, guard, lesson, action), left)
          : 'Other patterns used up the time.';
      if (outcome === true) (guard?.action === 'block' ? blocks : warnings).add(lesson);
      else report(outcome);
    }
  }
  return { blocks: [...blocks], warnings: [...warnings], problems };
}

/** Whether it fires, or why it cannot. */
async function tryGuard(
  vault: VaultAccess,
  guard: Guard | null,
  subjects: string[],
  left: number,
): Promise<boolean | string> {
  const milliseconds = left > TOTAL_MILLISECONDS / 2 ? MATCH_MILLISECONDS : HURRIED_MILLISECONDS;
  const { fault } = await testGuard(vault, guard, milliseconds);
  if (fault !== null || !guard || subjects.length === 0) return fault ?? false;
  const matches = await vault.match(guard.pattern, subjects, milliseconds);
  return matches?.includes(true) ?? 'Its pattern took too long on this action.';
}

function subjectsFor(
  { settings }: VaultAccess,
  guard: Guard | null,
  { workflow }: GuardedLesson,
  { places, command, writes }: Action,
): string[] {
  if (guard?.on === 'command')
    return command === null || onlyTalksToLedger(command) ? [] : commandForms(command);
  const reaches = (path: string | null): boolean =>
    path !== null && isWithin(foldPath(path), foldPath(workflow));
  const own = writes.filter(({ path }) => places.some(reaches) || reaches(path));
  if (guard?.on === 'path') return own.flatMap(({ path }) => path ?? []);
  // A lesson file has to be able to quote what it forbids.
  const quotes = (path: string | null): boolean =>
    !['instructions', null].includes(roleOf(settings, path ?? ''));
  return own.flatMap(({ path, content }) => (content === null || quotes(path) ? [] : content));
}
