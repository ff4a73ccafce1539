import { Refusal } from '../refusal.ts';

export function folderOf(path: string): string {
  return path.slice(0, Math.max(path.lastIndexOf('/'), 0));
}

export function nameOf(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1);
}

export function joinPath(folder: string, name: string): string {
  return folder === '' ? name : `${folder}/${name}`;
}

export function isNotePath(path: string): boolean {
  return /\.md$/i.test(path);
}

export function withoutMd(path: string): string {
  return path.replace(/\.md$/i, '');
}

/** Whether `path` is `folder` or lies below it. */
export function isWithin(path: string, folder: string): boolean {
  return folder === '' || path === folder || path.startsWith(`${folder}/`);
}

/** The folder itself, then each parent up to the root. */
export function ancestry(folder: string): string[] {
  return folder === '' ? [''] : [folder, ...ancestry(folderOf(folder))];
}

/** The narrowest folder that holds all of these. */
export function sharedFolder(folders: readonly string[]): string {
  return ancestry(folders[0] ?? '').find((shared) => folders.every((each) => isWithin(each, shared))) ?? '';
}

/** Obsidian cannot see into a dot folder, so it can neither open nor link to such a path. */
export function isHidden(path: string): boolean {
  return path.startsWith('.') || path.includes('/.');
}

/** A path for comparing: letter case and Unicode spelling are evened out, as Obsidian's links and some disks do. */
export function foldPath(path: string): string {
  return /^[ -~]*$/.test(path)
    ? path.toLowerCase()
    : path.normalize('NFC').replaceAll('\u00a0', ' ').toLowerCase();
}

/** Turns a path that someone typed into a vault path, or refuses it. */
export function vaultPath(typed: string, field: string | null = null): string {
  const slashed = typed.trim().replaceAll('\\', '/');
  const refuse = (fault: string): Refusal =>
    new Refusal(`"${typed}" ${fault} outside the vault. Give a path relative to the vault's folder.`, field);
  if (/\p{Cc}/u.test(slashed))
    throw new Refusal('A path cannot hold a line break or control character.', field);
  if (slashed !== '/' && /^(\/|~(\/|$)|[a-z]:)/i.test(slashed)) throw refuse('starts');
  const path = resolveDots('', slashed);
  if (path === null) throw refuse('leads');
  return path;
}

/** The vault path that a path with `.` and `..` leads to from a folder. Null when it leaves the vault. */
export function resolveDots(folder: string, path: string): string | null {
  let place = folder;
  for (const part of path.split('/')) {
    if (part === '..' && place === '') return null;
    if (part === '..') place = folderOf(place);
    else if (part !== '' && part !== '.') place = joinPath(place, part);
  }
  return place;
}

/** Whether one of the paths is in the folder, in whatever letter case. */
export function reachesAny(folder: string, paths: readonly string[]): boolean {
  const folded = foldPath(folder);
  return paths.some((path) => isWithin(foldPath(path), folded));
}
