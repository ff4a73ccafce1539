/** The hooks' index: what the lesson reader made of some files, kept until one of them changes. */
import type { Stats } from 'node:fs';
import type { Settings } from '../../core/settings/settings.ts';
import { shortHash } from '../../core/text/hash.ts';
import type { VaultAccess } from '../../core/vault/access.ts';
import { ifPossible } from '../disk/file-errors.mts';
import { fs } from '../disk/fs.mts';
import { checksum } from './checksum.mts';
import { cacheFiles, keep } from './folder.mts';

/** Some disks keep times to two seconds. A file that is younger than that could change again and look the same. */
const SETTLED_MILLISECONDS = 2100;

/** `program` is the file that holds the reader's code, and `copy` a worktree's copy of the vault that is read too. */
export function diskIndex(
  root: string,
  settings: Settings,
  program: string,
  copy: string | null = null,
): NonNullable<VaultAccess['remember']> {
  // Another build of the program may read a file in another way.
  const reader = shortHash(JSON.stringify([stampOf(statOf(program)), settings]));
  const roots = copy === null ? [root] : [root, copy];
  const fileFor = cacheFiles(program, ...roots);
  return async <Value,>(
    name: string,
    paths: readonly string[],
    compute: () => Promise<Value>,
    isLasting: (value: Value) => boolean,
  ): Promise<Value> => {
    const file = fileFor(name, ...paths);
    if (file === null) return compute();
    // Taken before the files are read, so that a change during the reading shows the next time.
    const [now, stats] = [Date.now(), paths.map((path) => roots.map((each) => statOf(`${each}/${path}`)))];
    const state = JSON.stringify([reader, name, paths, stats.flat().map(stampOf)]);
    // The first line also shows an entry that is damaged, or that another hook is still writing.
    const firstLine = (json: string): string => `${state} ${checksum(json)}`;

    const [kept, json = ''] = ifPossible(() => fs.readFileSync(file, 'utf8'))?.split('\n', 2) ?? [];
    if (kept === firstLine(json)) return JSON.parse(json) as Value;

    const value = await compute();
    const isSettled = stats.every(
      (versions) =>
        versions.some(Boolean) &&
        versions.every((each) => !each || now - Math.max(each.mtimeMs, each.ctimeMs) > SETTLED_MILLISECONDS),
    );
    if (isSettled && isLasting(value)) {
      const made = JSON.stringify(value);
      keep(file, `${firstLine(made)}\n${made}`, 'w');
    }
    return value;
  };
}

function statOf(diskPath: string): Stats | null {
  return ifPossible(() => fs.statSync(diskPath));
}

/** A program can put a file's time of modification back, but not the time of its last change. */
function stampOf(stats: Stats | null): number[] | null {
  return stats && [stats.size, stats.mtimeMs, stats.ctimeMs, stats.ino];
}
