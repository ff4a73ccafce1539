import type { ComponentChildren, VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import type { Problem } from '../../core/refusal.ts';
import { ProblemRow } from '../components/source-link.tsx';
import { VirtualList } from '../components/virtual-list.tsx';

interface FleetListProps<Item> {
  label: string;
  items: readonly Item[];
  problems: readonly Problem[];
  card: (item: Item) => VNode;
  empty: VNode;
  /** The filters and buttons above the list. */
  children: ComponentChildren;
}

/** The cards of a fleet file, below whatever is wrong in it. */
export function FleetList<Item extends { line: number }>(props: FleetListProps<Item>): VNode {
  const { label, items, problems, card, empty, children } = props;
  const rows = useMemo(
    () => [
      ...problems.map((problem, at) => ({
        key: `!${at}`,
        draw: () => <ProblemRow problem={problem} />,
      })),
      ...items.map((item) => ({
        key: String(item.line),
        draw: () => <div class="ml-card ml-fleet-card">{card(item)}</div>,
      })),
    ],
    [items, problems],
  );
  return (
    <>
      <div class="ml-filters ml-fleet-filters">{children}</div>
      {rows.length > 0 ? (
        <VirtualList label={label} rows={rows} estimatedHeight={120} renderRow={({ draw }) => draw()} />
      ) : (
        empty
      )}
    </>
  );
}
