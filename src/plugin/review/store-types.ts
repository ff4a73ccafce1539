import type { ReviewItem } from '../../core/review/checks/item.ts';

declare module '../context.ts' {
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

  interface ReviewStore {
    /** Until it is `done`, items may yet come and go. `slow` is a run that has lasted long enough to be noticed. */
    progress: () => 'started' | 'slow' | 'done';
    decisions: DecisionLog;
    /** Looks for changes in dot folders, which raise no events. */
    refreshHidden: () => Promise<void>;
  }
}
