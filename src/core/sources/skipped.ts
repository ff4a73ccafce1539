/** The lesson files that are passed over for standing in a library, a build or a worktree. */
import { ancestry } from '../files/paths.ts';
import type { Catalog } from '../lessons/catalog/catalog.ts';
import { isLessonPath, marksWorkflow, mayHoldLessons } from '../lessons/catalog/lesson-files.ts';
import type { VaultAccess } from '../vault/access.ts';
import { isSurelyLibrary, mayBeOwn } from '../vault/libraries.ts';
import { listOnly, walkFolders } from '../vault/walk.ts';

/** Leaves out folders such as `venv`, where nobody keeps notes, and the copies that a tool made, as in `dist`. */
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
    if (text !== null && (!read.has(text) || ancestry(path).some(mayBeOwn))) skipped.push(path);
  }
  return skipped;
}
