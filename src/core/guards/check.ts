/** Checks an action against the guards of the workflows that it touches. A guard can block or warn, never approve. */
import { conflictLine, originalOfConflictCopy } from '../files/conflicts.ts';
import { foldPath, isWithin } from '../files/paths.ts';
import { readLessons } from '../lessons/catalog/both-sides.ts';
import { loadAlone, loadPaths, withVaultIds } from '../lessons/catalog/catalog.ts';
import { lessonFilesAbove } from '../lessons/catalog/files-above.ts';
import { roleOf } from '../lessons/catalog/lesson-files.ts';
import { workflowsOf } from '../lessons/catalog/linked-files.ts';
import { isMergedInCircle } from '../lessons/changes/merge-history.ts';
import type { Lesson } from '../lessons/lesson.ts';
import { scan } from '../markdown/scan.ts';
import type { Problem } from '../refusal.ts';
import { filterLessons } from '../search/search.ts';
import type { VaultAccess } from '../vault/access.ts';
import {
  guardRecords,
  MATCH_MILLISECONDS,
  orphanedExamplesFault,
  readGuard,
  testGuard,
  type Guard,
} from './guard.ts';
import { onlyTalksToLedger } from './shell-words.ts';

/** What an agent is about to do, in vault paths. */
export interface Action {
  /** The working folder, and whatever the command names. */
  places: string[];
  command: string | null;
  /** A path outside the vault is null. */
  writes: { path: string | null; content: string | null }[];
  /** Blocks on a DO NOT entry with one of these tags. Hooks pass none. */
  tags: string[];
}

export interface Verdict {
  blocks: Lesson[];
  warnings: Lesson[];
  /** Guards that are off, and problems in the lesson files that may hold guards. None of them stops the action. */
  problems: Problem[];
  /** Whether a guard is off, or may be hidden in a file that is unreadable or damaged. */
  mayMissGuards: boolean;
}

/** The time for all the patterns together, however many of them backtrack. Reading the lessons does not count. */
const TOTAL_MILLISECONDS = 700;
/** The time for one pattern once half of the total is spent. */
const HURRIED_MILLISECONDS = 10;
/** After this time, `warningsFor` starts on no further action. */
const PAST_ACTIONS_MILLISECONDS = 200;

export async function checkAction(vault: VaultAccess, action: Action): Promise<Verdict> {
  const catalog = await loadAlone(vault, await filesTouchedBy(vault, [action]));
  const active = catalog.lessons.filter(
    (each) => (each.status === 'active' || isMergedInCircle(catalog, each)) && reaches(each, action),
  );
  const tagged = action.tags
    .flatMap((tag) => filterLessons(active, { tag }))
    .filter(({ section }) => section === 'do-not');
  const { blocks, warnings, problems } = await applyGuards(vault, action, active);
  const files = await fileProblems(vault, action, catalog.problems);
  // Settling the ids can mean a look at every lesson file, so it waits until there is a lesson to name.
  const fired = [...tagged, ...blocks, ...warnings];
  const { lessons } = fired.length > 0 ? await withVaultIds(vault, catalog) : catalog;
  const named = (lesson: Lesson): Lesson =>
    lessons.find(({ file, entryId }) => file === lesson.file && entryId === lesson.entryId) ?? lesson;
  return {
    blocks: [...new Set([...tagged, ...blocks])].map(named),
    warnings: warnings.map(named),
    problems: [...files.problems, ...problems],
    mayMissGuards: files.mayMissGuards || problems.length > 0,
  };
}

/** Picks out the problems of the files that matter to this check, and tells whether one of them may hide a guard. */
async function fileProblems(
  vault: VaultAccess,
  action: Action,
  all: readonly Problem[],
): Promise<Pick<Verdict, 'problems' | 'mayMissGuards'>> {
  const relevant = new Set<string>();
  let mayMissGuards = false;
  for (const file of new Set(all.map((problem) => problem.file))) {
    const text = await vault.files.read(file).catch(() => null);
    const isUnusable = text === null || conflictLine(text) !== null;
    if (!isUnusable && action.tags.length === 0 && !/guard|stops\**:/i.test(text)) continue;
    relevant.add(file);
    mayMissGuards ||=
      isUnusable || Boolean(scan(text).unclosed) || (await conflictCopyMatches(vault, action, file, text));
  }
  return { problems: all.filter(({ file }) => relevant.has(file)), mayMissGuards };
}

/**
 * The guards in a sync tool's conflict copy are not enforced, so the user must hear of it when one would have
 * fired.
 */
async function conflictCopyMatches(
  vault: VaultAccess,
  action: Action,
  file: string,
  text: string,
): Promise<boolean> {
  const original = originalOfConflictCopy(file);
  if (original === null) return false;
  const { blocks, warnings } = await applyGuards(
    vault,
    action,
    readLessons(vault.settings, original, text).lessons,
  );
  return blocks.length + warnings.length > 0;
}

/** The lessons that warn of any of these actions. Each lesson file is parsed only once. */
export async function warningsFor(vault: VaultAccess, actions: readonly Action[]): Promise<Lesson[]> {
  const { lessons } = await loadPaths(vault, await filesTouchedBy(vault, actions));
  const guarded = filterLessons(lessons, { status: 'active' }).filter(
    (each) => guardRecords(each).length > 0,
  );
  const warnings: Lesson[] = [];
  const started = Date.now();
  for (const action of actions) {
    if (Date.now() - started > PAST_ACTIONS_MILLISECONDS) break;
    const inReach = guarded.filter((lesson) => reaches(lesson, action));
    warnings.push(...(await applyGuards(vault, action, inReach)).warnings);
  }
  return [...new Set(warnings)];
}

/** The lesson files that apply to the actions. Work outside the vault has none, not even the vault's top ledger. */
async function filesTouchedBy(vault: VaultAccess, actions: readonly Action[]): Promise<string[]> {
  const paths = actions.flatMap(pathsOf);
  return paths.length > 0 ? lessonFilesAbove(vault, paths) : [];
}

function pathsOf({ places, writes }: Action): string[] {
  return [...places, ...writes.flatMap(({ path }) => path ?? [])];
}

/** A file in a side folder, such as `tasks/`, may hold lessons that apply to that folder alone. */
function reaches(lesson: Lesson, action: Action): boolean {
  return pathsOf(action).some((path) =>
    workflowsOf(lesson).some((workflow) => isWithin(foldPath(path), foldPath(workflow))),
  );
}

async function applyGuards(
  vault: VaultAccess,
  action: Action,
  lessons: readonly Lesson[],
): Promise<Omit<Verdict, 'mayMissGuards'>> {
  const [blocks, warnings] = [new Set<Lesson>(), new Set<Lesson>()];
  const problems: Problem[] = [];
  let left = TOTAL_MILLISECONDS;
  for (const lesson of lessons) {
    const report = (fault: string | false | null): void => {
      const { file, line, title } = lesson;
      if (fault) problems.push({ file, line, message: `The guard of "${title}" is off. ${fault}` });
    };
    report(orphanedExamplesFault(lesson));
    for (const guard of guardRecords(lesson).map(readGuard)) {
      const started = Date.now();
      const result =
        left > 0
          ? await tryGuard(vault, guard, textsToMatch(vault, guard, lesson, action), left)
          : 'Other patterns used up the time.';
      left -= Date.now() - started;
      if (result === true) (guard?.action === 'block' ? blocks : warnings).add(lesson);
      else report(result);
    }
  }
  return { blocks: [...blocks], warnings: [...warnings], problems };
}

/** Whether the guard matches one of the texts, or else the reason why it is off. */
async function tryGuard(
  vault: VaultAccess,
  guard: Guard | null,
  texts: string[],
  millisecondsLeft: number,
): Promise<boolean | string> {
  const milliseconds = millisecondsLeft > TOTAL_MILLISECONDS / 2 ? MATCH_MILLISECONDS : HURRIED_MILLISECONDS;
  const { fault } = await testGuard(vault, guard, milliseconds);
  if (fault !== null || !guard || texts.length === 0) return fault ?? false;
  const matches = await vault.match(guard.pattern, texts, milliseconds);
  return matches?.includes(true) ?? 'Its pattern took too long on this action.';
}

/** The parts of an action that a guard looks at: the command, the paths written to, or the text written. */
function textsToMatch(
  { settings }: VaultAccess,
  guard: Guard | null,
  lesson: Lesson,
  { places, command, writes }: Action,
): string[] {
  if (guard?.on === 'command') {
    if (command === null || onlyTalksToLedger(command)) return [];
    // A command that backslashes wrap over several lines is also tried as one line.
    return [...new Set([command, command.replace(/ ?\\\r?\n[ \t]*/g, ' ')])];
  }
  const isInWorkflow = (path: string | null): boolean =>
    path !== null && workflowsOf(lesson).some((workflow) => isWithin(foldPath(path), foldPath(workflow)));
  const own = writes.filter(({ path }) => places.some(isInWorkflow) || isInWorkflow(path));
  if (guard?.on === 'path') return own.flatMap(({ path }) => path ?? []);
  // A lesson file has to be able to quote the text that it forbids.
  const isLessonFile = (path: string | null): boolean =>
    !['instructions', null].includes(roleOf(settings, path ?? ''));
  return own.flatMap(({ path, content }) => (content === null || isLessonFile(path) ? [] : content));
}
