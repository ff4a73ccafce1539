/** A real agent is only ever started in a network namespace that has nothing but loopback. */
import { spawnSync } from 'node:child_process';
import os from 'node:os';

/** Runs a command there, with only the given `NAME=value` settings as its environment. */
export function runInNamespace(settings, command, stdio = 'inherit') {
  const script = 'PATH="$PATH:/usr/sbin:/sbin" ip link set lo up && exec env -i "$@"';
  const flag = process.getuid?.() === 0 ? '-n' : '-rn';
  return spawnSync('unshare', [flag, 'sh', '-c', script, 'sh', ...settings, ...command], { stdio });
}

/** Why no namespace can be made on this machine, or null if one can. */
export function namespaceFault() {
  const { status, error, stderr } = runInNamespace([], [process.execPath, '--version'], 'pipe');
  return status === 0 ? null : (error?.message ?? String(stderr).trim());
}

export function assertOnlyLoopback() {
  if (Object.keys(os.networkInterfaces()).join() !== 'lo')
    throw new Error('There is a network besides loopback.');
}
