/** Which item of the queue is selected, and which are ticked, as items come and go. */
import { useMemo, useState } from 'preact/hooks';
import type { ReviewItem } from '../../core/review/checks/item.ts';
import { itemKey } from '../../core/review/queue.ts';
import { usePlugin } from '../context.ts';

export interface Row {
  key: string;
  item: ReviewItem;
}

export interface Selection {
  /** Undefined only when there are no rows. */
  row: Row | undefined;
  /** Which of its lessons the keys act on. */
  lesson: number;
  /** An item whose decision was undone is on its way back, and will take the selection. */
  isAwaiting: boolean;
  select: (row: Row | undefined) => void;
  stepLesson: (by: number) => void;
}

/**
 * The row that takes over from one that has gone: the same group with other members, or else the nearest row that was
 * already in the list, so that a key never lands on an item that has only just come.
 */
export function successor(gone: Row, before: readonly Row[], after: readonly Row[]): Row | undefined {
  const known = new Set(before.map(({ key }) => key));
  const ids = new Set(gone.item.lessons.map(({ id }) => id));
  const isSameGroup = ({ key, item }: Row): boolean =>
    !known.has(key) && item.kind === gone.item.kind && item.lessons.some(({ id }) => ids.has(id));
  const present = new Map(after.map((row) => [row.key, row]));
  const at = before.indexOf(gone);
  const nearest = [...before.slice(at + 1), ...before.slice(0, at).reverse()].find(({ key }) =>
    present.has(key),
  );
  return after.find(isSameGroup) ?? present.get(nearest?.key ?? '') ?? after[0];
}

/** The place of the chosen lesson in the row that follows on. If it has left the group, the next one is chosen. */
function sameLesson(before: Row, chosen: number, after: Row): number {
  if (before.item.kind !== after.item.kind) return 0;
  const places = new Map(after.item.lessons.map(({ id }, at) => [id, at]));
  const next = before.item.lessons.slice(chosen).find(({ id }) => places.has(id));
  return places.get(next?.id ?? '') ?? 0;
}

/** A new `filter` starts at its first row, unless the selected one is among its rows. */
export function useSelection(rows: readonly Row[], filter: string, initialKey: string): Selection {
  const { review } = usePlugin();
  const undone = review.decisions.lastUndone();
  const [, redraw] = useState({});
  // Changed while drawing, since no key may arrive between a change to the rows and the selection that follows from it.
  const [state] = useState(() => ({
    rows,
    filter,
    undone,
    row: rows.find(({ key }) => key === initialKey) ?? rows[0],
    lesson: 0,
    awaited: null as string | null,
  }));

  if (state.rows !== rows) {
    const was = state.row;
    const same = rows.find(({ key }) => key === was?.key);
    state.row = same ?? (was && filter === state.filter ? successor(was, state.rows, rows) : rows[0]);
    state.lesson = was && state.row ? sameLesson(was, state.lesson, state.row) : 0;
  }
  if (state.undone !== undone) state.awaited = undone?.items.slice(0, 1).map(itemKey)[0] ?? null;
  const returned = state.awaited === null ? undefined : rows.find(({ key }) => key === state.awaited);
  if (returned && returned !== state.row) [state.row, state.lesson] = [returned, 0];
  if (returned || review.progress() === 'done') state.awaited = null;
  Object.assign(state, { rows, filter, undone });

  return {
    row: state.row,
    lesson: state.lesson,
    isAwaiting: state.awaited !== null,
    select(row) {
      if (!row || row.key === state.row?.key) return;
      Object.assign(state, { row, lesson: 0, awaited: null });
      redraw({});
    },
    stepLesson(by) {
      const count = state.row?.item.lessons.length || 1;
      state.lesson = (state.lesson + by + count) % count;
      redraw({});
    },
  };
}

export interface Ticks {
  /** Those among the rows. A tick that a filter hides is kept, and not acted on. */
  rows: readonly Row[];
  has: (row: Row) => boolean;
  /** With `asRange`, the rows back to the one that was ticked last follow this one. */
  toggle: (row: Row, asRange?: boolean) => void;
  toggleAll: () => void;
  clear: () => void;
}

/** `all` has the rows of every filter. An item that leaves it loses its tick, and does not come back ticked. */
export function useTicks(all: readonly Row[], rows: readonly Row[]): Ticks {
  const [version, redraw] = useState({});
  const [state] = useState({ keys: new Set<string>(), last: '' });
  const ticked = useMemo(() => {
    state.keys = new Set(all.map(({ key }) => key).filter((key) => state.keys.has(key)));
    return rows.filter(({ key }) => state.keys.has(key));
  }, [all, rows, version]);

  function set(some: readonly Row[], isTicked: boolean): void {
    for (const { key } of some) state.keys[isTicked ? 'add' : 'delete'](key);
    redraw({});
  }

  return {
    rows: ticked,
    has: ({ key }) => state.keys.has(key),
    toggle(row, asRange) {
      const to = rows.indexOf(row);
      const from = asRange ? rows.findIndex(({ key }) => key === state.last) : -1;
      set(
        from < 0 ? [row] : rows.slice(Math.min(from, to), Math.max(from, to) + 1),
        !state.keys.has(row.key),
      );
      state.last = row.key;
    },
    toggleAll: () => set(rows, ticked.length < rows.length),
    clear: () => set(all, false),
  };
}
