/** The lesson files that are passed over for standing in a library, a build or a worktree. */
import type { Catalog } from '../lessons/catalog/catalog.ts';
import { isLessonPath, marksWorkflow, mayHoldLessons } from '../lessons/catalog/lesson-files.ts';
import type { VaultAccess } from '../vault/access.ts';
import { isSurelyLibrary } from '../vault/libraries.ts';
import { listOnly, walkFolders } from '../vault/walk.ts';

/** Leaves out the copies of files that are read, and folders such as `venv`, where nobody keeps notes. */
export async function skippedFiles(vault: VaultAccess, catalog: Catalog): Promise<string[]> {
  const { files, settings } = vault;
  const usual = { ...settings, sources: [] };
  const list = listOnly(
    files.list,
    (path) =>
      !catalog.files.has(path) &&
      isLessonPath(settings, path) &&
      isLessonPath(usual, path) &&
      marksWorkflow(usual, path),
    (folder) => mayHoldLessons(usual, folder) && !isSurelyLibrary(folder),
  );
  const read = new Set([...catalog.files.values()].map(({ text }) => text));
  const skipped: string[] = [];
  for (const path of (await walkFolders(vault, list, [''], false)).files) {
    const text = await files.read(path).catch(() => null);
    if (text !== null && !read.has(text)) skipped.push(path);
  }
  return skipped;
}
