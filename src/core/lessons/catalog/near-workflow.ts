/** Tells a new workflow from a slip of the keys, which would put a lesson where no run ever looks. */
import { ancestry, folderOf, foldPath, isHidden, nameOf } from '../../files/paths.ts';
import { Refusal } from '../../refusal.ts';
import { typos, wordsOf } from '../../text/words.ts';
import type { VaultAccess } from '../../vault/access.ts';
import { existingSpelling, isFolder, walkVault } from '../../vault/walk.ts';
import type { Catalog } from './catalog.ts';

const MOST_NAMED = 3;
/** In a shorter name, one changed letter is on purpose, as with `App` and `Api`. */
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
  return [...new Set([...misspelt, ...undoubled(path, firstNew, folders), ...misplaced])]
    .sort((a, b) => rank(a) - rank(b))
    .slice(0, MOST_NAMED);
}

/** `Newsletter` for `Newsletter/Newsletter`, which comes of joining a folder to a path that already names it. */
function undoubled(path: string, firstNew: string, folders: readonly string[]): string[] {
  const parent = folders.find((folder) => foldPath(folder) === foldPath(folderOf(firstNew)));
  if (parent === undefined) return [];
  const above = parent.split('/');
  const below = path.split('/').slice(above.length);
  const plain = (names: readonly string[]): string =>
    names.map((name) => nameWords(name).join('') || name).join('/');
  const doubled = above
    .map((_, at) => above.length - at)
    .find((count) => plain(above.slice(-count)) === plain(below.slice(0, count)));
  return doubled === undefined ? [] : [[parent, ...below.slice(doubled)].join('/')];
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
  if (length < SHORTEST_WITH_TYPO) return isShortSlip(one, other);
  if (differsInLabel(nameWords(typed), nameWords(real))) return false;
  const limit = length < SHORTEST_WITH_TWO_TYPOS ? 1 : 2;
  const whole = (name: string): string => wordsOf(name).join('');
  return (
    typos(one, other, limit, 1) <= limit ||
    typos(whole(typed), whole(real), limit, 1) <= limit ||
    other.startsWith(one) ||
    nameWords(real).includes(one)
  );
}

/** A plural, or a swapped, dropped or added letter after the first. `Log` and `Blog` are two words. */
function isShortSlip(one: string, other: string): boolean {
  const [short, long] = one.length <= other.length ? [one, other] : [other, one];
  if (long === `${short}s` || (short.length > 2 && long === `${short}es`)) return true;
  if (short.length < 3 || short[0] !== long[0] || /\d|^[ivx]+$/.test(long)) return false;
  const isOneSlip = typos(short, long, 1, 1) <= 1;
  return isOneSlip && (short.length < long.length || typos(short, long, 1, 2) > 1);
}

/** `Client B` stands beside `Client A`, and `Sales US` beside `Sales UK`. */
function differsInLabel(typed: readonly string[], real: readonly string[]): boolean {
  return (
    typed.length === real.length &&
    typed.some((word, at) => {
      const other = real[at] ?? '';
      const isShort = [word, other].every(
        (each) => each.length < SHORTEST_WITH_TYPO || /^[ivx]+$/.test(each),
      );
      return word !== other && isShort && !isShortSlip(word, other);
    })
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
  if (await isFolder(vault.files, folder)) return;
  const near = nearFolders(folder, (await walkVault(vault)).folders, workflows);
  if (near.length > 0) throw new Refusal(`${nearFolderQuestion(folder, near)} ${wayOut}`, 'workflow');
}
