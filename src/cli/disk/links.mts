/** Where symbolic and hard links lead. `root` is the vault's real path on disk. */
import { basename, dirname, join, resolve } from 'node:path';
import { ancestry, folderOf } from '../../core/files/paths.ts';
import { Refusal } from '../../core/refusal.ts';
import type { FileIdentity, Listing } from '../../core/vault/access.ts';
import { ifPossible, unlessMissing } from './file-errors.mts';
import { fs } from './fs.mts';
import { relativeWithin } from './paths.mts';

/** Leaves out a link to a folder above itself, whose files would be listed endlessly. */
export function listLinkedFolder(root: string, link: string, listing: Listing): void {
  const target = fs.realpathSync.native(join(root, link));
  const above = ancestry(folderOf(link)).map((folder) => fs.realpathSync.native(join(root, folder)));
  if (above.some((folder) => relativeWithin(target, folder) !== null)) return;
  listing.folders.push(link);
  if (above.some((folder) => relativeWithin(folder, target) !== null)) (listing.aliases ??= []).push(link);
}

export function identify(root: string, path: string): FileIdentity {
  const target = fs.realpathSync.native(join(root, path));
  const { dev, ino, nlink } = fs.statSync(target, { bigint: true });
  // Some network disks give every file the same number, so the number is trusted only for a hard link.
  return { key: nlink > 1 ? `${dev}:${ino}` : target, realPath: relativeWithin(root, target) };
}

export function targetInVault(root: string, path: string): string {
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
