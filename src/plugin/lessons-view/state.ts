import { STATUSES, type Status } from '../../core/lessons/lesson.ts';
import { REVIEW_KINDS, type ReviewKind } from '../../core/review/checks/item.ts';
import type { ButtonAction } from '../components/button.tsx';
import { positionOf, textListOf, textOf } from '../components/stored-state.ts';
import type { ListPosition } from '../components/virtual-list.tsx';
import type { PluginContext } from '../context.ts';
import { logMistake } from '../lessons/actions.ts';

const LESSON_TABS = ['lessons', 'review', 'outcomes', 'sources'] as const;
export const STATUS_FILTERS = [...STATUSES, 'all'] as const;

/** What a lessons view keeps across restarts. */
export interface LessonsState {
  tab: (typeof LESSON_TABS)[number];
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
  reviewKind: ReviewKind | 'all';
  /** The key of the queue's selected item. */
  reviewItem: string;
}

export interface LessonsStateProps {
  state: LessonsState;
  changeState: (change: Partial<LessonsState>) => void;
}

/** Opens the log form on the workflow that the view shows. */
export function logAction(context: PluginContext, { workflow }: LessonsState): ButtonAction {
  return { label: 'Log a mistake', run: () => logMistake(context, { workflow: workflow || undefined }) };
}

export function parseLessonsState(stored: Record<string, unknown>): LessonsState {
  return {
    tab: LESSON_TABS.find((tab) => tab === stored.tab) ?? 'lessons',
    workflow: typeof stored.workflow === 'string' ? stored.workflow : null,
    query: textOf(stored.query),
    status: STATUS_FILTERS.find((status) => status === stored.status) ?? 'active',
    tag: textOf(stored.tag),
    expanded: textListOf(stored.expanded),
    selected: textListOf(stored.selected),
    collapsed: textListOf(stored.collapsed),
    position: positionOf(stored.position),
    reviewKind: REVIEW_KINDS.find((kind) => kind === stored.reviewKind) ?? 'all',
    reviewItem: textOf(stored.reviewItem),
  };
}
