/** Finds what a command's words name on disk. A command may have a great many words, so every answer is kept. */
import { basename, dirname, join, parse, sep } from 'node:path';
import { foldPath, joinPath } from '../../core/files/paths.ts';
import { LONGEST_PATH } from '../../core/guards/shell/script.ts';
import { getOrCreate } from '../../core/maps.ts';
import { ifPossible } from '../disk/file-errors.mts';
import { fs } from '../disk/fs.mts';
import { vaultPathOf } from '../disk/paths.mts';
import { inVaultsCheckout, placeInVault } from '../disk/worktrees.mts';

/** The part of a path that exists. */
export interface Found {
  /** The vault path of the deepest folder on the way, or null outside the vault. */
  folder: string | null;
  /** The same, or that of the file. */
  path: string | null;
  /** What the whole path is. */
  kind: 'folder' | 'file' | 'missing';
}

export interface Disk {
  find: (diskPath: string) => Found;
  /** The vault path of a file that need not exist. */
  locate: (diskPath: string) => string | null;
  holdsVault: (folder: string) => boolean;
  /** False if a word is sure to name nothing in the folder. It asks the disk only once a folder. */
  mayName: (folder: string, word: string) => boolean;
  /** What a path with `*`, `?` or `[…]` may stand for. Only the parts with those have to exist. */
  glob: (diskPath: string) => string[];
}

const GLOB = /[*?[]/;
const MOST_BRACE_WORDS = 256;
/** A glob that would read more folders than this stands for the whole of the folder where it starts. */
const MOST_GLOB_FOLDERS = 2000;

export function isGlob(text: string): boolean {
  return GLOB.test(text);
}

export function openDisk(root: string): Disk {
  const found = new Map<string, Found>();
  const listings = new Map<string, string[]>();
  const names = new Map<string, Set<string> | false>();
  const holders = new Map<string, boolean>();

  const find = (diskPath: string): Found =>
    getOrCreate(found, diskPath, () => {
      const stats = ifPossible(() => fs.statSync(diskPath, { throwIfNoEntry: false }));
      if (stats?.isDirectory() || dirname(diskPath) === diskPath) {
        const folder = placeInVault(root, diskPath);
        return { folder, path: folder, kind: 'folder' };
      }
      const above = find(dirname(diskPath));
      if (!stats) return { ...above, kind: 'missing' };
      const { folder } = above;
      return { folder, path: folder === null ? null : joinPath(folder, basename(diskPath)), kind: 'file' };
    });

  const glob = (diskPath: string): string[] => {
    const top = parse(diskPath).root;
    let paths = [top];
    for (const part of diskPath.slice(top.length).split(sep)) {
      if (!isGlob(part)) paths = paths.map((path) => join(path, part));
      else if (part === '**' || paths.length > MOST_GLOB_FOLDERS) return paths;
      else {
        const list = (folder: string): string[] => ifPossible(() => fs.readdirSync(folder)) ?? [];
        const isNamed = nameTest(part);
        paths = paths.flatMap((folder) =>
          getOrCreate(listings, folder, list).flatMap((name) => (isNamed(name) ? join(folder, name) : [])),
        );
      }
    }
    return paths;
  };

  const holdsVault = (folder: string): boolean =>
    getOrCreate(holders, folder, () => vaultPathOf(inVaultsCheckout(root, folder), root) !== null);
  const locate = (diskPath: string): string | null => {
    const { path, kind } = find(diskPath);
    if (path === null || kind !== 'missing') return path;
    return joinPath(locate(dirname(diskPath)) ?? '', basename(diskPath));
  };

  const mayName = (folder: string, word: string): boolean => {
    const first = /^[^/\\]*/.exec(word)?.[0] ?? '';
    if (/^$|^\.$|^[~$`]|[*?[{:]/.test(first) || word.includes('..')) return true;
    const known = getOrCreate(names, folder, () => {
      const listed = find(folder).kind === 'missing' ? [] : ifPossible(() => fs.readdirSync(folder));
      return listed ? new Set(listed.map(foldPath)) : false;
    });
    return !known || known.has(foldPath(first));
  };
  return { find, locate, glob, holdsVault, mayName };
}

/** Each piece between two stars is matched at its first place, so that no glob can backtrack. */
function nameTest(glob: string): (name: string) => boolean {
  const pieces = glob.split(/\*+/).map((piece) =>
    piece.replace(/\[\[:\w+:\]\]|\[[!^]?[^\]]+\]|[\\^$.+?()[\]{}|]/g, (sign) => {
      if (sign === '?' || sign.startsWith('[[:')) return '.';
      return sign.length > 1 ? sign.replace(/^\[!/, '[^') : `\\${sign}`;
    }),
  );
  const [first = '', ...rest] = pieces;
  const last = rest.pop();
  const middle = rest.map((piece, at) => `(?=(.*?${piece}))\\${at + 1}`).join('');
  const pattern = ifPossible(() => new RegExp(`^${first}${middle}${last === undefined ? '' : `.*${last}`}$`));
  return (name) => (glob.startsWith('.') || !name.startsWith('.')) && pattern?.test(name) === true;
}

/** The words that `{News,Site}/out` stands for. */
export function expandBraces(word: string): string[] {
  const words = [word];
  for (let at = 0; at < words.length && words.length < MOST_BRACE_WORDS && word.length < LONGEST_PATH;) {
    const text = words[at] ?? '';
    const group = [...text.matchAll(/\{([^{}]*)\}/g)].find(([, inside]) => inside?.includes(','));
    if (!group) at++;
    else {
      const [before, after] = [text.slice(0, group.index), text.slice(group.index + group[0].length)];
      words.splice(at, 1, ...(group[1] ?? '').split(',').map((choice) => before + choice + after));
    }
  }
  return words;
}
