/** The sources in the settings that lead nowhere. Their lessons and guards would be gone without a word. */
import { folderOf, foldPath, reachesAny, vaultPath } from '../../files/paths.ts';
import { getOrCreate } from '../../maps.ts';
import type { Problem } from '../../refusal.ts';
import { isInIgnoredPaths } from '../../settings/ignored-paths.ts';
import { baseOf, isMarkdownPath, ownSource } from '../../settings/sources.ts';
import type { Files, Listing, VaultAccess } from '../../vault/access.ts';
import { existingSpelling } from '../../vault/walk.ts';
import { workflowOfFile } from './lesson-files.ts';

/** With `folders`, only the sources that would reach one of them. */
export async function missingSources(
  { files, settings }: VaultAccess,
  folders?: readonly string[],
): Promise<Problem[]> {
  const listings = new Map<string, Promise<Listing>>();
  const list: Files['list'] = (folder) =>
    getOrCreate(listings, folder, () => files.list(folder).catch(() => ({ files: [], folders: [] })));
  const find = async (path: string, kind: 'files' | 'folders'): Promise<string | undefined> => {
    const spelled = await existingSpelling({ ...files, list }, path);
    return path === '' && kind === 'folders'
      ? ''
      : (await list(folderOf(spelled)))[kind].find((each) => each === spelled);
  };

  const problems: Problem[] = [];
  for (const source of settings.sources) {
    const base = baseOf(source);
    if (source.dismissed || isInIgnoredPaths(settings, base)) continue;
    if (folders && !reachesAny(workflowOfFile(settings, base), folders)) continue;
    const report = (message: string): number =>
      problems.push({
        file: base || source.path,
        line: null,
        message: `${message} Change or remove it in Sources.`,
      });
    const file = await find(base, 'files');
    if (file === undefined) {
      if ((await find(base, 'folders')) === undefined)
        report('This source is gone, so its lessons are not read.');
    } else if (!isMarkdownPath(file)) report('This source is not a Markdown file, so it is not read.');
    else if (file.normalize('NFC') !== base && !ownSource(settings, file))
      report(`This source is not read, because the file is spelled ${file}.`);
    const workflow = vaultPath(source.workflow ?? '');
    if (foldPath((await find(workflow, 'folders')) ?? '') !== foldPath(workflow))
      report(`This source applies to the folder ${workflow}, which is gone.`);
  }
  return problems;
}
