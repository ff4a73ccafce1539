import { Notice } from 'obsidian';
import { undoChanges } from '../../../core/review/undo.ts';
import type { FileChange } from '../../../core/vault/edits.ts';
import type { PluginContext } from '../../context.ts';
import { notifyWithAction } from '../../notices.ts';

/** Says what was done, and offers to take back the changes that did it. */
export function notifyWithUndo(
  { vault, lessons }: PluginContext,
  message: string,
  changes: readonly FileChange[],
): void {
  notifyWithAction(message, 'Undo', async () => {
    await undoChanges(vault, changes);
    await lessons.refresh(changes.map(({ file }) => file));
    new Notice('Undone.');
  });
}
