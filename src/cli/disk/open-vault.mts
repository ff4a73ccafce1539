/** Finds a vault on disk, and reads its settings. */
import fs from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { messageOf, Refusal, type Problem } from '../../core/refusal.ts';
import { DEFAULT_SETTINGS, parseSettings, type Settings } from '../../core/settings/settings.ts';
import type { Files, VaultAccess } from '../../core/vault/access.ts';
import { ifPossible } from './file-errors.mts';
import { nodeFiles } from './node-files.mts';
import { timedMatch } from './timed-match.mts';

const SETTINGS_FILE = '.obsidian/plugins/mistake-ledger/data.json';

export interface OpenVault {
  vault: VaultAccess;
  root: string;
  /** What is wrong with its settings. */
  problems: Problem[];
}

export async function openVault(
  root: string,
  platform: Pick<VaultAccess, 'now' | 'parseYaml'>,
): Promise<OpenVault> {
  const files = nodeFiles(root);
  const { settings, problems } = await readSettings(files);
  const sleep: VaultAccess['sleep'] = (milliseconds) => new Promise((wake) => setTimeout(wake, milliseconds));
  return {
    vault: { ...platform, files, settings, sleep, match: timedMatch, yieldToUi: () => undefined },
    root,
    problems: problems.map((message) => ({ file: SETTINGS_FILE, line: null, message })),
  };
}

/** The nearest folder with `.obsidian` at or above any of these paths, or else with `.git`. */
export function findVault(diskPaths: readonly string[]): string | null {
  for (const marker of ['.obsidian', '.git']) {
    for (const diskPath of diskPaths) {
      const found = nearestWith(marker, diskPath);
      if (found !== null) return found;
    }
  }
  return null;
}

function nearestWith(marker: string, folder: string): string | null {
  if (fs.existsSync(join(folder, marker))) return folder;
  return dirname(folder) === folder ? null : nearestWith(marker, dirname(folder));
}

/** The folder given with `--vault`. An empty value is refused: it is most likely an unset variable. */
export function checkedVaultFolder(typed: string): string {
  if (ifPossible(() => fs.statSync(typed))?.isDirectory() === true) return resolve(typed);
  throw new Refusal(`--vault "${typed}" is not a folder. Give the folder that holds the vault.`);
}

async function readSettings(files: Files): Promise<{ settings: Settings; problems: string[] }> {
  try {
    const text = await files.read(SETTINGS_FILE);
    return parseSettings(text === null ? null : JSON.parse(text.replace(/^\ufeff/, '')));
  } catch (error) {
    const cause =
      error instanceof SyntaxError ? 'It is not valid JSON. Repair or delete it.' : messageOf(error);
    return { settings: DEFAULT_SETTINGS, problems: [`${cause} Until then the default settings are used.`] };
  }
}
