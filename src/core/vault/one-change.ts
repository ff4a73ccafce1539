import { Refusal } from '../refusal.ts';
import type { Files, VaultAccess } from './access.ts';
import { applyEdits, type FileChange } from './edits.ts';

/**
 * Makes one change of several operations, so that all are written or none is. `work` runs them on a vault that keeps
 * its edits in memory, where each sees the edits of those before it. A folder's listing does not show a new file,
 * and a renamed file keeps its name until the end.
 */
export async function asOneChange(
  vault: VaultAccess,
  work: (rehearsal: VaultAccess) => Promise<void>,
): Promise<FileChange[]> {
  const pending = new Map<string, FileChange>();
  const renames = new Map<string, string>();
  const notAnEdit = (path: string): Promise<never> =>
    Promise.reject(new Refusal(`${path} cannot be changed along with others. Decide on it by itself.`));
  const files: Files = {
    list: vault.files.list,
    identify: vault.files.identify,
    checkWritable: vault.files.checkWritable,
    read: async (file) => pending.get(file)?.after ?? vault.files.read(file),
    async update(file, change) {
      const text = await files.read(file);
      pending.set(file, { before: text, ...pending.get(file), file, after: change(text) });
    },
    write: notAnEdit,
    async move(from, to) {
      await files.update(from, (text) => text ?? '');
      renames.set(from, to);
    },
    remove: notAnEdit,
  };
  await vault.files.saveTyping?.();
  await work({ ...vault, files, isRehearsal: true });

  // Files that shrink go last, so that a crash cannot lose words that were on their way to another file.
  const shrinks = ({ before, after }: FileChange): number => Number(after.length < (before ?? '').length);
  return applyEdits(
    vault,
    [...pending.values()]
      .sort((a, b) => shrinks(a) - shrinks(b))
      .map(({ file, before, after }) => ({
        path: file,
        moveTo: renames.get(file),
        change: (text) => {
          if (text !== before)
            throw new Refusal(`Nothing was saved, because ${file} changed meanwhile. Try again.`);
          return after;
        },
      })),
  );
}

/** Runs an operation on each of several things, as one change. */
export function changeEach<Thing>(
  vault: VaultAccess,
  things: readonly Thing[],
  operation: (rehearsal: VaultAccess, thing: Thing) => Promise<unknown>,
): Promise<FileChange[]> {
  return asOneChange(vault, async (rehearsal) => {
    for (const thing of things) {
      await operation(rehearsal, thing);
      await vault.yieldToUi();
    }
  });
}
