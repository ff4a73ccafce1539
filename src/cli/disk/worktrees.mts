/** A path in any git worktree of the vault's repository stands for the same path of the vault. Git is never run. */
import { basename, dirname, join, relative, resolve } from 'node:path';
import { ifPossible } from './file-errors.mts';
import { fs } from './fs.mts';
import { realPath, vaultPathOf } from './paths.mts';

interface Checkout {
  /** The folder that holds `.git`. */
  top: string;
  /** Git's own folder, which all the worktrees of a repository share. */
  repository: string;
  isLinked: boolean;
}

function readText(file: string): string | null {
  return ifPossible(() => fs.readFileSync(file, 'utf8').trim());
}

function checkoutAt(top: string): Checkout | null {
  const dotGit = join(top, '.git');
  const stats = ifPossible(() => fs.statSync(dotGit, { throwIfNoEntry: false }));
  if (!stats) return null;
  if (stats.isDirectory()) return { top, repository: realPath(dotGit), isLinked: false };
  const named = stats.isFile() ? /^gitdir: *(.+)/.exec(readText(dotGit) ?? '')?.[1] : undefined;
  if (named === undefined) return null;
  const own = resolve(top, named);
  // A submodule has a `.git` file too, but no `commondir`.
  const shared = readText(join(own, 'commondir'));
  return { top, repository: realPath(resolve(own, shared ?? '.')), isLinked: shared !== null };
}

/** The checkouts that hold a path, the innermost first. */
function checkoutsAround(diskPath: string): Checkout[] {
  const checkouts: Checkout[] = [];
  for (let folder = diskPath; ; folder = dirname(folder)) {
    const checkout = checkoutAt(folder);
    if (checkout) checkouts.push(checkout);
    if (dirname(folder) === folder) return checkouts;
  }
}

/** The same path in the checkout that holds the vault. A path in no other worktree of its repository is unchanged. */
export function inVaultsCheckout(root: string, diskPath: string): string {
  const [own] = checkoutsAround(realPath(root));
  if (!own) return diskPath;
  const real = realPath(diskPath);
  const other = checkoutsAround(real).find(({ repository }) => repository === own.repository);
  return other && other.top !== own.top ? join(own.top, relative(other.top, real)) : diskPath;
}

/** The vault path that an absolute path stands for, or null if it is neither in the vault nor in a worktree's copy. */
export function placeInVault(root: string, diskPath: string): string | null {
  return vaultPathOf(root, inVaultsCheckout(root, diskPath));
}

/**
 * For a folder in a linked worktree, the same folder in the repository's main checkout, where it may not exist.
 * Null for any other folder, and for a bare repository, which has no main checkout.
 */
export function inMainCheckout(folder: string): string | null {
  const real = realPath(folder);
  const linked = checkoutsAround(real).find(({ isLinked }) => isLinked);
  if (!linked) return null;
  const { top, repository } = linked;
  // A submodule's repository is kept apart from its checkout, and names it.
  const named = /^\s*worktree\s*=\s*(.+?)\s*$/m.exec(readText(join(repository, 'config')) ?? '')?.[1];
  const main = named ?? (basename(repository) === '.git' ? '..' : null);
  return main === null ? null : resolve(repository, main, relative(top, real));
}
