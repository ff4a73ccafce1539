/** An index, such as `tasks/lessons.md`, has its topic files in the folder of the same name beside it. */
import { folderOf, foldPath, withoutMd } from '../../files/paths.ts';
import { sourceFor } from '../../settings/sources.ts';
import type { VaultAccess } from '../../vault/access.ts';
import { isLessonPath, roleOf, workflowOfFile } from './lesson-files.ts';

/** Only these names are looked into, since it takes a listing of the file's folder. */
const INDEX = /(?:^|\/)(?:lessons|lessons.learned|learnings|mistakes|gotchas)\.md$/i;

/** Whether `path` stands where the topic files of `index` do. */
export function isTopicOf(index: string, path: string): boolean {
  return INDEX.test(index) && foldPath(folderOf(path)) === foldPath(withoutMd(index));
}

/** What is read in an index depends on these files too. Any other file has none. */
export async function topicFilesOf({ files, settings }: VaultAccess, index: string): Promise<string[]> {
  if (!INDEX.test(index)) return [];
  const list = (folder: string): ReturnType<typeof files.list> =>
    files.list(folder).catch(() => ({ files: [], folders: [] }));
  const found: string[] = [];
  for (const folder of (await list(folderOf(index))).folders)
    if (isTopicOf(index, `${folder}/`)) found.push(...(await list(folder)).files);
  // A workflow that only happens to be called Lessons has lessons of its own.
  const isForIndex = (path: string): boolean =>
    workflowOfFile(settings, path) === workflowOfFile(settings, index) ||
    [path, index].some((each) => sourceFor(settings, each)?.workflow !== undefined);
  return found.filter(
    (path) => isLessonPath(settings, path) && roleOf(settings, path) !== 'drafts' && isForIndex(path),
  );
}
