import fs from 'node:fs';
import { basename, dirname, join, relative, resolve } from 'node:path';
import { decodeFile } from '../../core/files/decode.ts';
import { ancestry, folderOf, joinPath } from '../../core/files/paths.ts';
import { Refusal } from '../../core/refusal.ts';
import { checkSize } from '../../core/text/limits.ts';
import type { FileIdentity, Files, Listing } from '../../core/vault/access.ts';
import { explainFileErrors, ifPossible, unlessMissing } from './file-errors.mts';
import { relativeWithin } from './paths.mts';
import { readSettled, readSmallFile } from './read-file.mts';
import { replaceFile } from './replace-file.mts';

const UPDATE_ATTEMPTS = 10;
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
        const bytes = readSmallFile(`${root}/${path}`) ?? readBytes(path, join(root, path));
        return bytes === null ? null : decodeFile(path, bytes);
      }),
    identify: (path) => Promise.resolve(ifPossible(() => identify(root, path)) ?? undefined),
    checkWritable: (path) => explainFileErrors('write', path, () => void writableTarget(root, path)),
    update: (path, change) => explainFileErrors('write', path, () => update(root, path, change)),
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

/** Leaves out a link to a folder above itself, whose files would be listed endlessly. */
function listLinkedFolder(root: string, link: string, listing: Listing): void {
  const target = fs.realpathSync.native(join(root, link));
  const above = ancestry(folderOf(link)).map((folder) => fs.realpathSync.native(join(root, folder)));
  if (above.some((folder) => relativeWithin(target, folder) !== null)) return;
  listing.folders.push(link);
  if (above.some((folder) => relativeWithin(folder, target) !== null)) (listing.aliases ??= []).push(link);
}

function identify(root: string, path: string): FileIdentity {
  const target = fs.realpathSync.native(join(root, path));
  const { dev, ino, nlink } = fs.statSync(target, { bigint: true });
  // Some network disks give every file the same number, so the number is trusted only for a hard link.
  return { key: nlink > 1 ? `${dev}:${ino}` : target, realPath: relativeWithin(root, target) };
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

function update(root: string, path: string, change: (text: string | null) => string): void {
  for (let attempt = 0; attempt < UPDATE_ATTEMPTS; attempt++) {
    const target = writableTarget(root, path);
    const bytes = readBytes(path, target);
    const before = bytes === null ? null : decodeFile(path, bytes);
    const after = change(before);
    const isUnchanged = (): boolean => {
      const current = readBytes(path, target);
      return current === null || bytes === null ? current === bytes : current.equals(bytes);
    };
    if (after === before || replaceFile(target, after, isUnchanged)) return;
  }
  throw new Refusal(`Another program keeps changing ${path}. Try again when it has finished.`);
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

function targetInVault(root: string, path: string): string {
  const target = followLinks(join(root, path));
  if (relativeWithin(root, target) !== null) return target;
  throw new Refusal(`${path} leads outside the vault, where nothing is written. Choose a path inside it.`);
}

/** Where a write would land, also when the file, or the file that a link names, does not exist yet. */
function followLinks(path: string, linksFollowed = 0): string {
  const real = unlessMissing(() => fs.realpathSync.native(path));
  if (real !== null) return real;
  const folder = followLinks(dirname(path), linksFollowed);
  const diskPath = join(folder, basename(path));
  const link = ifPossible(() => fs.readlinkSync(diskPath));
  if (link === null) return diskPath;
  if (linksFollowed > 40) throw Object.assign(new Error('Too many links'), { code: 'ELOOP' });
  return followLinks(resolve(folder, link), linksFollowed + 1);
}
