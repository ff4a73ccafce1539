import { Notice } from 'obsidian';
import { undoChanges } from '../../../core/review/undo.ts';
import type { FileChange } from '../../../core/vault/edits.ts';
import type { PluginContext } from '../../context.ts';
import { notifyWithAction, notifyWithActions, type NoticeAction } from '../../notices.ts';

/** What a form or an action has done. */
export interface Outcome {
  message: string;
  action?: NoticeAction;
  /** It asks for something more, so it is shown until it is clicked. */
  stays?: true;
}

/** Whoever opens a form may take over its notice. The review queue does, and adds an Undo for the whole decision. */
export interface AnnouncingContext extends PluginContext {
  announce?: (outcome: Outcome) => void;
}

/** Says that a change is made. Every form that the review queue can open ends with this, or with `notifyWithUndo`. */
export function notifyDone({ announce }: AnnouncingContext, outcome: Outcome): void {
  const { message, action, stays } = outcome;
  if (announce) announce(outcome);
  else notifyWithActions(message, action ? [action] : [], stays);
}

/** Says what was done, and offers to take it back: by reversing these changes, or in the caller's own way. */
export function notifyWithUndo(
  context: AnnouncingContext,
  message: string,
  undo: readonly FileChange[] | NoticeAction['run'],
): void {
  if (context.announce) return context.announce({ message });
  notifyWithAction(message, 'Undo', async () => {
    if (typeof undo === 'function') return undo();
    await undoAndRefresh(context, undo);
    new Notice('Undone.');
  });
}

export async function undoAndRefresh(
  { vault, lessons }: PluginContext,
  changes: readonly FileChange[],
): Promise<void> {
  await undoChanges(vault, changes);
  // The removal of a hidden file raises no event.
  await lessons.refresh(changes.map(({ file }) => file));
}
