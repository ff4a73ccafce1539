import type { VNode } from 'preact';
import { REVIEW_KINDS, type ReviewKind } from '../../core/review/checks/item.ts';
import { Button, IconButton } from '../components/button.tsx';
import { Select } from '../components/filter-controls.tsx';
import { Icon } from '../components/icon.tsx';
import { useRegionName } from '../components/region-name.tsx';
import { usePlugin } from '../context.ts';
import { FIND_REPEATS, openRepeatFinder } from '../repeats/finder.tsx';
import { ITEM_KINDS } from './kinds.ts';
import type { Row } from './use-selection.ts';

export type KindFilter = ReviewKind | 'all';

const FILTER_LABEL = 'Kind of item';

interface ToolbarProps {
  rows: readonly Row[];
  filter: KindFilter;
  onFilter: (filter: KindFilter) => void;
  onUndo: () => void;
}

/** A wide pane shows the filters as buttons, and a narrow one as a dropdown. */
export function Toolbar({ rows, filter, onFilter, onUndo }: ToolbarProps): VNode {
  const context = usePlugin();
  const [nameId, name] = useRegionName(FILTER_LABEL);
  const [last] = context.review.decisions.made();
  const more = context.review.progress() === 'slow' ? '+' : '';
  // The chosen kind stays on offer when its last item has gone.
  const filters = (['all', ...REVIEW_KINDS] as const).flatMap((kind) => {
    const { length } = rows.filter(({ item }) => kind === 'all' || item.kind === kind);
    const label = kind === 'all' ? 'All' : ITEM_KINDS[kind].name;
    return length > 0 || kind === 'all' || kind === filter ? { kind, label, count: length + more } : [];
  });

  return (
    <div class="ml-queue-toolbar">
      <div class="ml-queue-kinds" role="group" aria-labelledby={nameId}>
        {name}
        {filters.map(({ kind, label, count }) => (
          <Button key={kind} class="ml-plain" aria-pressed={kind === filter} onClick={() => onFilter(kind)}>
            {label} <span class="ml-count">{count}</span>
          </Button>
        ))}
      </div>
      <Select
        label={FILTER_LABEL}
        value={filter}
        options={filters.map(({ kind, label, count }) => [kind, `${label} (${count})`])}
        onChoose={onFilter}
      />
      {rows.length > 0 && (
        <Button class="ml-queue-repeats" aria-label={FIND_REPEATS} onClick={() => openRepeatFinder(context)}>
          <Icon name="scan-search" />
          <span>{FIND_REPEATS}</span>
        </Button>
      )}
      <IconButton
        icon="undo-2"
        label={last ? `Undo (Z): ${last.summary()}` : 'No decision to undo'}
        isOff={!last}
        onClick={onUndo}
      />
    </div>
  );
}
