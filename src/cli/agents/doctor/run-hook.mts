import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { optionalText } from '../../../core/agents/hooks/fields.ts';
import { isObject } from '../../../core/is-object.ts';
import { oneLine, shorten } from '../../../core/text/sentences.ts';
import { codeOf, ifPossible } from '../../disk/file-errors.mts';
import { HOOK_SECONDS } from '../hook-command.mts';
import type { ConfiguredHook } from '../set-ups/set-up.mts';

export interface HookRun {
  exit: number | null;
  /** What reaches the model with an action or a turn that goes ahead. */
  context: string;
  stderr: string;
  /** How it ended, to finish a sentence. */
  ending: string;
}

/** As the agent would run it: from the working folder, with the event on stdin. */
export function runHook(
  root: string,
  command: ConfiguredHook['command'],
  cwd: string,
  event: unknown,
): HookRun {
  const options = {
    cwd: fs.existsSync(cwd) ? cwd : root,
    input: JSON.stringify(event),
    env: { ...process.env, CLAUDE_PROJECT_DIR: root },
    encoding: 'utf8',
    timeout: HOOK_SECONDS * 1000,
  } as const;
  // Claude Code fills its variable in by itself, which cmd.exe cannot.
  const forShell = (line: string): string =>
    process.platform === 'win32' ? line.replaceAll('${CLAUDE_PROJECT_DIR}', '%CLAUDE_PROJECT_DIR%') : line;
  const { status, stdout, stderr, error } =
    typeof command === 'string'
      ? spawnSync(forShell(command), { ...options, shell: true })
      : spawnSync(command[0] ?? '', command.slice(1), options);
  if (status === null) {
    const ending =
      codeOf(error) === 'ETIMEDOUT'
        ? `took more than ${HOOK_SECONDS} seconds`
        : `did not finish (${error?.message ?? 'it was killed'})`;
    return { exit: null, context: '', stderr: '', ending };
  }
  const reply = ifPossible((): unknown => JSON.parse(stdout));
  const fields = isObject(reply) ? (reply.hookSpecificOutput ?? reply) : null;
  // Node prints a line of its own source before an error.
  const cause = shorten(oneLine(/^\w*Error\b.*/m.exec(stderr)?.[0] ?? stderr), 300);
  return {
    exit: status,
    context: (isObject(fields) && optionalText(fields, 'additionalContext', 'context')) || '',
    stderr,
    ending: `exited with ${status}${cause && ` (${cause})`}`,
  };
}
