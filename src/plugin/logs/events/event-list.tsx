import { debounce } from 'obsidian';
import type { ComponentChildren, VNode } from 'preact';
import { useEffect, useMemo, useRef } from 'preact/hooks';
import type { EventBlock } from '../../../core/logs/events/event.ts';
import { IconButton } from '../../components/button.tsx';
import { VirtualList, type ListPosition } from '../../components/virtual-list.tsx';
import type { PluginContext } from '../../context.ts';
import { BlockRow, LineRow } from './event-rows.tsx';
import type { ChangeState, EventsState } from './state.ts';

interface EventListProps {
  context: PluginContext;
  blocks: readonly EventBlock[];
  /** Whether the blocks hold only the lines that match something. Then they all start open. */
  isFiltered: boolean;
  state: EventsState;
  changeState: ChangeState;
  /** Change it when it lists something else, so that it starts at the top. */
  listKey?: string;
  /** Shown in the bar above the list. */
  children: ComponentChildren;
}

interface EventListItem {
  key: string;
  block: EventBlock;
  open: boolean;
  /** Which of the block's lines, or -1 for its heading. */
  index: number;
}

const SCROLL_REST_MILLISECONDS = 300;

function rowsOf(
  blocks: readonly EventBlock[],
  allOpen: boolean | null,
  byHand: EventsState['open'],
): EventListItem[] {
  const latestDay = blocks.find((block) => block.day !== null)?.day;
  const rows: EventListItem[] = [];
  for (const block of blocks) {
    const open = Boolean(byHand[block.key] ?? allOpen ?? block.day === latestDay);
    rows.push({ key: block.key, block, open, index: -1 });
    if (open)
      block.lines.forEach((_line, index) => rows.push({ key: `${block.key}:${index}`, block, open, index }));
  }
  return rows;
}

/** The runs of an event log, each of which folds open to its lines. */
export function EventList({
  context,
  blocks,
  isFiltered,
  state,
  changeState,
  listKey,
  children,
}: EventListProps): VNode {
  const allOpen = state.allOpen ?? (isFiltered || null);
  const rows = useMemo(
    () => rowsOf(blocks, allOpen, state.open),
    [blocks, allOpen, JSON.stringify(state.open)],
  );
  const latestChangeState = useRef(changeState);
  latestChangeState.current = changeState;
  const keepPosition = useMemo(
    () =>
      debounce(
        (position: ListPosition | null) => latestChangeState.current({ position }),
        SCROLL_REST_MILLISECONDS,
        true,
      ),
    [],
  );
  useEffect(() => () => void keepPosition.cancel(), [listKey]);

  function renderRow({ block, open, index }: EventListItem): VNode {
    const line = block.lines[index];
    if (line) {
      return (
        <LineRow
          context={context}
          block={block}
          line={line}
          startsCategory={line.category !== block.lines[index - 1]?.category}
        />
      );
    }
    const toggle = (): void => changeState({ open: { ...state.open, [block.key]: !open } });
    return <BlockRow context={context} block={block} isFiltered={isFiltered} open={open} onToggle={toggle} />;
  }

  return (
    <>
      <div class="ml-events-bar">
        {children}
        <IconButton
          icon={allOpen ? 'chevrons-down-up' : 'chevrons-up-down'}
          label={allOpen ? 'Collapse all' : 'Expand all'}
          onClick={() => changeState({ allOpen: !allOpen, open: {} })}
        />
      </div>
      <VirtualList
        key={listKey}
        label="Events"
        rows={rows}
        estimatedHeight={36}
        renderRow={renderRow}
        initialPosition={state.position}
        onScrolled={keepPosition}
      />
    </>
  );
}
