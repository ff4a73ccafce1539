import type { EventFilter } from '../../../core/logs/events/filter.ts';
import { positionOf, textOf } from '../../components/stored-state.ts';
import type { ListPosition } from '../../components/virtual-list.tsx';

/** What the Events tab keeps across restarts. */
export interface EventsState extends EventFilter {
  /** Empty for the latest. */
  year: string;
  /** The note whose history is shown instead of a year, if any. */
  note: string;
  /** Whether blocks are open, once "Expand all" or "Collapse all" has been used. */
  allOpen: boolean | null;
  /** The blocks that were opened or folded by hand, by key. */
  open: Record<string, unknown>;
  position: ListPosition | null;
}

export interface EventsStateProps {
  state: EventsState;
  changeState: (change: Partial<EventsState>) => void;
}

/** Add this to any change of what is listed: it resets the folding and the scroll position. */
export const RESET_LIST = { allOpen: null, open: {}, position: null };
export const NO_FILTER = { ...RESET_LIST, query: '', tag: '', type: '', flagged: false };

export function parseEventsState(stored: Record<string, unknown>): EventsState {
  return {
    year: textOf(stored.year),
    note: textOf(stored.note),
    query: textOf(stored.query),
    tag: textOf(stored.tag),
    type: textOf(stored.type),
    flagged: stored.flagged === true,
    allOpen: typeof stored.allOpen === 'boolean' ? stored.allOpen : null,
    open: { ...(stored.open ?? {}) },
    position: positionOf(stored.position),
  };
}
