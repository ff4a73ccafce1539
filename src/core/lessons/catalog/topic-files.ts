/** An index, such as `tasks/lessons.md`, has its topic files in the folder of the same name beside it. */
import { folderOf, foldPath, withoutMd } from '../../files/paths.ts';
import { sourceFor } from '../../settings/sources.ts';
import type { VaultAccess } from '../../vault/access.ts';
import { listOrNothing } from '../../vault/walk.ts';
import { isLessonPath, roleOf, workflowOfFile } from './lesson-files.ts';

/** Only these names are looked into, since it takes a listing of the file's folder. */
const INDEX = /(?:^|\/)(?:lessons|lessons.learned|learnings|mistakes|gotchas)\.md$/i;

export function isIndex(path: string): boolean {
  return INDEX.test(path);
}

/** Whether `path` stands where the topic files of `index` do. */
export function isTopicOf(index: string, path: string): boolean {
  return isIndex(index) && foldPath(folderOf(path)) === foldPath(withoutMd(index));
}

/** A workflow that only happens to be called Lessons has lessons of its own. */
function belongTogether({ settings }: VaultAccess, index: string, topic: string): boolean {
  const both = [index, topic];
  return (
    both.every((path) => isLessonPath(settings, path) && roleOf(settings, path) !== 'drafts') &&
    (workflowOfFile(settings, topic) === workflowOfFile(settings, index) ||
      both.some((path) => sourceFor(settings, path)?.workflow !== undefined))
  );
}

/** None for a file that is no index. */
export async function topicFilesOf(vault: VaultAccess, index: string): Promise<string[]> {
  if (!isIndex(index)) return [];
  const found: string[] = [];
  for (const folder of (await listOrNothing(vault.files, folderOf(index))).folders)
    if (isTopicOf(index, `${folder}/`)) found.push(...(await listOrNothing(vault.files, folder)).files);
  return found.filter((path) => belongTogether(vault, index, path));
}

function mayHoldTopics(folder: string): boolean {
  return isIndex(`${folder}.md`);
}

async function indexesBeside(vault: VaultAccess, folder: string): Promise<string[]> {
  if (!mayHoldTopics(folder)) return [];
  return (await listOrNothing(vault.files, folderOf(folder))).files.filter((path) =>
    isTopicOf(path, `${folder}/`),
  );
}

/** None for a file that is no topic file. */
export async function indexesOf(vault: VaultAccess, topic: string): Promise<string[]> {
  return (await indexesBeside(vault, folderOf(topic))).filter((index) => belongTogether(vault, index, topic));
}

/** These files, and the others on which their reading depends. */
export async function withIndexesAndTopics(vault: VaultAccess, paths: readonly string[]): Promise<string[]> {
  const all = new Set(paths);
  for (const index of paths.filter(isIndex))
    for (const topic of await topicFilesOf(vault, index)) all.add(topic);
  for (const folder of new Set(paths.map(folderOf).filter(mayHoldTopics)))
    for (const index of await indexesBeside(vault, folder)) all.add(index);
  return [...all];
}
