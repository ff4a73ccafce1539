import type { VNode } from 'preact';
import { Icon } from '../components/icon.tsx';
import { VirtualList } from '../components/virtual-list.tsx';
import { usePlugin } from '../context.ts';
import { formatCount } from '../wording.ts';
import { ItemRow } from './item-row.tsx';
import type { Row, Selection, Ticks } from './use-selection.ts';

interface ItemListProps {
  rows: readonly Row[];
  selection: Selection;
  ticks: Ticks;
  onOpen: (byKeyboard: boolean) => void;
}

export function ItemList({ rows, selection, ticks, onOpen }: ItemListProps): VNode {
  const isLooking = usePlugin().review.progress() === 'slow';
  const [count, isAll] = [formatCount(rows.length, 'item'), ticks.rows.length === rows.length];
  return (
    <div class="ml-queue-list">
      <div class="ml-queue-head">
        <label class="ml-queue-tick">
          <input
            type="checkbox"
            aria-label="Tick all that are shown"
            checked={isAll}
            indeterminate={ticks.rows.length > 0 && !isAll}
            onChange={ticks.toggleAll}
          />
        </label>
        <span role="status" class={isLooking ? 'ml-loading' : undefined}>
          {isLooking ? `${count} so far. Still looking…` : count}
          {isLooking && <Icon name="loader-circle" />}
        </span>
      </div>
      <VirtualList
        label="Review queue"
        rows={rows}
        current={selection.row?.key}
        estimatedHeight={46}
        renderRow={(row) => (
          <ItemRow
            item={row.item}
            isSelected={row === selection.row}
            isTicked={ticks.has(row)}
            onSelect={() => selection.select(row)}
            onOpen={(byKeyboard) => {
              selection.select(row);
              onOpen(byKeyboard);
            }}
            onTick={(asRange) => {
              selection.select(row);
              ticks.toggle(row, asRange);
            }}
          />
        )}
      />
    </div>
  );
}
