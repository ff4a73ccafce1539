import { folderOf, foldPath, isHidden, isWithin, nameOf, resolveDots, withoutMd } from '../files/paths.ts';
import { addTo } from '../maps.ts';
import type { VaultAccess } from './access.ts';
import { walkWith, type HiddenFiles, type Walk } from './walk.ts';

/** The file that a link's path leads to from a note, or null when there is none. */
export type Resolve = (path: string, from: string) => string | null;

interface Candidate {
  file: string;
  folded: string;
}

/** Everything that a link can lead to. Ignored files count: we do not read them, but a link to one is not broken. */
export function linkTargets(vault: VaultAccess, hidden: HiddenFiles = () => false): Promise<Walk> {
  return walkWith({ ...vault, settings: { ...vault.settings, ignoredPaths: [] } }, hidden);
}

export async function vaultResolver(vault: VaultAccess, hidden: HiddenFiles): Promise<Resolve> {
  return createResolver((await linkTargets(vault, hidden)).files);
}

/**
 * Resolves links among these files as Obsidian does, for when Obsidian is not running. The rules are in
 * docs/lint.md.
 */
export function createResolver(files: readonly string[]): Resolve {
  const byName = new Map<string, Candidate[]>();
  for (const file of files) {
    const folded = foldPath(file);
    addTo(byName, nameOf(folded), { file, folded });
  }

  const find = (path: string, from: string): string | null => {
    const isBare = !path.includes('/');
    const namesakes = byName.get(isBare ? path : nameOf(path));
    if (!namesakes) return null;
    if (isBare && namesakes.length === 1) return namesakes[0]?.file ?? null;
    return bestMatch(namesakes, path, foldPath(folderOf(from)))?.file ?? null;
  };

  // The commonest link by far is the exact name or path of a note that has no namesake.
  const exact = new Map<string, string>();
  for (const [only, other] of byName.values()) {
    if (!only || other) continue;
    const name = /^([^.]+)\.md$/.exec(nameOf(only.file))?.[1];
    if (!name || name !== name.trim()) continue;
    exact.set(name, only.file);
    // A path with a dot in a folder's name is first tried as it is, and could find a file that has no extension.
    const path = withoutMd(only.file);
    if (path === path.trim() && !byName.has(foldPath(name))) exact.set(path, only.file);
  }

  return (written, from) => {
    const known = exact.get(written);
    if (known !== undefined) return known;
    const path = foldPath(written).trim();
    if (path === '') return from;
    return (path.includes('.') ? find(path, from) : null) ?? find(`${path}.md`, from);
  };
}

function bestMatch(namesakes: readonly Candidate[], path: string, folder: string): Candidate | undefined {
  const at = (place: string | null): Candidate | undefined =>
    namesakes.find(({ folded }) => folded === place);
  if (path.startsWith('/')) return at(resolveDots('', path));
  if (/(?:^|\/)\.\.?\//.test(path)) return at(resolveDots(folder, path));
  const matches = namesakes
    .filter(({ folded }) => folded.endsWith(`/${path}`))
    .sort((a, b) => a.folded.length - b.folded.length);
  // Obsidian sees no hidden file, so none takes a link from a file that it does see.
  const seen = matches.filter(({ folded }) => !isHidden(folded) || folderOf(folded) === folder);
  const best = seen.length > 0 ? seen : matches;
  return at(path) ?? best.find(({ folded }) => isWithin(folded, folder)) ?? best[0];
}
