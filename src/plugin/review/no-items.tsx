import type { VNode } from 'preact';
import { EmptyState, FailedState, Loading } from '../components/empty-state.tsx';
import { usePlugin } from '../context.ts';
import { FIND_REPEATS, openRepeatFinder } from '../repeats/finder.tsx';
import { ITEM_KINDS } from './kinds.ts';
import type { KindFilter } from './toolbar.tsx';

interface NoItemsProps {
  /** The filter, if there are items of other kinds. */
  hiddenBy: KindFilter;
  onShowAll: () => void;
  onDone: () => void;
}

/** What the queue shows in place of its list. */
export function NoItems({ hiddenBy, onShowAll, onDone }: NoItemsProps): VNode {
  const context = usePlugin();
  const { review } = context;
  const failure = review.failure();
  if (review.progress() !== 'done') return <Loading label="Looking for things to review" />;
  if (failure !== null) {
    const retry = { label: 'Try again', run: review.refresh };
    return <FailedState title="The review failed" hint={failure} actions={[retry]} />;
  }
  if (hiddenBy !== 'all') {
    const title = `Nothing under “${ITEM_KINDS[hiddenBy].name}”`;
    const actions = [{ label: 'Show all items', run: onShowAll }];
    return (
      <EmptyState icon="check" title={title} hint="Items of other kinds are waiting." actions={actions} />
    );
  }
  return (
    <EmptyState
      icon="check-check"
      title="Nothing to review"
      hint="Repeats, conflicts, drafts and lessons that are due for a recheck will show up here."
      actions={[
        { label: 'Browse lessons', run: onDone },
        { label: FIND_REPEATS, run: () => openRepeatFinder(context) },
      ]}
    />
  );
}
