import { basename, dirname, join, relative } from 'node:path';
import { decodeFile } from '../../core/files/decode.ts';
import { folderOf, joinPath } from '../../core/files/paths.ts';
import { Refusal } from '../../core/refusal.ts';
import { checkSize } from '../../core/text/limits.ts';
import type { Files, Listing } from '../../core/vault/access.ts';
import { RECOVERY_COPY, startsWith } from '../../core/vault/unfinished-write.ts';
import { explainFileErrors, ifPossible, unlessMissing } from './file-errors.mts';
import { fs } from './fs.mts';
import { identify, listLinkedFolder, targetInVault } from './links.mts';
import { relativeWithin } from './paths.mts';
import { readSettled, readSmallFile } from './read-file.mts';
import { mendUnfinishedWrite, readUnfinished, rewriteSafely } from './recovery.mts';
import { keepingLateLines, replaceFile } from './replace-file.mts';

const UPDATE_ATTEMPTS = 10;
/** Those that a script can name, as in `exec 3>> FILE`. */
const SHELL_DESCRIPTORS = [1, 2, 3, 4, 5, 6, 7, 8, 9];
const WRITE_BITS = 0o222;

/** A vault on disk. The calls inside are synchronous, which is faster than the thread pool for small files. */
export function nodeFiles(folder: string): Files {
  const root = fs.realpathSync.native(folder);
  /** The entry itself, and not what it leads to if it is a link. */
  const entryAt = (path: string): string => join(targetInVault(root, folderOf(path)), basename(path));
  return {
    list: (path) => explainFileErrors('read', path, () => list(root, path)),
    read: (path) =>
      explainFileErrors('read', path, () => {
        const bytes =
          readUnfinished(root, path) ?? readSmallFile(`${root}/${path}`) ?? readBytes(path, join(root, path));
        return bytes === null ? null : decodeFile(path, bytes);
      }),
    identify: (path) => Promise.resolve(ifPossible(() => identify(root, path)) ?? undefined),
    async isUnmerged(path) {
      // Loaded only now, since Node's module for child processes would slow the start of every hook.
      const { git } = await import('./git.mts');
      return Boolean(git(root, 'ls-files', '--unmerged', '--', `:(literal)${path}`));
    },
    mend: () =>
      explainFileErrors('write', `the file that ${RECOVERY_COPY} names`, () => mendUnfinishedWrite(root)),
    checkWritable: (path) => explainFileErrors('write', path, () => void writableTarget(root, path)),
    update: (path, change, isAppendedTo = () => false) =>
      explainFileErrors('write', path, () => update(root, path, change, isAppendedTo)),
    write: (path, text) =>
      explainFileErrors('write', path, () => {
        const target = writableTarget(root, path);
        fs.mkdirSync(dirname(target), { recursive: true });
        fs.writeFileSync(target, text);
      }),
    move: (from, to) =>
      explainFileErrors('write', to, () => {
        const target = writableTarget(root, to);
        if (fs.existsSync(target)) throw new Refusal(`${to} already exists, so ${from} was not moved.`);
        fs.mkdirSync(dirname(target), { recursive: true });
        fs.renameSync(entryAt(from), target);
      }),
    remove: (path) =>
      explainFileErrors('write', path, () => void unlessMissing(() => fs.unlinkSync(entryAt(path)))),
    removeIfEmpty: (path) =>
      explainFileErrors('write', path, () => void ifPossible(() => fs.rmdirSync(entryAt(path)))),
  };
}

function list(root: string, folder: string): Listing {
  const listing: Listing = { files: [], folders: [] };
  for (const entry of unlessMissing(() => fs.readdirSync(join(root, folder), { withFileTypes: true })) ??
    []) {
    const path = joinPath(folder, entry.name);
    const isLink = entry.isSymbolicLink();
    const isFolder = (isLink ? ifPossible(() => fs.statSync(join(root, path))) : entry)?.isDirectory();
    if (isFolder !== true) listing.files.push(path);
    else if (!isLink) listing.folders.push(path);
    else listLinkedFolder(root, path, listing);
  }
  return listing;
}

function readBytes(path: string, target: string): Buffer | null {
  const stats = unlessMissing(() => fs.statSync(target));
  if (stats === null) return null;
  // Reading a pipe or a device might never end. A folder fails below, with its own message.
  if (!stats.isFile() && !stats.isDirectory()) {
    throw new Refusal(`${path} is not a regular file. Remove it, or add it to the ignored paths.`);
  }
  checkSize(path, stats.size);
  return readSettled(target);
}

function update(
  root: string,
  path: string,
  change: (text: string | null) => string,
  isAppendedTo: (path: string) => boolean,
): void {
  let hasGrown = false;
  for (let attempt = 0; attempt < UPDATE_ATTEMPTS; attempt++) {
    const target = writableTarget(root, path);
    const bytes = readBytes(path, target);
    const before = bytes === null ? null : decodeFile(path, bytes);
    const after = change(before);
    if (after === before) return;
    const realPath = relativeWithin(root, target) ?? path;
    const encoded = Buffer.from(after);
    const isInPlace = hasGrown || [path, realPath].some(isAppendedTo) || isHeldElsewhere(target);
    const isUnchanged = (): boolean => {
      const current = readBytes(path, target);
      if (current === null || bytes === null) return current === bytes;
      // A script is appending to this file, so the next attempt treats it as a log.
      hasGrown = current.length > bytes.length && startsWith(current, bytes);
      return current.equals(bytes);
    };
    const written =
      bytes !== null && isInPlace
        ? rewriteSafely(root, realPath, bytes, encoded)
        : keepingLateLines(target, bytes, () => replaceFile(target, encoded, isUnchanged));
    if (written) return;
  }
  throw new Refusal(`Another program keeps changing ${path}. Try again when it has finished.`);
}

/** Whether a rename would cut someone off: a hard link, or the calling script, whose open files we inherit. */
function isHeldElsewhere(target: string): boolean {
  const file = fs.statSync(target, { throwIfNoEntry: false });
  if (!file) return false;
  const inherited = SHELL_DESCRIPTORS.map((descriptor) => ifPossible(() => fs.fstatSync(descriptor)));
  return file.nlink > 1 || inherited.some((open) => open?.ino === file.ino && open.dev === file.dev);
}

function writableTarget(root: string, path: string): string {
  const target = targetInVault(root, path);
  if (isReadOnly(target)) throw new Refusal(`${path} is read-only. Make it writable, then try again.`);
  let folder = dirname(target);
  while (!fs.existsSync(folder)) folder = dirname(folder);
  if (unlessMissing(() => fs.statSync(folder))?.isFile() === true) {
    const file = relative(root, folder);
    throw new Refusal(`Cannot write ${path}: ${file} is a file, not a folder. Choose another path.`);
  }
  // On Windows a folder's read-only attribute does not stop writes into it.
  if (process.platform !== 'win32' && isReadOnly(folder)) {
    throw new Refusal(`Cannot write ${path}: its folder is read-only. Make it writable, then try again.`);
  }
  return target;
}

/** Checked before each write, since the system would let root write, and a rename would replace a read-only file. */
function isReadOnly(diskPath: string): boolean {
  const stats = unlessMissing(() => fs.statSync(diskPath));
  if (stats === null) return false;
  if ((stats.mode & WRITE_BITS) === 0) return true;
  unlessMissing(() => fs.accessSync(diskPath, fs.constants.W_OK));
  return false;
}
