/** The spellings of a path that a path guard is tried on, also after its workflow was renamed or moved. */
import { folderOf, foldPath, isWithin, joinPath } from '../files/paths.ts';
import type { Files } from '../vault/access.ts';

/** A folder in a guard's examples that may be what its workflow was once called. */
export interface FormerFolder {
  folder: string;
  /** The lesson's stored id was made in that folder. */
  isProven: boolean;
  /** Otherwise the folder must be gone, and one of these must be in the workflow now. `''` always is. */
  signs: string[];
}

/** The path from each of the workflows that hold it. */
export function fromWorkflows(path: string, workflows: readonly string[]): string[] {
  return workflows
    .filter((workflow) => workflow !== '' && isWithin(foldPath(folderOf(path)), foldPath(workflow)))
    .map((workflow) => path.split('/').slice(workflow.split('/').length).join('/'));
}

export async function exists(files: Pick<Files, 'list'>, path: string): Promise<boolean> {
  const listing = await files.list(folderOf(path)).catch(() => null);
  return !listing || [...listing.folders, ...listing.files].some((each) => foldPath(each) === foldPath(path));
}

/** A folder that is still there, from the vault's root or from the workflow, is one that the guard rightly names. */
export async function isGone(files: Pick<Files, 'list'>, folder: string, workflow: string): Promise<boolean> {
  return !(await exists(files, folder)) && !(await exists(files, joinPath(workflow, folder)));
}

export async function wasWorkflow(
  files: Pick<Files, 'list'>,
  { folder, isProven, signs }: FormerFolder,
  workflow: string,
): Promise<boolean> {
  if (isProven) return true;
  if (!(await isGone(files, folder, workflow))) return false;
  for (const sign of signs) if (sign === '' || (await exists(files, joinPath(workflow, sign)))) return true;
  return false;
}
