import { HOOKS } from '../../../core/agents/hooks/index.ts';
import { AGENTS, type Agent } from '../../../core/agents/skill.ts';
import { Refusal, type Problem } from '../../../core/refusal.ts';
import { ifPossible } from '../../disk/file-errors.mts';
import { SET_UPS } from '../set-ups/index.mts';
import type { Configuration, ConfiguredHook, Site } from '../set-ups/set-up.mts';
import { runHook, type HookRun } from './run-hook.mts';
import type { Trial } from './trials.mts';

/** Runs each of our configured commands: once for a briefing, and the one before an action with every example. */
export async function checkHooks(
  site: Site,
  agent: Agent,
  trials: readonly Trial[],
): Promise<{ runs: number; problems: Problem[] }> {
  const { root } = site;
  const { events, sampleEvent } = HOOKS[agent];
  const { file, hooks, problems } = await configurationOf(site, agent);
  if (file === '') return { runs: 0, problems };
  const { name } = AGENTS[agent];
  const remedy = `Run "mistake-ledger connect ${agent}"${SET_UPS[agent].outside ? ', and add the lines that it prints' : ''}.`;
  const report = (message: string): number =>
    problems.push({ file, line: null, message: `${message} ${remedy}` });

  for (const event of new Set(Object.values(events)))
    if (!hooks.some((hook) => hook.event === event)) report(`The ${event} hook for ${name} is missing.`);
  const guarding = hooks.filter(({ event }) => event === events.action);
  const unguarded = HOOKS[agent].matcher
    .split('|')
    .filter((tool) => !guarding.some((hook) => isCalledFor(hook, tool)));
  if (guarding.length > 0 && unguarded.length > 0)
    report(`The ${events.action} hook's matcher leaves out ${unguarded.join(', ')}.`);

  let runs = 0;
  const commands = new Map(hooks.map(({ command }) => [String(command), command]));
  for (const command of commands.values()) {
    const run = (cwd: string, sample: Parameters<typeof sampleEvent>[1]): HookRun => {
      runs++;
      return runHook(root, command, cwd, sampleEvent(cwd, sample));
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

/** Settings that cannot be read have no file to add to. */
async function configurationOf(site: Site, agent: Agent): Promise<Configuration> {
  try {
    return await SET_UPS[agent].read(site);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return { file: '', hooks: [], problems: [{ file: '', line: null, message: error.message }] };
  }
}

function isCalledFor({ matcher }: ConfiguredHook, tool: string): boolean {
  if (typeof matcher !== 'string' || matcher === '' || matcher === '*') return true;
  return ifPossible(() => new RegExp(`^(?:${matcher})$`).test(tool)) === true;
}

function faultOf(
  { example, verdict: { blocks, warnings } }: Trial,
  { exit, context, stderr, ending }: HookRun,
): string | null {
  if (blocks.length > 0)
    return exit === 2 && blocks.some(({ id }) => stderr.includes(id))
      ? null
      : `did not block "${example}", and ${ending}`;
  if (exit !== 0 && exit !== 1) return `did not allow "${example}", and ${ending}`;
  const isWarned = warnings.length === 0 || warnings.some(({ id }) => (context + stderr).includes(id));
  return isWarned ? null : `gave no warning of "${example}", and ${ending}`;
}
