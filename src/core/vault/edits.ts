import { conflictLine, HOW_TO_KEEP_BOTH } from '../files/conflicts.ts';
import { ALTERNATING_NULS } from '../files/decode.ts';
import { folderOf, vaultPath } from '../files/paths.ts';
import { Refusal } from '../refusal.ts';
import { checkLimits } from '../text/limits.ts';
import type { FileChange, VaultAccess } from './access.ts';
import { isAppendedTo } from './appended-files.ts';
import { refuseHermesRejection } from './hermes-scanner.ts';
import { LockUnwritable, withFolderLock, withLock } from './lock.ts';
import { takeBack, type InTurn } from './take-back.ts';

export interface Edit {
  path: string;
  /**
   * Gets null for a file that does not exist, and returns null to leave the file as it is. It may refuse.
   * It runs again when the file changes under us, so it must be pure.
   */
  change: (text: string | null) => string | null;
  /** It knows about git conflict markers, so it may change a file that has them. */
  handlesConflict?: true;
  /** The file is renamed to this, once every edit has been written. Nothing is ever replaced. */
  moveTo?: string;
}

type Edits = readonly Edit[] | (() => Promise<readonly Edit[]>);

export type { FileChange };

/** What `applyEdits` would do, with the same refusals. Files that would stay the same are left out. */
export async function previewEdits(vault: VaultAccess, edits: readonly Edit[]): Promise<FileChange[]> {
  const changes: FileChange[] = [];
  const moves: FileChange[] = [];
  for (const file of new Set(edits.map((edit) => edit.path))) {
    // Called for its refusal: the app's own file calls would follow `..` out of the vault.
    vaultPath(file);
    const before = await vault.files.read(file);
    const after = editedText(file, before, edits);
    const movedTo = edits.find((edit) => edit.path === file && edit.moveTo !== undefined)?.moveTo;
    if (after !== null && movedTo !== undefined) {
      if ((await vault.files.read(vaultPath(movedTo))) !== null)
        throw new Refusal(`Cannot rename ${file}: ${movedTo} already exists.`);
      await vault.files.checkWritable(movedTo);
      moves.push({ file, before: after, after, movedTo });
    }
    if (after === null || after === before) continue;
    await vault.files.checkWritable(file);
    await refuseHermesRejection(vault.files, { file, before, after });
    changes.push({ file, before, after });
  }
  return [...changes, ...moves];
}

/**
 * The one way to change a vault. Every file is checked before the first is written, so a refusal changes
 * nothing. If a write fails, the earlier ones are taken back. A crash allows no such thing, and files are written in
 * the order of first mention: order them so that a second run finishes an interrupted one.
 * Pass a function when the edits depend on other files, and it is called under the lock.
 * Where the vault's lock cannot be written, each file is written under a lock in its own folder.
 */
export async function applyEdits(vault: VaultAccess, edits: Edits): Promise<FileChange[]> {
  if (vault.isRehearsal) return applyInTurn(vault, edits, (_file, write) => write());
  const changes = await applyLocked(vault, edits);
  if (changes.length > 0) vault.onEdited?.(changes);
  return changes;
}

async function applyLocked(vault: VaultAccess, edits: Edits): Promise<FileChange[]> {
  let wasLocked = false;
  try {
    return await withLock(vault, (confirm) => {
      wasLocked = true;
      return applyInTurn(vault, edits, (file, write) => confirm(file).then(write));
    });
  } catch (error) {
    if (wasLocked || !(error instanceof LockUnwritable)) throw error;
    return applyInTurn(vault, edits, (file, write) =>
      folderOf(file) === '' ? Promise.reject(error) : withFolderLock(vault, file, write),
    );
  }
}

async function applyInTurn(vault: VaultAccess, edits: Edits, inTurn: InTurn): Promise<FileChange[]> {
  const planned = typeof edits === 'function' ? await edits() : edits;
  const written: FileChange[] = [];
  const previews = await previewEdits(vault, planned);
  // The first file needs no probe: if it refuses its edit, nothing has been written.
  for (const { file } of previews.slice(1)) await vault.files.probe?.(file);
  for (const preview of previews) {
    const change = { ...preview };
    try {
      // Two names of one file, through a link, move together.
      if (change.movedTo !== undefined && (await vault.files.read(change.file)) === null) continue;
      await inTurn(change.file, () => write(vault, change, planned));
      written.push(change);
    } catch (error) {
      const left = await takeBack(vault, written, change, inTurn);
      if (left.length === 0 || !(error instanceof Refusal)) throw error;
      const files = left.map(({ file }) => file).join(', ');
      throw new Refusal(`${error.message} Already written: ${files}.`, error.field);
    }
  }
  return written.filter((change) => change.after !== change.before || change.movedTo !== undefined);
}

/** A writer that ignores the lock may have changed the file since the preview. `change` is then brought up to date. */
async function write(vault: VaultAccess, change: FileChange, edits: readonly Edit[]): Promise<void> {
  const { file, movedTo } = change;
  if (movedTo !== undefined) return vault.files.move(file, movedTo);
  await vault.files.update(
    file,
    (before) => {
      if (before === change.before) return change.after;
      change.before = before;
      const after = editedText(file, before, edits);
      if (after === null) throw new Refusal(`${file} was deleted while it was being changed. Try again.`);
      return (change.after = after);
    },
    (path) => isAppendedTo(vault.settings, path),
  );
}

function editedText(file: string, before: string | null, edits: readonly Edit[]): string | null {
  const conflict = conflictLine(before ?? '');
  if (conflict !== null && edits.some((edit) => edit.path === file && !edit.handlesConflict)) {
    throw new Refusal(
      `${file}:${conflict} has git conflict markers. Resolve the conflict, then try again. ${HOW_TO_KEEP_BOTH}`,
    );
  }
  const after = edits.reduce(
    (text, edit) => (edit.path === file ? (edit.change(text) ?? text) : text),
    before,
  );
  if (after === null || after === before) return before;
  // Never write a file that we would refuse to read or edit next time.
  checkLimits(file, after);
  if (ALTERNATING_NULS.test(after)) {
    throw new Refusal(`This text holds NUL characters, which would make ${file} unreadable. Remove them.`);
  }
  if (conflict === null && conflictLine(after) !== null) {
    throw new Refusal(`This text would read as a git conflict in ${file}. Put its markers in a code fence.`);
  }
  return after;
}
