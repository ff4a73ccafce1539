/** Tells a new workflow from a slip of the keys, which would put a lesson where no run ever looks. */
import { ancestry, folderOf, foldPath, isHidden, nameOf } from '../../files/paths.ts';
import { Refusal } from '../../refusal.ts';
import { typos, wordsOf } from '../../text/words.ts';
import type { VaultAccess } from '../../vault/access.ts';
import { existingSpelling, walkVault } from '../../vault/walk.ts';
import type { Catalog } from './catalog.ts';

const MOST_NAMED = 3;
/** Shorter names, such as `App` and `Api`, differ by one letter on purpose. */
const SHORTEST_WITH_TYPO = 4;
const SHORTEST_WITH_TWO_TYPOS = 8;

/**
 * The folders that a path may have been meant for, workflows first. None if the path exists, in any letter case, or
 * is like no other.
 */
export function nearFolders(
  path: string,
  folders: readonly string[],
  workflows: readonly string[],
): string[] {
  const existing = new Set(['', ...folders].map(foldPath));
  const firstNew = ancestry(path)
    .filter((each) => !existing.has(foldPath(each)))
    .at(-1);
  if (firstNew === undefined || isHidden(path)) return [];

  const isBeside = (folder: string): boolean => foldPath(folderOf(folder)) === foldPath(folderOf(firstNew));
  const misspelt = folders
    .filter((folder) => isBeside(folder) && isLike(nameOf(firstNew), nameOf(folder)))
    .map((folder) => folder + path.slice(firstNew.length));
  const misplaced = workflows.filter((workflow) => workflow !== '' && isMisplaced(path, workflow, firstNew));
  const rank = (folder: string): number => Number(!workflows.includes(folder));
  return [...new Set([...misspelt, ...misplaced])].sort((a, b) => rank(a) - rank(b)).slice(0, MOST_NAMED);
}

/** Whether the path leaves out some of the workflow's parent folders, or starts above the vault. */
function isMisplaced(path: string, workflow: string, firstNew: string): boolean {
  if (!isLike(nameOf(path), nameOf(workflow))) return false;
  const parents = workflow.split('/').slice(0, -1);
  const leavesOut = path
    .split('/')
    .slice(0, -1)
    .every((typed) => parents.some((real) => isLike(typed, real)));
  return leavesOut || (!firstNew.includes('/') && foldPath(path).endsWith(`/${foldPath(workflow)}`));
}

/** A number that only puts a folder in order, as in `02.Newsletter`. */
const ORDER_NUMBER = /^(\d{1,3})[. _-]+(?=\p{L})/u;

function nameWords(name: string): string[] {
  return wordsOf(name.replace(ORDER_NUMBER, ''));
}

function isLike(typed: string, real: string): boolean {
  const [one, other] = [nameWords(typed).join(''), nameWords(real).join('')];
  if (one === other) return one !== '' || foldPath(typed) === foldPath(real);
  if (Number(typed) === Number(ORDER_NUMBER.exec(real)?.[1])) return true;
  // `Week 2` follows `Week 1`.
  const [ours, theirs] = [one, other].map((name) => name.replace(/\D/g, ''));
  if (ours && theirs && ours !== theirs) return false;
  const length = Math.min(one.length, other.length);
  if (length < SHORTEST_WITH_TYPO) return `${one}s` === other || one === `${other}s`;
  const limit = length < SHORTEST_WITH_TWO_TYPOS ? 1 : 2;
  const whole = (name: string): string => wordsOf(name).join('');
  return (
    typos(one, other, limit, 1) <= limit ||
    typos(whole(typed), whole(real), limit, 1) <= limit ||
    other.startsWith(one) ||
    nameWords(real).includes(one)
  );
}

export function nearFolderQuestion(path: string, near: readonly string[]): string {
  return `There is no folder ${path}. Did you mean ${near.join(' or ')}?`;
}

/** Refuses a folder that does not exist, if its name is close to one that does. */
export async function refuseNearMiss(
  vault: VaultAccess,
  { workflows }: Catalog,
  path: string,
  wayOut: string,
): Promise<void> {
  const folder = await existingSpelling(vault.files, path);
  if (folder === '' || (await vault.files.list(folderOf(folder))).folders.includes(folder)) return;
  const near = nearFolders(folder, (await walkVault(vault)).folders, workflows);
  if (near.length > 0) throw new Refusal(`${nearFolderQuestion(folder, near)} ${wayOut}`, 'workflow');
}
