import fs from 'node:fs';
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import { ifPossible } from './file-errors.mts';

/** The way from a folder on disk to a place in it, with `/`. Null when the place lies outside. */
export function within(root: string, place: string): string | null {
  const parts = relative(root, place).split(sep);
  return parts[0] === '..' || isAbsolute(parts.join(sep)) ? null : parts.join('/');
}

/** The vault path of a place on disk, or null when it lies outside. The vault may be reached through a link. */
export function inVault(root: string, place: string): string | null {
  return within(root, place) ?? within(realPlace(root), realPlace(place));
}

function realPlace(place: string): string {
  const real = ifPossible(() => fs.realpathSync.native(place));
  return real ?? (dirname(place) === place ? place : join(realPlace(dirname(place)), basename(place)));
}

/** Takes a path as a shell or a model may write it: with backslashes, from `~`, or as Git Bash's `/c/`. */
export function placeOnDisk(cwd: string, path: string): string {
  const home = process.env.HOME ?? process.env.USERPROFILE ?? '~';
  const plain = path.replace(/^(?:~|\$HOME|\$\{HOME\})(?=[\\/]|$)/, () => home).replaceAll('\\', '/');
  return resolve(cwd, sep === '/' ? plain : plain.replace(/^\/([a-z])\//i, '$1:/'));
}
