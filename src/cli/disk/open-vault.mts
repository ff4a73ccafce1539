/** Finds a vault on disk, and opens it. */
import { dirname, join, resolve } from 'node:path';
import { Refusal, type Problem } from '../../core/refusal.ts';
import type { JobsCheck } from '../../core/settings/settings.ts';
import type { VaultAccess } from '../../core/vault/access.ts';
import { notingNames, withoutIgnoredLinks } from './by-settings.mts';
import { configFolders, readSettings } from './config-folders.mts';
import { ifPossible } from './file-errors.mts';
import { fs } from './fs.mts';
import { nodeFiles } from './node-files.mts';
import { timedMatch } from './timed-match.mts';

export interface OpenVault {
  vault: VaultAccess;
  root: string;
  /** What is wrong with its settings, but safe to work around. */
  problems: Problem[];
  /** Why nothing may be briefed or recorded, or null. The settings are then only a best reading. */
  doubt: string | null;
}

export async function openVault(
  root: string,
  platform: Pick<VaultAccess, 'now' | 'parseYaml'>,
  checkJobs: JobsCheck,
): Promise<OpenVault> {
  const files = nodeFiles(root);
  const folders = configFolders(root);
  const { settings, problems, doubt } = await readSettings(root, folders, files, checkJobs);
  const sleep: VaultAccess['sleep'] = (milliseconds) => new Promise((wake) => setTimeout(wake, milliseconds));
  return {
    vault: {
      ...platform,
      files: notingNames(withoutIgnoredLinks(files, settings), settings),
      settings,
      configFolder: folders[0],
      sleep,
      match: timedMatch,
      yieldToUi: () => undefined,
    },
    root,
    problems: problems.map((message) => ({ file: '', line: null, message })),
    doubt,
  };
}

/** The nearest folder with one of Obsidian's config folders at or above any of these paths, or else with `.git`. */
export function findVault(diskPaths: readonly string[]): string | null {
  const hasConfig = (folder: string): boolean => configFolders(folder).length > 0;
  const hasGit = (folder: string): boolean => fs.existsSync(join(folder, '.git'));
  for (const isVault of [hasConfig, hasGit]) {
    for (const diskPath of diskPaths) {
      const found = nearest(diskPath, isVault);
      if (found !== null) return found;
    }
  }
  return null;
}

/**
 * The vault of a verb that has no `--vault`. MISTAKE_LEDGER_VAULT comes before a git repository, since an agent's
 * own workspace may be one.
 */
export function defaultVault(): string {
  const found = findVault([process.cwd()]) ?? process.cwd();
  const named = process.env.MISTAKE_LEDGER_VAULT;
  return named && configFolders(found).length === 0
    ? checkedVaultFolder(named, 'MISTAKE_LEDGER_VAULT')
    : found;
}

function nearest(folder: string, isVault: (folder: string) => boolean): string | null {
  if (isVault(folder)) return folder;
  return dirname(folder) === folder ? null : nearest(dirname(folder), isVault);
}

/** The folder given with `--vault`. An empty value is refused: it is most likely an unset variable. */
export function checkedVaultFolder(typed: string, source = '--vault'): string {
  if (ifPossible(() => fs.statSync(typed))?.isDirectory() === true) return resolve(typed);
  throw new Refusal(`${source} "${typed}" is not a folder. Give the folder that holds the vault.`);
}
