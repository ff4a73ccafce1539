import { STATUSES, type Status } from '../../core/lessons/lesson.ts';
import { positionOf, textListOf, textOf } from '../components/stored-state.ts';
import type { ListPosition } from '../components/virtual-list.tsx';

const TABS = ['lessons', 'review', 'outcomes', 'problems'] as const;
export const STATUS_FILTERS = [...STATUSES, 'all'] as const;

/** What a lessons view keeps across restarts. */
export interface LessonsState {
  tab: (typeof TABS)[number];
  /** Null shows the lessons of every workflow. */
  workflow: string | null;
  query: string;
  status: Status | 'all';
  /** Empty for any. */
  tag: string;
  /** Lesson ids. */
  expanded: string[];
  selected: string[];
  /** Workflows whose branch of the tree is folded. */
  collapsed: string[];
  position: ListPosition | null;
}

export type ChangeState = (change: Partial<LessonsState>) => void;

export function parseLessonsState(stored: Record<string, unknown>): LessonsState {
  return {
    tab: TABS.find((tab) => tab === stored.tab) ?? 'lessons',
    workflow: typeof stored.workflow === 'string' ? stored.workflow : null,
    query: textOf(stored.query),
    status: STATUS_FILTERS.find((status) => status === stored.status) ?? 'active',
    tag: textOf(stored.tag),
    expanded: textListOf(stored.expanded),
    selected: textListOf(stored.selected),
    collapsed: textListOf(stored.collapsed),
    position: positionOf(stored.position),
  };
}
