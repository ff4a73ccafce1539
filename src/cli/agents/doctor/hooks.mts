import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import type { Agent, ConfiguredHook } from '../../../core/agents/definition/agent.ts';
import type { Sample } from '../../../core/agents/definition/protocol.ts';
import { PROJECT_VARIABLES } from '../../../core/agents/supported/index.ts';
import { parseObject } from '../../../core/json.ts';
import { Refusal, type Problem } from '../../../core/refusal.ts';
import { oneLine, shorten } from '../../../core/text/sentences.ts';
import { codeOf, ifPossible } from '../../disk/file-errors.mts';
import { HOOK_SECONDS } from '../hook-command.mts';
import { machineFor, type VaultOnDisk } from '../set-up.mts';
import { readHookSets, type HookSet } from './hook-sets.mts';
import type { Trial } from './trials.mts';

/** The ways in which a conversation begins with no lessons, as the matcher in JSON settings names them. */
const STARTS = ['startup', 'clear', 'compact'];

interface Outcome {
  runs: number;
  problems: Problem[];
}

/** Checks that an agent has all our hooks and would run them, that each gives a briefing, and passes every trial. */
export async function checkHooks(
  onDisk: VaultOnDisk,
  agent: Agent,
  trials: readonly Trial[],
): Promise<Outcome> {
  const sets = await readHookSets(onDisk, agent).catch((error: unknown) => {
    if (error instanceof Refusal) return error;
    throw error;
  });
  if (sets instanceof Refusal)
    return { runs: 0, problems: [{ file: '', line: null, message: sets.message }] };
  const hooks = sets.flatMap((set) => set.hooks);
  const outcomes = sets.map((set) => checkSet(onDisk, agent, set, trials));
  return {
    runs: outcomes.reduce((sum, { runs }) => sum + runs, 0),
    problems: [
      ...(agent.setUp.problems?.(machineFor(onDisk, agent), hooks) ?? []),
      ...outcomes.flatMap(({ problems }) => problems),
    ],
  };
}

function checkSet(
  { root, vault }: VaultOnDisk,
  agent: Agent,
  { file, hooks, problems, remedy }: HookSet,
  trials: readonly Trial[],
): Outcome {
  const { name } = agent;
  const { events, tools } = agent.hooks;
  const report = (message: string): number =>
    problems.push({ file, line: null, message: `${message} ${remedy}` });

  for (const event of new Set(Object.values(events))) {
    if (hooks.some((hook) => hook.event === event)) continue;
    const missing = `The ${event} hook for ${name} is missing`;
    if (event !== events.answer && event !== events.subAgentAnswer) report(`${missing}.`);
    else if (vault.settings.recordUsage) report(`${missing}, so the lessons that it names are not counted.`);
  }
  const starting = hooks.filter(({ event, source }) => source && event === events.start);
  const missed = STARTS.filter((start) => !starting.some((hook) => isCalledFor(hook, start)));
  if (starting.length > 0 && missed.length > 0)
    report(`The ${events.start} hook's matcher leaves out ${missed.join(', ')}.`);
  const guarding = hooks.filter(({ event }) => event === events.action);
  const unguarded = tools.filter((tool) => !guarding.some((hook) => isCalledFor(hook, tool)));
  if (guarding.length > 0 && unguarded.length > 0)
    report(`The ${events.action} hook's matcher leaves out ${unguarded.join(', ')}.`);
  if (guarding.some(({ source }) => source?.handler.async === true))
    problems.push({
      file,
      line: null,
      message: `The ${events.action} hook is "async", so it cannot block. Remove that key.`,
    });

  let runs = 0;
  const commands = new Map(hooks.map(({ command }) => [String(command), command]));
  for (const command of commands.values()) {
    const run = (cwd: string, sample: Sample): HookRun => {
      runs++;
      return runHook(root, agent, command, cwd, sample);
    };
    const start = run(root, 'start');
    if (!start.context.includes('# Lessons')) {
      report(`The hook for ${name} gave no briefing: it ${start.ending}.`);
      continue;
    }
    if (!guarding.some((hook) => String(hook.command) === String(command))) continue;
    for (const trial of trials) {
      const { lesson } = trial;
      const fault = faultOf(trial, run(trial.cwd, trial.sample));
      const message = `The guard of "${lesson.title}" does not work in ${name}: the hook ${fault}. ${remedy}`;
      if (fault) problems.push({ file: lesson.file, line: lesson.line, message });
    }
  }
  return { runs, problems };
}

function isCalledFor({ matcher }: ConfiguredHook, tool: string): boolean {
  if (typeof matcher !== 'string' || matcher === '' || matcher === '*') return true;
  return ifPossible(() => new RegExp(`^(?:${matcher})$`).test(tool)) === true;
}

/** How the hook's reply differs from the guards' verdict, or null if they agree. */
function faultOf(
  { example, verdict: { blocks, warnings } }: Trial,
  { exit, block, context, stderr, ending }: HookRun,
): string | null {
  if (blocks.length > 0)
    return blocks.some(({ id }) => block?.includes(id)) ? null : `did not block "${example}", and ${ending}`;
  if (block !== undefined || (exit !== 0 && exit !== 1)) return `did not allow "${example}", and ${ending}`;
  const isWarned = warnings.length === 0 || warnings.some(({ id }) => (context + stderr).includes(id));
  return isWarned ? null : `gave no warning of "${example}", and ${ending}`;
}

interface HookRun {
  /** Null if the hook did not finish. */
  exit: number | null;
  /** The reason, if the agent would take the reply as a block. */
  block?: string;
  /** What reaches the model with an action or a turn that goes ahead. */
  context: string;
  stderr: string;
  /** How the hook ended, in words that can follow "it". */
  ending: string;
}

/** Runs a hook command as the agent would: from the working folder, with the sample's event on stdin. */
function runHook(
  root: string,
  { hooks, setUp: { projectVariable } }: Agent,
  command: ConfiguredHook['command'],
  cwd: string,
  sample: Sample,
): HookRun {
  const options = {
    cwd: fs.existsSync(cwd) ? cwd : root,
    input: JSON.stringify(hooks.sampleEvent(cwd, sample)),
    env: {
      ...process.env,
      TERMINAL_CWD: cwd,
      ...Object.fromEntries(PROJECT_VARIABLES.map((name) => [name, root])),
    },
    encoding: 'utf8',
    timeout: HOOK_SECONDS * 1000,
  } as const;
  // The agent expands `${NAME}` by itself, but cmd.exe knows only `%NAME%`.
  const forShell = (line: string): string =>
    process.platform === 'win32' && projectVariable
      ? line.replaceAll(`\${${projectVariable}}`, `%${projectVariable}%`)
      : line;
  const {
    status: exit,
    stdout,
    stderr,
    error,
  } = typeof command === 'string'
    ? spawnSync(forShell(command), { ...options, shell: true })
    : spawnSync(command[0] ?? '', command.slice(1), options);
  if (exit === null) {
    const ending =
      codeOf(error) === 'ETIMEDOUT'
        ? `took more than ${HOOK_SECONDS} seconds`
        : `did not finish (${error?.message ?? 'it was killed'})`;
    return { exit, context: '', stderr: '', ending };
  }
  const { block, context = '' } = hooks.readReply({ exit, stdout, stderr }, parseObject(stdout) ?? {});
  // Node prints a line of its own source before an error.
  const cause = shorten(oneLine(/^\w*Error\b.*/m.exec(stderr)?.[0] ?? stderr), 300);
  return { exit, block, context, stderr, ending: `exited with ${exit}${cause && ` (${cause})`}` };
}
