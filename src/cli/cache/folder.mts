/**
 * What the hooks keep aside: the index, and what each conversation was told. It belongs to one computer, so it is in
 * the user's cache folder, where neither git nor a sync tool meets it. All of it is safe to delete.
 */
import { dirname, join } from 'node:path';
import { shortHash } from '../../core/text/hash.ts';
import { ifPossible } from '../disk/file-errors.mts';
import { fs } from '../disk/fs.mts';

const KEPT_DAYS = 30;
const DAY_MILLISECONDS = 24 * 60 * 60 * 1000;

export function cacheFolder(): string | null {
  const { XDG_CACHE_HOME, LOCALAPPDATA, HOME } = process.env;
  const caches = XDG_CACHE_HOME || LOCALAPPDATA || (HOME && join(HOME, '.cache'));
  return caches ? join(caches, 'mistake-ledger') : null;
}

/** Names the file for each thing in one group, or gives null if the user has no cache folder. */
export function cacheFiles(...group: readonly string[]): (...name: readonly string[]) => string | null {
  const [folder, prefix] = [cacheFolder(), shortHash(group.join('\n'))];
  return (...name) => folder && `${folder}/${prefix}-${shortHash(name.join('\n'))}.json`;
}

/** Writes or appends, for the user's eyes only. False if that fails. */
export function keep(file: string, text: string, flag: 'w' | 'a'): boolean {
  return (
    ifPossible(() => {
      fs.mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
      fs.writeFileSync(file, text, { flag, mode: 0o600 });
      return true;
    }) ?? false
  );
}

/** Deletes what has not changed for a month. It looks once a day. */
export function sweepCache(): void {
  const ageOf = (file: string): number =>
    (Date.now() - (ifPossible(() => fs.statSync(file).mtimeMs) ?? 0)) / DAY_MILLISECONDS;
  const mark = cacheFiles('upkeep')('swept');
  if (mark === null || ageOf(mark) < 1 || !keep(mark, '{}', 'w')) return;
  for (const name of ifPossible(() => fs.readdirSync(dirname(mark))) ?? []) {
    const file = join(dirname(mark), name);
    if (ageOf(file) > KEPT_DAYS) ifPossible(() => fs.unlinkSync(file));
  }
}
