/** Which checkout of a repository holds the vault, and which is only a worktree's copy of it. */
import { join, relative, resolve } from 'node:path';
import { COPY_FOLDER, NODE_PATHS_FILE } from '../../core/agents/definition/cli-copy.ts';
import { fs } from '../disk/fs.mts';
import { realPath } from '../disk/paths.mts';
import { inMainCheckout, inVaultsCheckout } from '../disk/worktrees.mts';

/** Whether `connect` was run in this very folder. Git never brings the file that tells. */
function isOwnVault(folder: string): boolean {
  return fs.existsSync(join(folder, COPY_FOLDER, NODE_PATHS_FILE));
}

/** For a worktree's copy of a connected vault, that vault. Any other folder is its own. */
export function mainVault(root: string): string {
  const main = isOwnVault(root) ? null : inMainCheckout(root);
  return main !== null && fs.existsSync(join(main, COPY_FOLDER)) ? main : root;
}

/** The vault's place in the checkout that holds `folder`, if that is another checkout of its repository. */
function counterpart(root: string, folder: string): string | null {
  const inVault = inVaultsCheckout(root, folder);
  return inVault === folder ? null : resolve(realPath(folder), relative(inVault, realPath(root)));
}

/** Whether the folder is in a checkout that the vault does not answer for. A vault in a worktree answers for no other. */
export function isInOtherVault(root: string, folder: string): boolean {
  const other = counterpart(root, folder);
  return other !== null && (isOwnVault(other) || inMainCheckout(root) !== null);
}

/** The vault's copy in the worktree that holds `folder`. */
export function worktreeCopy(root: string, folder: string): string | null {
  const copy = counterpart(root, folder);
  return copy !== null && fs.existsSync(copy) && !isInOtherVault(root, folder) ? copy : null;
}
