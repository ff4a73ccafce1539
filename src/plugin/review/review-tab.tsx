import type { VNode } from 'preact';
import { useEffect, useMemo, useRef, useState } from 'preact/hooks';
import { workflowOfFile } from '../../core/lessons/catalog/lesson-files.ts';
import type { ReviewItem } from '../../core/review/checks/item.ts';
import { itemKey } from '../../core/review/queue.ts';
import { Button, IconButton } from '../components/button.tsx';
import { Icon } from '../components/icon.tsx';
import { usePlugin } from '../context.ts';
import { runOrNotify } from '../notices.ts';
import { isStepped, ItemCard } from './item-card.tsx';
import { ItemList } from './item-list.tsx';
import { remediesFor } from './kinds.ts';
import { NoItems } from './no-items.tsx';
import type { Remedy } from './remedies.ts';
import { RemedyButtons } from './remedy-buttons.tsx';
import { remediesForTicked } from './ticked-remedies.ts';
import { Toolbar, type KindFilter } from './toolbar.tsx';
import { useQueueFocus } from './use-queue-focus.ts';
import { useSelection, useTicks, type Row } from './use-selection.ts';

/** Dot folders raise no events, and an agent may write to one while the queue is open. */
const HIDDEN_CHECK_MILLISECONDS = 5000;

/** The queue, or with a workflow the items that touch it. Null until it is known. */
export function useReviewItems(workflow: string | null): ReviewItem[] | null {
  const { review, vault } = usePlugin();
  const all = review.items();
  const isHere = ({ lessons, place, folder }: ReviewItem): boolean =>
    workflow === null ||
    folder === workflow ||
    lessons.some((lesson) => lesson.workflow === workflow) ||
    (place !== undefined && workflowOfFile(vault.settings, place.file) === workflow);
  return useMemo(() => all?.filter(isHere) ?? null, [all, workflow]);
}

interface ReviewTabProps {
  items: ReviewItem[] | null;
  filter: KindFilter;
  onFilter: (filter: KindFilter) => void;
  /** The key of the item to select at first. */
  initialKey: string;
  onSelected: (key: string) => void;
  onDone: () => void;
}

export function ReviewTab({
  items,
  filter,
  onFilter,
  initialKey,
  onSelected,
  onDone,
}: ReviewTabProps): VNode {
  const context = usePlugin();
  const { review } = context;
  const focus = useQueueFocus();
  /** The keys of the items whose remedy is running. */
  const deciding = useRef(new Set<string>()).current;
  const [, redraw] = useState({});
  // The list does not update while a dialog that it opened is showing, so that the focus has a row to come back to.
  const shown = useRef(items);
  if (!focus.isBehindDialog) shown.current = items;
  const all = useMemo(
    () => (shown.current ?? []).map((item) => ({ key: itemKey(item), item })),
    [shown.current],
  );
  const rows = useMemo(
    () => all.filter(({ item }) => filter === 'all' || item.kind === filter),
    [all, filter],
  );
  const selection = useSelection(rows, filter, initialKey);
  const ticks = useTicks(all, rows);
  const { row } = selection;
  // A narrow pane shows either the list or the open item.
  const [wantsOpen, setOpen] = useState(false);
  const isOpen = wantsOpen && row !== undefined;

  useEffect(() => row && onSelected(row.key), [row?.key]);
  useEffect(() => {
    const look = (): void => void (focus.panel.current?.isShown() && review.refreshHidden());
    const timer = window.setInterval(look, HIDDEN_CHECK_MILLISECONDS);
    look();
    return () => window.clearInterval(timer);
  }, []);

  const own = { rows: row ? [row] : [], remedies: row ? remediesFor(row.item, selection.lesson) : [] };
  const ticked = useMemo(
    () => ({ rows: ticks.rows, remedies: remediesForTicked(ticks.rows.map(({ item }) => item)) }),
    [ticks.rows],
  );
  const hasTicks = ticks.rows.length > 0;

  // A remedy may run on after its item has left, and must not swallow the key for the next.
  const isBusy = (): boolean => deciding.size > 0 && all.some(({ key }) => deciding.has(key));

  function decide({ label, settles, run }: Remedy, about: readonly Row[]): void {
    if (isBusy()) return;
    for (const { key } of about) deciding.add(key);
    redraw({});
    // A dialog gives the focus back to where it was, and the list moves it on from there.
    focus.goHome();
    runOrNotify(async () => {
      try {
        await run(review.decisions.begin(context, { label, settles, items: about.map(({ item }) => item) }));
      } finally {
        for (const { key } of about) deciding.delete(key);
        redraw({});
      }
    });
  }

  function undo(): void {
    const [last] = review.decisions.made();
    if (last && !isBusy()) runOrNotify(last.undo);
  }

  function step(by: number): void {
    selection.select(row && rows[rows.indexOf(row) + by]);
  }

  function showList(): void {
    setOpen(false);
    focus.moveSoon();
  }

  /** Keys that can be held down. */
  function moveFor({ key, target }: KeyboardEvent): (() => void) | undefined {
    const lessonStep = row && isStepped(row.item) ? selection.stepLesson : undefined;
    const rowStep = (by: number) => () => {
      step(by);
      focus.moveSoon((target as Element).closest('.ml-review-item') ? '.ml-review-item' : undefined);
    };
    if (key === 'ArrowDown' || key === 'ArrowUp') return rowStep(key === 'ArrowDown' ? 1 : -1);
    if (key === 'ArrowRight' || key === 'ArrowLeft')
      return lessonStep?.bind(null, key === 'ArrowRight' ? 1 : -1);
    return undefined;
  }

  function actionFor(event: KeyboardEvent): (() => void) | false | undefined {
    const key = event.key.toLowerCase();
    if (key === 'z') return !event.shiftKey && undo;
    if (event.ctrlKey || event.metaKey) return key === 'a' && ticks.toggleAll;
    if (key === 'escape') return hasTicks ? ticks.clear : showList;
    if (key === ' ')
      return row && (event.target as Element).matches('.ml-queue-main') && (() => ticks.toggle(row));
    const { rows: about, remedies } = hasTicks ? ticked : own;
    const remedy = remedies.find((each) => each.key === key);
    return remedy && !selection.isAwaiting && (() => decide(remedy, about));
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (event.defaultPrevented || event.altKey || (event.target as Element).matches('select')) return;
    const move = event.ctrlKey || event.metaKey ? undefined : moveFor(event);
    const action = move ?? actionFor(event);
    if (!action) return;
    event.preventDefault();
    // A key that is held down must not decide the next item too.
    if (move || !event.repeat) action();
  }

  return (
    <div ref={focus.panel} class={`ml-review${isOpen ? ' is-open' : ''}`} tabIndex={-1} onKeyDown={onKeyDown}>
      {(all.length > 0 || review.decisions.made().length > 0) && (
        <Toolbar rows={all} filter={filter} onFilter={onFilter} onUndo={undo} />
      )}
      {row ? (
        <div class="ml-queue">
          <ItemList
            rows={rows}
            selection={selection}
            ticks={ticks}
            onOpen={(byKeyboard) => {
              setOpen(true);
              focus.moveSoon(byKeyboard ? '.ml-review-item' : undefined);
            }}
          />
          <div class="ml-queue-open">
            <div class="ml-queue-nav">
              <Button class="ml-plain" onClick={showList}>
                <Icon name="chevron-left" />
                Back to the list
              </Button>
              <IconButton
                icon="chevron-up"
                label="Previous item"
                isOff={row === rows[0]}
                onClick={() => step(-1)}
              />
              <IconButton
                icon="chevron-down"
                label="Next item"
                isOff={row === rows.at(-1)}
                onClick={() => step(1)}
              />
            </div>
            <ItemCard row={row} chosen={selection.lesson} onStep={selection.stepLesson}>
              <RemedyButtons
                remedies={own.remedies}
                hasKeys={!hasTicks}
                onChoose={(remedy) => decide(remedy, own.rows)}
              />
            </ItemCard>
          </div>
        </div>
      ) : (
        <NoItems
          hiddenBy={all.length > 0 ? filter : 'all'}
          onShowAll={() => onFilter('all')}
          onDone={onDone}
        />
      )}
      {hasTicks && (
        <div class="ml-selection">
          <span role="status">{`${ticks.rows.length.toLocaleString()} ticked${isBusy() && !focus.isBehindDialog ? '. Saving…' : ''}`}</span>
          <RemedyButtons
            remedies={ticked.remedies}
            hasKeys
            onChoose={(remedy) => decide(remedy, ticked.rows)}
          />
          {ticked.remedies.length === 0 && <span>No one decision fits them all.</span>}
          <IconButton icon="x" label="Untick all" onClick={ticks.clear} />
        </div>
      )}
    </div>
  );
}
