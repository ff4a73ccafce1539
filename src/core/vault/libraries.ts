/** The folders whose files are not the vault's own: libraries and builds that git ignores, and git worktrees. */
import { ancestry, folderOf, joinPath, nameOf } from '../files/paths.ts';
import type { Files } from './access.ts';

/** Nobody keeps notes under these names. */
const LIBRARY = /^(?:venv.*|.*[-_]venv|virtualenv|(?:site|dist)-packages|__pycache__|bower_components|Pods)$/;
/** These may also be a person's, as in an ignored `Private/build`. So a pattern has to single them out. */
const PERHAPS_LIBRARY =
  /^(?:_?(?:build|deps|site)|(?:dist|build|cmake-build)-.+|dist|target|out|vendor|third[-_]party|external|env|libs?|lib64|bin|obj|packages|coverage|Carthage|DerivedData)$/;
/** A name that only a wildcard matches. */
const ANY = '\u0001';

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

  const name = nameOf(folder);
  if (!LIBRARY.test(name) && !PERHAPS_LIBRARY.test(name)) return null;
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

/**
 * A `list` for a walk from the root down, which shows nothing in a library or a worktree. It does show what `keeps`
 * asks for, given the names of the skipped folders around it.
 */
export function withoutLibraries(
  files: Files,
  keeps: (path: string, isFolder: boolean, around: readonly string[]) => boolean = () => false,
): Files['list'] {
  const skippedAround = new Map<string, string[]>();
  return async (folder) => {
    const listing = await files.list(folder);
    const skips = await skipRuleOf(files, folder, listing.files.includes(`${folder}/.git`));
    const above = skippedAround.get(folder) ?? [];
    if (!skips && above.length === 0) return listing;
    const isShown = (isFolder: boolean) => (path: string) => {
      const around = skips?.(path, isFolder) ? [...above, nameOf(folder)] : above;
      if (isFolder) skippedAround.set(path, around);
      return around.length === 0 || keeps(path, isFolder, around);
    };
    return {
      ...listing,
      files: listing.files.filter(isShown(false)),
      folders: listing.folders.filter(isShown(true)),
    };
  };
}

/** The names of the skipped folders around a file, which need not exist. */
export async function librariesAround(files: Files, path: string): Promise<string[]> {
  const around: string[] = [];
  for (const each of ancestry(path).slice(0, -1)) {
    const skips = await skipRuleOf(files, folderOf(each), true);
    if (skips?.(each, each !== path)) around.push(nameOf(folderOf(each)));
  }
  return around;
}
