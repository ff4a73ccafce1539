/**
 * Judges an action against a guard sheet. A guard can block or warn, never approve. This runs before every action of
 * an agent, so it loads no lesson reader.
 */
import { getOrCreate } from '../maps.ts';
import type { Problem } from '../refusal.ts';
import type { Files, VaultAccess } from '../vault/access.ts';
import { isInWorkflows, reachesWorkflows, reachOf, type Action, type Reach } from './action.ts';
import type { Subject } from './examples.ts';
import type { Guard } from './guard.ts';
import { createMatcher, matchesAny, matchesCommand, type Matcher } from './match.ts';
import type { CitedLesson } from './message.ts';
import { fromWorkflows, wasWorkflow, type FormerFolder } from './paths.ts';
import { textsOf, type Script, type Step, type View } from './shell/script.ts';

/** A guard that has passed its examples. Its pattern is not masked. */
export type LiveGuard = Subject & Pick<Guard, 'action' | 'pattern'> & { formerFolders: FormerFolder[] };

export interface GuardedLesson extends CitedLesson {
  entryId: string;
  /** A lesson in a file outside the sheet may have the better claim to its id. `loadPaths` settles that. */
  isIdInDoubt: boolean;
  /** Its own first. */
  workflows: string[];
  guards: LiveGuard[];
  /** Why each of its other guards is off. */
  faults: string[];
}

/** All that is needed of some lesson files to judge any action. It is plain JSON. */
export interface GuardSheet {
  lessons: GuardedLesson[];
  /** Those in a sync tool's conflict copy are not enforced, but the user must hear of one that would have fired. */
  inConflictCopies: GuardedLesson[];
  /** Those of the files that may hold guards. */
  problems: Problem[];
  /** Whether a file is so damaged that it may hold a guard which is missing here. */
  mayHideGuards: boolean;
  /** A guard is off because time ran out, so the sheet must not be stored. */
  timedOut: boolean;
}

export interface Verdict<Named = GuardedLesson> {
  blocks: Named[];
  warnings: Named[];
  /** Guards that are off, and problems in the lesson files that may hold guards. None of them stops the action. */
  problems: Problem[];
  /** Whether a guard is off, or may be hidden in a file that is unreadable or damaged. */
  mayMissGuards: boolean;
}

export interface JudgeAccess extends Pick<VaultAccess, 'match'> {
  files: Pick<Files, 'list'>;
  /** Whether a file may quote the text that a content guard forbids. Asked only once such a guard has matched. */
  mayQuote: (path: string, content: string) => boolean | Promise<boolean>;
}

export const USED_UP = 'Other patterns used up the time.';

interface Trial {
  access: JudgeAccess;
  action: Action;
  match: Matcher;
  /** The command's texts, by view and by the workflows that a step must reach. */
  texts: Map<string, string[]>;
  script?: Script;
}

/** Pass one `match` to several calls to bound their time together. */
export async function judgeAction(
  access: JudgeAccess,
  sheet: GuardSheet,
  action: Action,
  match = createMatcher(access),
): Promise<Verdict> {
  const trial: Trial = { access, action, match, texts: new Map(), script: action.shell?.script };
  const reach = reachOf(action);

  const apply = async (lessons: readonly GuardedLesson[]): Promise<Omit<Verdict, 'mayMissGuards'>> => {
    const fired = { block: new Set<GuardedLesson>(), warn: new Set<GuardedLesson>() };
    const problems: Problem[] = [];
    for (const lesson of lessons.filter(({ workflows }) => reachesWorkflows(reach, workflows))) {
      const { file, line, title } = lesson;
      const faults = [...lesson.faults];
      for (const guard of lesson.guards) {
        const wasSpent = match.isSpent();
        const result = await fires(trial, guard, lesson.workflows);
        if (result) fired[guard.action].add(lesson);
        if (result === null) faults.push(wasSpent ? USED_UP : 'Its pattern took too long on this action.');
      }
      for (const fault of faults)
        problems.push({ file, line, message: `The guard of "${title}" is off. ${fault}` });
    }
    return { blocks: [...fired.block], warnings: [...fired.warn], problems };
  };

  const { blocks, warnings, problems } = await apply(sheet.lessons);
  const missed = await apply(sheet.inConflictCopies);
  return {
    blocks,
    warnings,
    problems: [...sheet.problems, ...problems],
    mayMissGuards: sheet.mayHideGuards || problems.length + missed.blocks.length + missed.warnings.length > 0,
  };
}

/** Null if the pattern is too slow to tell. */
function fires(trial: Trial, guard: LiveGuard, workflows: readonly string[]): Promise<boolean | null> {
  const { places, writes } = trial.action;
  const isOwn = (path: string | null): boolean => path !== null && isInWorkflows(path, workflows);
  if (guard.on === 'command') return firesOnCommand(trial, guard, places.some(isOwn) ? null : workflows);
  const own = writes.filter(({ path, places: more = [] }) => [path, ...places, ...more].some(isOwn));
  if (guard.on === 'content') return firesOnContent(trial, guard, own);
  return firesOnPath(
    trial,
    guard,
    own.flatMap(({ path }) => path ?? []),
    workflows,
  );
}

/** Given `workflows`, it looks only at those steps of the command that reach one of them. */
async function firesOnCommand(
  trial: Trial,
  { pattern, view }: LiveGuard & { on: 'command' },
  workflows: readonly string[] | null,
): Promise<boolean | null> {
  const { command, shell } = trial.action;
  if (command === null) return false;
  const script = (trial.script ??= (await import('./shell/read-script.ts')).readScript(command));
  const answers = new Map<Reach, boolean>();
  const isWanted = (step: Step): boolean => {
    const reach = shell?.reaches.get(step);
    return !workflows || !reach || getOrCreate(answers, reach, () => reachesWorkflows(reach, workflows));
  };
  const textsIn = (each: View): string[] =>
    getOrCreate(trial.texts, JSON.stringify([each, workflows]), () => textsOf(script, each, isWanted));
  return matchesCommand(trial.match, pattern, view, script.mentions, textsIn);
}

async function firesOnPath(
  { access, match }: Trial,
  { pattern, isFromRootOnly, formerFolders }: LiveGuard & { on: 'path' },
  paths: readonly string[],
  workflows: readonly string[],
): Promise<boolean | null> {
  const inside = paths.flatMap((path) => fromWorkflows(path, workflows));
  const matches = await matchesAny(match, pattern, isFromRootOnly ? paths : [...paths, ...inside]);
  if (matches !== false) return matches;
  for (const former of formerFolders) {
    const matchesFormer = await matchesAny(
      match,
      pattern,
      inside.map((path) => `${former.folder}/${path}`),
    );
    if (matchesFormer !== false && (await wasWorkflow(access.files, former, workflows[0] ?? '')))
      return matchesFormer;
  }
  return false;
}

async function firesOnContent(
  { access, match }: Trial,
  { pattern }: LiveGuard,
  writes: Action['writes'],
): Promise<boolean | null> {
  const known = writes.filter(({ content }) => content !== null);
  const matches = await match(
    pattern,
    known.map(({ content }) => content ?? ''),
  );
  for (const [at, { path, content }] of known.entries())
    if (matches?.[at] !== false && !(path !== null && (await access.mayQuote(path, content ?? ''))))
      return matches && true;
  return false;
}
