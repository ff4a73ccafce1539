/** Looks for files and sections that may hold lessons, and that are not read. It changes nothing. */
import { isNotePath, nameOf } from '../files/paths.ts';
import { readLessons } from '../lessons/catalog/both-sides.ts';
import type { Catalog } from '../lessons/catalog/catalog.ts';
import { sourceFor } from '../settings/sources.ts';
import type { VaultAccess } from '../vault/access.ts';
import { walkVault } from '../vault/walk.ts';
import { withChoices } from './choices.ts';
import { toSource, type Source } from './source.ts';

/** The hidden folders in which agents keep their instructions and memory. */
export const AGENT_FOLDERS = [
  '.agent',
  '.agents',
  '.claude',
  '.codex',
  '.cursor',
  '.github',
  '.jules',
  '.learnings',
];

/** If it is stopped, it gives what it has found so far. */
export async function suggestSources(
  vault: VaultAccess,
  catalog: Catalog,
  onProgress?: (done: number, total: number) => void,
  signal?: { readonly aborted: boolean },
): Promise<Source[]> {
  const { files } = await walkVault(vault, AGENT_FOLDERS);
  const paths = files.filter((path) => isNotePath(path) && !catalog.files.has(path));
  const found: Source[] = [];
  for (const [done, path] of paths.entries()) {
    await vault.yieldToUi();
    if (signal?.aborted) break;
    const source = await suggestionFor(vault, path);
    if (source) found.push(source);
    onProgress?.(done + 1, paths.length);
  }
  return found;
}

export async function suggestionFor(vault: VaultAccess, path: string): Promise<Source | null> {
  if (sourceFor(vault.settings, path) || !/lessons|mistakes|gotchas|pitfalls/i.test(nameOf(path)))
    return null;
  const text = (await vault.files.read(path).catch(() => null)) ?? '';
  const settings = withChoices(vault.settings, path, {});
  const file = { path, text, ...readLessons(settings, path, text) };
  return file.lessons.length > 0 ? toSource(settings, file, 'suggested') : null;
}
