/** The folders whose files are not the vault's own: libraries and builds that git ignores, and git worktrees. */
import { ancestry, folderOf, isHidden, joinPath, nameOf } from '../files/paths.ts';
import type { Files } from './access.ts';

/** Nobody keeps notes under these names. */
const LIBRARY = /^(?:venv.*|.*[-_]venv|virtualenv|(?:site|dist)-packages|__pycache__|bower_components|Pods)$/;
/** These may also be a person's, as in an ignored `Private/build`. So a pattern has to single them out. */
const PERHAPS_LIBRARY =
  /^(?:_?(?:build|deps|site)|(?:dist|build|cmake-build)-.+|dist|target|out|vendor|third[-_]party|external|env|libs?|lib64|bin|obj|packages|coverage|Carthage|DerivedData)$/;
/** Those of them that can also name a subject. What is in `dist` or `out` was put there by a tool. */
const PERHAPS_OWN = /^(?:build|site|env|vendor|third[-_]party|external|libs?|packages|bin)$/;
/** A name that only a wildcard matches. */
const ANY = '\u0001';

export function isSurelyLibrary(folder: string): boolean {
  return LIBRARY.test(nameOf(folder));
}

export function mayBeOwn(folder: string): boolean {
  return PERHAPS_OWN.test(nameOf(folder));
}

function mayBeLibrary(folder: string): boolean {
  return isSurelyLibrary(folder) || PERHAPS_LIBRARY.test(nameOf(folder));
}

/** Whether a file or folder that stands directly in the folder is skipped. */
type SkipRule = (path: string, isFolder: boolean) => boolean;

async function skipRuleOf(files: Files, folder: string, mayHaveGitFile: boolean): Promise<SkipRule | null> {
  if (folder === '') return null;
  const read = (path: string): Promise<string | null> => files.read(path).catch(() => null);
  // A submodule has such a file too, which leads to `modules`.
  if (
    mayHaveGitFile &&
    /^gitdir:.*[/\\]worktrees[/\\][^/\\]+$/m.test((await read(`${folder}/.git`))?.trim() ?? '')
  )
    return () => true;

  if (!mayBeLibrary(folder)) return null;
  const name = nameOf(folder);
  for (const above of ancestry(folder)) {
    const patterns = await read(joinPath(above, '.gitignore'));
    if (patterns === null) continue;
    // Loaded only now, so that it does not slow the start of every hook.
    const { default: ignore } = await import('ignore');
    const rules = ignore({ ignorecase: false, allowRelativePaths: true }).add(patterns);
    const ignoresAllIn = (path: string): boolean => rules.ignores(joinPath(path, ANY));
    const own = folder.slice(joinPath(above, '').length);
    if (own !== '' && rules.test(`${own}/`).unignored) return null;
    const isSingledOut = (path: string): boolean =>
      ignoresAllIn(path) && !ignoresAllIn(joinPath(folderOf(path), ANY));
    if (ignoresAllIn(own) && (own === '' || LIBRARY.test(name) || [own, name].some(isSingledOut)))
      return (path, isFolder) => rules.ignores(joinPath(own, nameOf(path)) + (isFolder ? '/' : ''));
  }
  return null;
}

/** Where a person keeps lessons for a folder. A library's files lie deeper. */
const NEAR_THE_TOP = /^(?:\/(?:tasks(?:\/lessons)?|\.learnings|\.claude))?(?:\/[^/]+)?$/;

/**
 * Whether a lesson file in these skipped folders is likely a person's own, as `build/LESSONS.md` may be. For a
 * folder, whether it could hold such a file.
 */
export async function isOwnInLibrary(
  files: Files,
  path: string,
  isFolder: boolean,
  [library = '', ...inner]: readonly string[],
): Promise<boolean> {
  const rest = path.slice(library.length);
  if (inner.length > 0 || !mayBeOwn(library)) return false;
  if (!NEAR_THE_TOP.test(isFolder ? `${rest}/${ANY}` : rest)) return false;
  const listing = await files.list(library);
  const names = [...listing.files, ...listing.folders].map(nameOf);
  if (
    names.includes('pyvenv.cfg') ||
    names.includes('conda-meta') ||
    listing.files.includes(`${library}/.git`)
  )
    return false;
  return isFolder || !(await isBuiltCopy(files, library, rest.slice(1)));
}

/** A line without its bullet or its mark of retirement. */
const unmarked = (line: string): string => line.replace(/^(?:[-*+]|\d+[.)]) (?:\(Retired .*?\) )?/, '');

/** Whether the file mostly repeats its namesake above or beside the build, which may have been edited since. */
async function isBuiltCopy(files: Files, build: string, name: string): Promise<boolean> {
  const linesIn = async (folder: string): Promise<string[]> =>
    (await files.read(joinPath(folder, name)).catch(() => null))?.match(/\S(?:.*\S)?/g) ?? [];
  // Headings are the same in every new file.
  const lines = (await linesIn(build)).filter((line) => !line.startsWith('#')).map(unmarked);
  if (lines.length === 0) return false;
  const beside = (await files.list(folderOf(build))).folders.filter(
    (folder) => !isHidden(nameOf(folder)) && !mayBeLibrary(folder),
  );
  for (const folder of [...ancestry(folderOf(build)), ...beside]) {
    const original = new Set((await linesIn(folder)).map(unmarked));
    if (lines.filter((line) => original.has(line)).length * 2 >= lines.length) return true;
  }
  return false;
}

/**
 * A `list` for a walk from the root down, which shows nothing in a library or a worktree. It does show what `keeps`
 * asks for, given the skipped folders around it.
 */
export function withoutLibraries(
  files: Files,
  keeps: (path: string, isFolder: boolean, around: readonly string[]) => Promise<boolean> | false = () =>
    false,
): Files['list'] {
  const skippedAround = new Map<string, string[]>();
  return async (folder) => {
    const listing = await files.list(folder);
    const skips = await skipRuleOf(files, folder, listing.files.includes(`${folder}/.git`));
    const above = skippedAround.get(folder) ?? [];
    if (!skips && above.length === 0) return listing;
    const shownOf = async (paths: readonly string[], isFolder: boolean): Promise<string[]> => {
      const shown: string[] = [];
      for (const path of paths) {
        const around = skips?.(path, isFolder) ? [...above, folder] : above;
        if (isFolder) skippedAround.set(path, around);
        if (around.length === 0 || (await keeps(path, isFolder, around))) shown.push(path);
      }
      return shown;
    };
    return {
      ...listing,
      files: await shownOf(listing.files, false),
      folders: await shownOf(listing.folders, true),
    };
  };
}

/** The skipped folders around a file, which need not exist. */
export async function librariesAround(files: Files, path: string): Promise<string[]> {
  const around: string[] = [];
  for (const each of ancestry(path).slice(0, -1)) {
    const skips = await skipRuleOf(files, folderOf(each), true);
    if (skips?.(each, each !== path)) around.push(folderOf(each));
  }
  return around;
}
