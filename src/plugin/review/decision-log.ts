/** Gives every decision of the review queue one notice and one Undo, whichever forms and files it went through. */
import { Notice } from 'obsidian';
import type { FileChange } from '../../core/vault/edits.ts';
import type { ReviewItem } from '../../core/review/checks/item.ts';
import type { PluginContext } from '../context.ts';
import { undoAndRefresh, type AnnouncingContext, type Outcome } from '../lessons/forms/undo-notice.ts';
import { notifyWithActions } from '../notices.ts';

/** A decision that was made in the review queue. */
export interface Decision {
  items: readonly ReviewItem[];
  /** What its notice said. */
  summary: () => string;
  /** Keeps later edits, or refuses with the cause. */
  undo: () => Promise<void>;
}

export interface DecisionLog {
  /**
   * Gives the context in which to run a remedy. All that is written through it is one decision. If that `settles` the
   * items, they leave the queue with its first write.
   */
  begin: (
    context: PluginContext,
    about: { label: string; items: readonly ReviewItem[]; settles?: boolean },
  ) => PluginContext;
  /** Those that can be undone, the latest first. */
  made: () => readonly Decision[];
  /** A new object after each Undo. */
  lastUndone: () => Pick<Decision, 'items'> | null;
}

/** Each holds the text of its files, before and after. */
const MOST_KEPT = 50;

export function createDecisionLog(onChange: () => void): DecisionLog {
  let made: Decision[] = [];
  let undone: Pick<Decision, 'items'> | null = null;

  const begin: DecisionLog['begin'] = (context, { label, items, settles }) => {
    let changes: FileChange[] = [];
    let said: Outcome[] = [];
    let notice: Notice | undefined;
    let isUndoing = false;
    const decision: Decision = { items, summary: () => messageOf(said) || label, undo };

    function onEdited(written: readonly FileChange[]): void {
      if (changes.length === 0) made = [decision, ...made].slice(0, MOST_KEPT);
      changes.push(...written);
      if (settles) for (const item of items) context.review.settle(item);
      onChange();
    }

    /** A second step, such as retiring a lesson's rule too, replaces the notice of the first. */
    function announce(outcome: Outcome): void {
      said.push(outcome);
      const actions = [outcome.action ?? [], changes.length > 0 ? { label: 'Undo', run: undo } : []].flat();
      notice?.hide();
      notice = notifyWithActions(messageOf(said), actions, outcome.stays);
      onChange();
    }

    async function undo(): Promise<void> {
      if (isUndoing || changes.length === 0) return;
      isUndoing = true;
      await undoAndRefresh(context, changes).finally(() => (isUndoing = false));
      notice?.hide();
      new Notice('Undone.');
      [changes, said] = [[], []];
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
