import { resolve } from 'node:path';
import { git } from '../disk/git.mts';

export const DRIVER_NAME = 'mistake-ledger';

/** The git repository that a vault lies in. */
export interface Repository {
  /** Git is run here, at the top of the working tree, as it is when it calls a merge driver. */
  top: string;
  /** The vault's folder within it, with a closing `/`. Empty if the vault is the whole repository. */
  prefix: string;
}

/** Null when there is none, or git is not installed. */
export function findRepository(root: string): Repository | null {
  const [top, prefix = ''] = git(root, 'rev-parse', '--show-toplevel', '--show-prefix')?.split('\n') ?? [];
  return top ? { top, prefix } : null;
}

/** The `.git` folder that every working tree of the repository shares. */
export function commonFolder({ top }: Repository): string {
  return resolve(top, git(top, 'rev-parse', '--git-common-dir')?.trim() ?? '.git');
}
