/** The sources in the settings that lead nowhere. Their lessons and guards would be gone without a word. */
import { folderOf, reachesAny, vaultPath } from '../../files/paths.ts';
import type { Problem } from '../../refusal.ts';
import { isInIgnoredPaths } from '../../settings/ignored-paths.ts';
import {
  baseOf,
  isGlob,
  isMarkdownPath,
  mayLieIn,
  ownSource,
  shownPath,
  sourcesOver,
  type SourceSetting,
} from '../../settings/sources.ts';
import type { Files, VaultAccess } from '../../vault/access.ts';
import { existingSpelling, listingOnce, listOrNothing, walkFolders } from '../../vault/walk.ts';
import { listLessonFiles, workflowOfFile } from './lesson-files.ts';

/** With `folders`, only the sources that would reach one of them, or whose workflow is gone and may be one of them. */
export async function missingSources(stored: VaultAccess, folders?: readonly string[]): Promise<Problem[]> {
  const vault = forOneLook(stored);
  const { files, settings } = vault;
  const problems: Problem[] = [];
  for (const source of settings.sources) {
    const base = baseOf(source);
    if (source.dismissed || isInIgnoredPaths(settings, base)) continue;
    const workflow =
      source.workflow === undefined ? workflowOfFile(settings, base) : vaultPath(source.workflow);
    const hasWorkflow = (await find(files, workflow, 'folders')) !== undefined;
    if (folders && hasWorkflow && !reachesAny(workflow, folders)) continue;
    const report = (message: string): number =>
      problems.push({
        file: shownPath(source),
        line: null,
        message: `${message} Change or remove it in Sources.`,
      });
    const file = await find(files, base, 'files');
    if (isGlob(source.path)) {
      if (!(await hasMatch(vault, source)))
        report('This source is gone: no file matches it, so its lessons are not read.');
    } else if (file === undefined) {
      if ((await find(files, base, 'folders')) === undefined)
        report('This source is gone, so its lessons are not read.');
    } else if (!isMarkdownPath(file)) report('This source is not a Markdown file, so it is not read.');
    else if (file.normalize('NFC') !== base && !ownSource(settings, file))
      report(`This source is not read, because the file is spelled ${file}.`);
    if (source.workflow && !hasWorkflow)
      report(`This source applies to the folder ${workflow}, which is gone.`);
  }
  return problems;
}

/** These are no fault if the path was deleted. But what was renamed outside Obsidian is no longer dismissed. */
export async function missingDismissals(vault: VaultAccess): Promise<string[]> {
  const { files, settings } = forOneLook(vault);
  const gone: string[] = [];
  for (const source of settings.sources.filter(({ dismissed, withFolder }) => dismissed && !withFolder)) {
    const base = baseOf(source);
    if (((await find(files, base, 'files')) ?? (await find(files, base, 'folders'))) === undefined)
      gone.push(shownPath(source));
  }
  return gone;
}

function forOneLook(vault: VaultAccess): VaultAccess {
  return { ...vault, files: listingOnce(vault.files, (folder) => listOrNothing(vault.files, folder)) };
}

/** The path as it is spelled on disk, if it is there. */
async function find(files: Files, path: string, kind: 'files' | 'folders'): Promise<string | undefined> {
  if (path === '') return kind === 'folders' ? '' : undefined;
  const spelled = await existingSpelling(files, path);
  return (await files.list(folderOf(spelled)))[kind].find((each) => each === spelled);
}

/** A dismissed file is a match too. The search ends at the first. */
async function hasMatch(vault: VaultAccess, source: SourceSetting): Promise<boolean> {
  const settings = { ...vault.settings, sources: [source] };
  const listAll = listLessonFiles({ ...vault, settings });
  let isFound = false;
  const list: Files['list'] = async (folder) => {
    if (isFound || !mayLieIn(source, folder)) return { files: [], folders: [] };
    const listing = await listAll(folder);
    isFound = listing.files.some((file) => sourcesOver(settings, file).length > 0);
    return listing;
  };
  await walkFolders(vault, list, [''], true);
  return isFound;
}
