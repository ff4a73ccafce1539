import type { Stats } from 'node:fs';
import { dirname, join } from 'node:path';
import { startsWith } from '../../core/vault/unfinished-write.ts';
import { ifPossible, unlessMissing } from './file-errors.mts';
import { fs } from './fs.mts';

const TEMPORARY = /^\.mistake-ledger-[a-z0-9]+\.tmp$/;

/**
 * Puts `text` at `target` in one step, so that a crash leaves the old file or the new one. It gets the mode
 * and, where allowed, the owner of `original`. False, with nothing written, when `isUnchanged` says no at the last
 * moment.
 */
export function replaceFile(
  target: string,
  text: string | Uint8Array,
  isUnchanged: () => boolean,
  original = fs.statSync(target, { throwIfNoEntry: false }),
): boolean {
  const folder = dirname(target);
  const firstMade = fs.mkdirSync(folder, { recursive: true });
  const temporary = join(folder, `.mistake-ledger-${Math.random().toString(36).slice(2)}.tmp`);
  let replaced = false;
  try {
    removeLeftovers(folder);
    writeFlushed(temporary, text, original);
    const put = original === undefined ? createFrom : replaceWith;
    replaced = isUnchanged() && put(temporary, target);
  } finally {
    if (!replaced) {
      ifPossible(() => fs.unlinkSync(temporary));
      if (firstMade !== undefined) removeEmptyFolders(folder, firstMade);
    }
  }
  // Makes the rename outlast a power cut. Windows cannot flush a folder.
  if (replaced) ifPossible(() => withOpen(folder, 'r', undefined, fs.fsyncSync));
  return replaced;
}

/**
 * Runs `replace`, and carries over what a script appended to the old file between the last check and the rename.
 * Windows cannot replace a file that is open, whether by us or by the script.
 */
export function keepingLateLines(target: string, before: Uint8Array | null, replace: () => boolean): boolean {
  if (before === null || process.platform === 'win32') return replace();
  const old = unlessMissing(() => fs.openSync(target, 'r'));
  if (old === null) return false;
  try {
    if (!replace()) return false;
    // On a network disk the old file may be gone already.
    const late = ifPossible(() => (fs.fstatSync(old).size > before.length ? fs.readFileSync(old) : null));
    if (late && startsWith(late, before)) fs.appendFileSync(target, late.subarray(before.length));
    return true;
  } finally {
    fs.closeSync(old);
  }
}

function replaceWith(temporary: string, target: string): boolean {
  return unlessMissing(() => fs.renameSync(temporary, target)) !== null;
}

/** Unlike a rename, a link never replaces the file that a script has just made with `>>`. Some disks have no links. */
function createFrom(temporary: string, target: string): boolean {
  if (ifPossible(() => fs.linkSync(temporary, target)) === null)
    return !fs.existsSync(target) && replaceWith(temporary, target);
  ifPossible(() => fs.unlinkSync(temporary));
  return true;
}

/** Deletes the temporary files of killed processes. We hold the lock, so no other writer should be using one. */
export function removeLeftovers(folder: string): void {
  for (const name of fs.readdirSync(folder)) {
    if (TEMPORARY.test(name)) ifPossible(() => fs.unlinkSync(join(folder, name)));
  }
}

function writeFlushed(path: string, text: string | Uint8Array, original: Stats | undefined): void {
  withOpen(path, 'wx', original?.mode, (descriptor) => {
    fs.writeFileSync(descriptor, text);
    if (original !== undefined) {
      ifPossible(() => fs.fchownSync(descriptor, original.uid, original.gid));
      // The mode given at creation is narrowed by the umask. Some disks have no modes to set.
      ifPossible(() => fs.fchmodSync(descriptor, original.mode));
    }
    fs.fsyncSync(descriptor);
  });
}

export function withOpen<T>(
  path: string,
  flags: string,
  mode: number | undefined,
  use: (descriptor: number) => T,
): T {
  const descriptor = fs.openSync(path, flags, mode);
  try {
    return use(descriptor);
  } finally {
    fs.closeSync(descriptor);
  }
}

function removeEmptyFolders(deepest: string, highest: string): void {
  for (let folder = deepest; folder.length >= highest.length; folder = dirname(folder)) {
    ifPossible(() => fs.rmdirSync(folder));
  }
}
