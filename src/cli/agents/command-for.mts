/** How an agent can run the CLI on this machine, whether or not it is installed globally. */
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { basename, delimiter, dirname, isAbsolute, join } from 'node:path';
import { CLI_COPY, CLI_FILE, VERBS_FILE } from '../../core/agents/definition/cli-copy.ts';
import { COMMAND } from '../../core/briefing/briefing.ts';
import { shellLine } from '../../core/text/shell-quote.ts';
import { ifPossible } from '../disk/file-errors.mts';
import { realPath } from '../disk/paths.mts';
import { withSlashes } from './shell-quote.mts';

const TRIAL_MILLISECONDS = 2000;

/** The start of a command line that works from any folder, such as `mistake-ledger` or `node "/…/mistake-ledger.cjs"`. */
export function commandFor(root: string): string {
  if (isInstalled()) return COMMAND;
  const vaultCopy = vaultCopyOf(root);
  const copy = hasVerbs(vaultCopy) ? vaultCopy : withSlashes(realPath(process.argv[1] ?? ''));
  return shellLine([onPath('node') ? 'node' : withSlashes(process.execPath), copy]);
}

/** The words of each command that `commandFor` may give for a connected vault. The first holds no path. */
export function commandForms(root: string): [string[], ...string[][]] {
  return [[COMMAND], ...['node', withSlashes(process.execPath)].map((node) => [node, vaultCopyOf(root)])];
}

function vaultCopyOf(root: string): string {
  return withSlashes(join(realPath(root), CLI_COPY));
}

function hasVerbs(cli: string): boolean {
  return fs.existsSync(cli) && fs.existsSync(join(dirname(cli), VERBS_FILE));
}

function isInstalled(): boolean {
  const program = onPath(COMMAND);
  if (program === undefined) return false;
  // What npm installs needs only Node. Anything else, such as a version manager's shim, has to be tried.
  if (process.platform === 'win32') return onPath('node') !== undefined;
  const target = realPath(program);
  if (basename(target) === CLI_FILE) return hasVerbs(target) && onPath('node') !== undefined;
  return spawnSync(program, ['--version'], { stdio: 'ignore', timeout: TRIAL_MILLISECONDS }).status === 0;
}

/** Skips the folders that are on the PATH only under npx, or that depend on the working folder. */
function onPath(name: string): string | undefined {
  const names = process.platform === 'win32' ? [`${name}.exe`, `${name}.cmd`] : [name];
  return (process.env.PATH ?? '')
    .split(delimiter)
    .filter((folder) => isAbsolute(folder) && !/node_modules[\\/]\.bin/.test(folder))
    .flatMap((folder) => names.map((each) => join(folder, each)))
    .find((path) => ifPossible(() => fs.accessSync(path, fs.constants.X_OK)) !== null);
}
