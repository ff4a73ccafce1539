import type { VNode } from 'preact';
import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import { workflowOfFile } from '../../core/lessons/catalog/lesson-files.ts';
import type { ReviewItem } from '../../core/review/checks/item.ts';
import { EmptyState, FailedState, Loading } from '../components/empty-state.tsx';
import { VirtualList } from '../components/virtual-list.tsx';
import { usePlugin } from '../context.ts';
import { ItemCard } from './item-card.tsx';

/** The queue, or with a workflow the items that touch it. Null until it is known. */
export function useReviewItems(workflow: string | null): ReviewItem[] | null {
  const { review, vault } = usePlugin();
  const all = review.items();
  const isHere = ({ lessons, place }: ReviewItem): boolean =>
    workflow === null ||
    lessons.some((lesson) => lesson.workflow === workflow) ||
    (place !== undefined && workflowOfFile(vault.settings, place.file) === workflow);
  return useMemo(() => all?.filter(isHere) ?? null, [all, workflow]);
}

/**
 * A pair is keyed by both lessons, since a lesson can be in several. A larger group is keyed by its first, so
 * it can shrink.
 */
function keyOf({ kind, lessons, place }: ReviewItem): string {
  const named = lessons.slice(0, lessons.length === 2 ? 2 : 1);
  return [kind, place?.file, ...named.map(({ id }) => id)].join();
}

export function ReviewTab({ items, onDone }: { items: ReviewItem[] | null; onDone: () => void }): VNode {
  const { review } = usePlugin();
  const panel = useRef<HTMLDivElement>(null);
  const hadFocus = useRef(false);
  // The list does not update while a dialog that it opened is showing, so that the focus has an item to come back to.
  const [isBehindDialog, setBehindDialog] = useState(false);
  const shown = useRef(items);
  if (!isBehindDialog) shown.current = items;
  const rows = useMemo(() => shown.current?.map((item) => ({ key: keyOf(item), item })), [shown.current]);

  useLayoutEffect(() => {
    const doc = panel.current?.doc;
    const follow = ({ target }: FocusEvent): void => {
      const inDialog = (target as Element).closest('.modal-container') !== null;
      if (!inDialog) hadFocus.current = panel.current?.contains(target as Element) ?? false;
      setBehindDialog(inDialog && hadFocus.current);
    };
    doc?.addEventListener('focusin', follow);
    return () => doc?.removeEventListener('focusin', follow);
  }, []);
  useLayoutEffect(() => {
    const element = panel.current;
    if (hadFocus.current && element?.doc.activeElement === element?.doc.body)
      element?.querySelector<HTMLElement>('.ml-review-item, .ml-empty button')?.focus();
  }, [rows?.length === 0]);

  function content(): VNode {
    const failure = review.failure();
    if (!rows) return <Loading label="Looking for things to review" />;
    if (failure !== null) {
      const retry = { label: 'Try again', run: review.refresh };
      return <FailedState title="The review failed" hint={failure} actions={[retry]} />;
    }
    if (rows.length === 0) {
      const hint = 'Repeats, conflicts, drafts and lessons that are due for a recheck will show up here.';
      return (
        <EmptyState
          icon="check-check"
          title="Nothing to review"
          hint={hint}
          actions={[{ label: 'Browse lessons', run: onDone }]}
        />
      );
    }
    return (
      <VirtualList
        label="Review queue"
        rows={rows}
        estimatedHeight={400}
        renderRow={({ item }) => <ItemCard item={item} />}
      />
    );
  }

  return (
    <div ref={panel} class="ml-review">
      {content()}
    </div>
  );
}
