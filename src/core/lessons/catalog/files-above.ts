/** Reading only the lessons that reach certain folders, at a cost that does not grow with the vault. */
import { folderOf, foldPath, isHidden, joinPath, nameOf, reachesAny, vaultPath } from '../../files/paths.ts';
import { getOrCreate } from '../../maps.ts';
import { mayLieIn } from '../../settings/sources.ts';
import type { Files, Listing, VaultAccess } from '../../vault/access.ts';
import { listOnly, walkFolders } from '../../vault/walk.ts';
import { listLessonFiles, workflowOfFile } from './lesson-files.ts';
import { isSideFolder } from './side-folders.ts';

/**
 * The lesson files of every folder from the root down to each of these paths. A path may name a file, or
 * something that does not exist, and may be in another letter case.
 */
export async function lessonFilesAbove(vault: VaultAccess, paths: readonly string[]): Promise<string[]> {
  const { settings } = vault;
  const [listings, listAnew] = [new Map<string, Promise<Listing>>(), listLessonFiles(vault)];
  const list: Files['list'] = (folder) => getOrCreate(listings, folder, listAnew);
  const filesVia = async (start: string, enters: (folder: string) => boolean): Promise<string[]> =>
    (await walkFolders(vault, listOnly(list, Boolean, enters), [start], true)).files;

  const owners = new Set(['']);
  for (const path of new Set(paths)) for (const folder of await wayTo(list, path)) owners.add(folder);
  const found: string[] = [];
  for (const owner of owners) {
    // Unlike a side folder, a folder on the way is reported when it cannot be listed.
    await list(owner);
    const isOwned = (folder: string): boolean =>
      isHidden(folder.slice(joinPath(owner, '').length).split('/')[0] ?? '') ||
      isSideFolder(folder, 'start', owner);
    found.push(...(await filesVia(owner, isOwned)));
  }
  const sent = settings.sources.filter(
    ({ workflow, dismissed }) =>
      !dismissed && workflow !== undefined && reachesAny(vaultPath(workflow), ['', ...paths]),
  );
  const leadsOn = (folder: string): boolean =>
    reachesAny(folder, [settings.fleetFolder]) || sent.some((source) => mayLieIn(source, folder));
  found.push(...(await filesVia('', leadsOn)));

  // Any file in the fleet's folder may hold rows, which apply to the whole vault.
  return [...new Set(found)].filter(
    (path) =>
      reachesAny(workflowOfFile(settings, path), ['', ...paths]) ||
      foldPath(folderOf(path)) === foldPath(settings.fleetFolder),
  );
}

/** The folders below the root that lead to a path, as they are spelled on disk. */
async function wayTo(list: Files['list'], path: string): Promise<string[]> {
  const way: string[] = [];
  for (const name of path.split('/').filter(Boolean)) {
    const { folders } = await list(way.at(-1) ?? '');
    const next =
      folders.find((each) => nameOf(each) === name) ??
      folders.find((each) => foldPath(nameOf(each)) === foldPath(name));
    if (next === undefined) break;
    way.push(next);
  }
  return way;
}
