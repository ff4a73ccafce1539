/** Reading only the lessons that reach certain folders, at a cost that does not grow with the vault. */
import { foldPath, joinPath } from '../../files/paths.ts';
import { getOrCreate } from '../../maps.ts';
import type { Listing, VaultAccess } from '../../vault/access.ts';
import { isLessonPath, SIDE_FOLDERS } from './lesson-files.ts';

/**
 * The lesson files of every folder from the root down to each of these paths. A path may name a file, or
 * something that does not exist, and may be in another letter case.
 */
export async function lessonFilesAbove(
  { files, settings }: VaultAccess,
  paths: readonly string[],
): Promise<string[]> {
  const listings = new Map<string, Listing>();
  const list = async (folder: string): Promise<Listing> => {
    const listing = listings.get(folder) ?? (await files.list(folder));
    listings.set(folder, listing);
    return listing;
  };
  const byFoldedPath = new Map<string, Map<string, string>>();
  const child = async (folder: string, name: string): Promise<string | undefined> => {
    const { folders } = await list(folder);
    const path = joinPath(folder, name);
    if (folders.includes(path)) return path;
    const folded = getOrCreate(
      byFoldedPath,
      folder,
      () => new Map(folders.map((each) => [foldPath(each), each])),
    );
    return folded.get(foldPath(path));
  };
  const descend = async (path: string): Promise<string[]> => {
    const chain = [''];
    for (const name of path.split('/').filter(Boolean)) {
      const next = await child(chain.at(-1) ?? '', name);
      if (next === undefined) break;
      chain.push(next);
    }
    return chain;
  };

  const folders = new Set<string>();
  for (const path of new Set(['', ...paths])) for (const folder of await descend(path)) folders.add(folder);
  const sides = [...folders].flatMap((folder) => SIDE_FOLDERS.map((side) => joinPath(folder, side)));
  for (const wanted of [...sides, settings.fleetFolder]) {
    const deepest = (await descend(wanted)).at(-1) ?? '';
    if (foldPath(deepest) === foldPath(wanted)) folders.add(deepest);
  }

  const found: string[] = [];
  for (const folder of folders)
    found.push(...(await list(folder)).files.filter((path) => isLessonPath(settings, path)));
  return found;
}
