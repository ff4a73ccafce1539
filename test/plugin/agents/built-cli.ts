import { spawnSync } from 'node:child_process';
import { inject } from 'vitest';

/** Gives a function that runs the built CLI on this vault. */
export function cliFor(vault: string) {
  const cli = inject('cliPath');
  return (args: string[], options: { cwd?: string; input?: string } = {}) => {
    const { status, stdout, stderr } = spawnSync(process.execPath, [cli, ...args, '--vault', vault], {
      ...options,
      encoding: 'utf8',
    });
    return { exit: status, stdout, stderr };
  };
}
