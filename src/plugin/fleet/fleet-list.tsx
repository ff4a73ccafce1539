import type { ComponentChildren, VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import type { Problem } from '../../core/refusal.ts';
import { VirtualList } from '../components/virtual-list.tsx';
import { ProblemRow } from '../sync/problem-row.tsx';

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
  const rows = useMemo(() => {
    // During a git conflict, an item of each side can start on one line.
    const lines = new Set<number>();
    const keyOf = ({ line }: Item): string => {
      const key = lines.has(line) ? `${line}+` : String(line);
      lines.add(line);
      return key;
    };
    return [
      ...problems.map((problem, at) => ({
        key: `!${at}`,
        draw: () => <ProblemRow problem={problem} />,
      })),
      ...items.map((item) => ({
        key: keyOf(item),
        draw: () => <div class="ml-card ml-fleet-card">{card(item)}</div>,
      })),
    ];
  }, [items, problems]);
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
