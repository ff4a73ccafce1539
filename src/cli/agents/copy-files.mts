/** The files of a copy of the CLI, and which of them differ from the running program's. */
import fs from 'node:fs';
import { join } from 'node:path';
import {
  CLI_FILE,
  LAUNCHER_FILE,
  NODE_PATHS_FILE,
  READER_FILE,
  VAULT_ID_FILE,
  VERBS_FILE,
} from '../../core/agents/definition/cli-copy.ts';
import type { Files } from '../../core/vault/access.ts';
import type { FileChange } from '../../core/vault/edits.ts';
import { launcherText } from './launcher.mts';

type Reader = Pick<Files, 'read'>;

const GIT_IGNORE = '.gitignore';
/** A synced vault lists the Node of each machine. */
const MOST_NODE_PATHS = 8;

export const HOOK_COPY_FILES = [
  CLI_FILE,
  VERBS_FILE,
  READER_FILE,
  LAUNCHER_FILE,
  GIT_IGNORE,
  NODE_PATHS_FILE,
  VAULT_ID_FILE,
];

/** `before` is null for a file that is missing. Git may have changed the line ends, which makes no other build. */
async function differing(
  files: Reader,
  folder: string,
  texts: Record<string, string>,
): Promise<FileChange[]> {
  const changes: FileChange[] = [];
  for (const [name, after] of Object.entries(texts)) {
    const file = `${folder}/${name}`;
    const before = await files.read(file);
    if (before?.replaceAll('\r\n', '\n') !== after.replaceAll('\r\n', '\n'))
      changes.push({ file, before, after });
  }
  return changes;
}

/** The two bundles that the merge driver needs. */
export function outdatedBundles(files: Reader, folder: string): Promise<FileChange[]> {
  return differing(files, folder, {
    [CLI_FILE]: fs.readFileSync(process.argv[1] ?? '', 'utf8'),
    [VERBS_FILE]: fs.readFileSync(join(__dirname, VERBS_FILE), 'utf8'),
  });
}

/** All the bundles, and what finds Node for them. */
export async function outdatedHookCopy(files: Reader, folder: string): Promise<FileChange[]> {
  const known = (await files.read(`${folder}/${NODE_PATHS_FILE}`))?.split(/\r?\n/).filter(Boolean) ?? [];
  const nodePaths = [...new Set([process.execPath, ...known])].slice(0, MOST_NODE_PATHS);
  return [
    ...(await outdatedBundles(files, folder)),
    ...(await differing(files, folder, {
      [READER_FILE]: fs.readFileSync(join(__dirname, READER_FILE), 'utf8'),
      [LAUNCHER_FILE]: launcherText(),
      [GIT_IGNORE]: `${NODE_PATHS_FILE}\n${VAULT_ID_FILE}\n`,
      [NODE_PATHS_FILE]: `${nodePaths.join('\n')}\n`,
    })),
  ];
}
