import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import type { Agent, ConfiguredHook } from '../../../core/agents/definition/agent.ts';
import type { Sample } from '../../../core/agents/definition/hook-protocol.ts';
import { PROJECT_VARIABLES } from '../../../core/agents/supported/index.ts';
import { isObject } from '../../../core/is-object.ts';
import { oneLine, shorten } from '../../../core/text/sentences.ts';
import { codeOf, ifPossible } from '../../disk/file-errors.mts';
import { HOOK_SECONDS } from '../hook-command.mts';

export interface HookRun {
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
export function runHook(
  root: string,
  { hooks, setUp: { projectVariable } }: Agent,
  command: ConfiguredHook['command'],
  cwd: string,
  sample: Sample,
): HookRun {
  const options = {
    cwd: fs.existsSync(cwd) ? cwd : root,
    input: JSON.stringify(hooks.sampleEvent(cwd, sample)),
    env: { ...process.env, ...Object.fromEntries(PROJECT_VARIABLES.map((name) => [name, root])) },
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
  const printed = ifPossible((): unknown => JSON.parse(stdout));
  const { block, context = '' } = hooks.readReply({ exit, stdout, stderr }, isObject(printed) ? printed : {});
  // Node prints a line of its own source before an error.
  const cause = shorten(oneLine(/^\w*Error\b.*/m.exec(stderr)?.[0] ?? stderr), 300);
  return { exit, block, context, stderr, ending: `exited with ${exit}${cause && ` (${cause})`}` };
}
