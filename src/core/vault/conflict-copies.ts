import { conflictCopyProblem } from '../files/conflicts.ts';
import { originalOfConflictCopy } from '../files/copy-names.ts';
import { folderOf, foldPath } from '../files/paths.ts';
import type { Problem } from '../refusal.ts';
import type { Files } from './access.ts';

/** A problem for each conflict copy that a sync tool has left beside this file. */
export async function conflictCopyProblems(files: Files, path: string): Promise<Problem[]> {
  return (await files.list(folderOf(path))).files
    .filter((each) => foldPath(originalOfConflictCopy(each) ?? '') === foldPath(path))
    .map((copy) => conflictCopyProblem(copy, path));
}
