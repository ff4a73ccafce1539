/** Gives every decision of the review queue one notice and one Undo, whichever forms and files it went through. */
import { Notice } from 'obsidian';
import type { FileChange } from '../../core/vault/edits.ts';
import type { Decision, DecisionLog, PluginContext } from '../context.ts';
import { undoAndRefresh, type AnnouncingContext, type Outcome } from '../lessons/forms/undo-notice.ts';
import { notifyWithActions } from '../notices.ts';

/** Each holds the text of its files, before and after. */
const MOST_KEPT = 50;

export function createDecisionLog(onChange: () => void): DecisionLog {
  let made: Decision[] = [];
  let undone: Pick<Decision, 'items'> | null = null;

  const begin: DecisionLog['begin'] = (context, { label, items, settles }) => {
    let changes: FileChange[] = [];
    let said: Outcome[] = [];
    let notice: Notice | undefined;
    let [isUndoing, wasUndone] = [false, false];
    const decision: Decision = { items, summary: () => messageOf(said) || label, undo };

    function onEdited(written: readonly FileChange[]): void {
      if (changes.length === 0) made = [decision, ...made].slice(0, MOST_KEPT);
      changes.push(...written);
      if (settles) context.review.settle(...items);
      onChange();
    }

    /** A second step, such as retiring a lesson's rule too, replaces the notice of the first. */
    function announce(outcome: Outcome): void {
      // A form may word its notice slowly, and Undo may have come first.
      if (wasUndone && changes.length === 0) return;
      said.push(outcome);
      const actions = [outcome.action ?? [], changes.length > 0 ? { label: 'Undo', run: undo } : []].flat();
      notice?.hide();
      notice = notifyWithActions(messageOf(said), actions, outcome.stays);
      onChange();
    }

    async function undo(): Promise<void> {
      if (isUndoing || changes.length === 0) return;
      isUndoing = true;
      try {
        await undoAndRefresh(context, changes);
      } finally {
        isUndoing = false;
        // Also after a refusal, so that the queue takes back the focus that the notice's button had.
        onChange();
      }
      notice?.hide();
      new Notice('Undone.');
      [changes, said, wasUndone] = [[], [], true];
      made = made.filter((each) => each !== decision);
      undone = { items };
      context.review.refresh();
      onChange();
    }

    return recording(context, onEdited, announce);
  };

  return { begin, made: () => made, lastUndone: () => undone };
}

function messageOf(outcomes: readonly Outcome[]): string {
  return outcomes.map(({ message }) => message).join(' ');
}

function recording(
  context: PluginContext,
  onEdited: (changes: readonly FileChange[]) => void,
  announce: (outcome: Outcome) => void,
): AnnouncingContext {
  const vault = {
    ...context.vault,
    get settings() {
      return context.vault.settings;
    },
    onEdited,
  };
  return { ...context, vault, announce };
}
