import type { Agent, ConfiguredHook } from '../../../core/agents/definition/agent.ts';
import type { Sample } from '../../../core/agents/definition/hook-protocol.ts';
import { Refusal, type Problem } from '../../../core/refusal.ts';
import { ifPossible } from '../../disk/file-errors.mts';
import { readHooks, type VaultOnDisk } from '../set-up.mts';
import { runHook, type HookRun } from './run-hook.mts';
import type { Trial } from './trials.mts';

/** Checks that an agent has all our hooks, that each gives a briefing, and that the action hook passes every trial. */
export async function checkHooks(
  onDisk: VaultOnDisk,
  agent: Agent,
  trials: readonly Trial[],
): Promise<{ runs: number; problems: Problem[] }> {
  const { root } = onDisk;
  const { id, name, setUp } = agent;
  const { events, tools } = agent.hooks;
  const found = await readHooks(onDisk, agent).catch((error: unknown) => {
    if (error instanceof Refusal) return error;
    throw error;
  });
  if (found instanceof Refusal)
    return { runs: 0, problems: [{ file: '', line: null, message: found.message }] };
  const { file, hooks, problems } = found;
  const remedy = `Run "mistake-ledger connect ${id}"${setUp.userSettings ? ', and add the lines that it prints' : ''}.`;
  const report = (message: string): number =>
    problems.push({ file, line: null, message: `${message} ${remedy}` });

  for (const event of new Set(Object.values(events)))
    if (!hooks.some((hook) => hook.event === event)) report(`The ${event} hook for ${name} is missing.`);
  const guarding = hooks.filter(({ event }) => event === events.action);
  const unguarded = tools.filter((tool) => !guarding.some((hook) => isCalledFor(hook, tool)));
  if (guarding.length > 0 && unguarded.length > 0)
    report(`The ${events.action} hook's matcher leaves out ${unguarded.join(', ')}.`);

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
