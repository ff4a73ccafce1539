import type { FileChange, VaultAccess } from './access.ts';
import { isAppendedTo } from './appended-files.ts';

/** Runs `write` while no other writer may change the file. */
export type InTurn = (file: string, write: () => Promise<void>) => Promise<void>;

/**
 * After the write of `failed` has failed, puts back the files that were written before it, the latest first. Returns
 * those that stay written. It stops at any doubt, since an earlier file may hold the only copy of words that were cut
 * from a later one.
 */
export async function takeBack(
  { files, settings }: VaultAccess,
  written: readonly FileChange[],
  failed: FileChange,
  inTurn: InTurn,
): Promise<FileChange[]> {
  const left = [...written];
  try {
    if (left.length === 0 || (await files.read(failed.file)) !== failed.before) return left;
    for (const { file, before, after, movedTo } of [...written].reverse()) {
      await inTurn(file, async () => {
        if (movedTo !== undefined) return files.move(movedTo, file);
        if (before === null && (await files.read(file)) === after) return files.remove(file);
        const putBack = (text: string | null): string => {
          if (before === null || text !== after) throw new Error(`${file} has changed again.`);
          return before;
        };
        await files.update(file, putBack, (path) => isAppendedTo(settings, path));
      });
      left.pop();
    }
  } catch {
    // The caller reports the first failure, and names the files that are left.
  }
  return left;
}
