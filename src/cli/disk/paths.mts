import { basename, dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import { ifPossible } from './file-errors.mts';
import { fs } from './fs.mts';

/** A path relative to a folder that contains it, written with `/`. Null when it lies outside that folder. */
export function relativeWithin(root: string, diskPath: string): string | null {
  const parts = relative(root, diskPath).split(sep);
  return parts[0] === '..' || isAbsolute(parts.join(sep)) ? null : parts.join('/');
}

/** Turns a path on disk into a path in the vault, or null when it lies outside. The vault may be reached through a link. */
export function vaultPathOf(root: string, diskPath: string): string | null {
  return relativeWithin(root, diskPath) ?? relativeWithin(realPath(root), realPath(diskPath));
}

/** Where a path's links lead. Its last parts need not exist. */
export function realPath(diskPath: string): string {
  const real = ifPossible(() => fs.realpathSync.native(diskPath));
  return (
    real ??
    (dirname(diskPath) === diskPath ? diskPath : join(realPath(dirname(diskPath)), basename(diskPath)))
  );
}

/** Makes a path absolute. A shell or an agent may write it with backslashes, from `~`, or as Git Bash's `/c/`. */
export function resolveDiskPath(cwd: string, path: string): string {
  const home = process.env.HOME ?? process.env.USERPROFILE ?? '~';
  const plain = path.replace(/^(?:~|\$HOME|\$\{HOME\})(?=[\\/]|$)/, () => home).replaceAll('\\', '/');
  return resolve(cwd, sep === '/' ? plain : plain.replace(/^\/([a-z])\//i, '$1:/'));
}
