// These scripts run on a fresh clone, so nothing that they import statically may need node_modules.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('..', import.meta.url));

/**
 * @param {string} message
 * @returns {never}
 */
export function fail(message) {
  console.error(message);
  process.exit(1);
}

/**
 * Runs a script with this Node, in the project's folder and on this terminal.
 * @param {string[]} scriptAndArguments
 * @returns {number} its exit code
 */
export function runNode(scriptAndArguments) {
  return spawnSync(process.execPath, scriptAndArguments, { cwd: ROOT, stdio: 'inherit' }).status ?? 1;
}

export function hasDependencies() {
  const { devDependencies } = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'));
  const isInstalled = (/** @type {string} */ name) =>
    existsSync(join(ROOT, 'node_modules', name, 'package.json'));
  return Object.keys(devDependencies).every(isInstalled);
}

export function installMissingDependencies() {
  if (hasDependencies()) return;

  console.log('Installing dependencies...');
  // On Windows npm is a batch file, which only a shell can start.
  const { status } = spawnSync('npm ci --global=false --include=dev --no-audit --no-fund', {
    cwd: ROOT,
    stdio: 'inherit',
    shell: true,
  });
  if (status !== 0)
    fail('The dependencies could not be installed. Fix what npm reports above, then try again.');
}
