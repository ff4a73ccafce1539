import type { LoggedFinding } from '../finding.ts';

export const LINT_EVENT = 'Structural Lint';
export const LINT_TAG = 'LINT';

export interface EventLine {
  /** From 1. */
  line: number;
  /** Without its bullet and tag. A line that fits no format is whole. */
  text: string;
  /** In upper case. */
  tag: string | null;
  /** The heading that it stands under within its block. */
  category: string | null;
  finding: LoggedFinding | null;
  /** How many lint findings the line stands for: 1 for a finding, 40 for "and 40 more", otherwise 0. */
  count: number;
  /** Why it is flagged. */
  problem: string | null;
}

/** One run. Lines above the first heading make a block with no day and no type. */
export interface EventBlock {
  /** Unique across years, and the same after blocks of later days are added. */
  key: string;
  file: string;
  line: number;
  day: string | null;
  type: string;
  lines: EventLine[];
  /** Whether it has its closing line. */
  finished: boolean;
}

export function isUnfinished(block: EventBlock): boolean {
  return block.day !== null && !block.finished;
}

export function isLintRun(block: EventBlock): boolean {
  return /\blint\b/i.test(block.type) || block.lines.some((line) => line.tag === LINT_TAG);
}

export function findingCount(block: EventBlock): number {
  return block.lines.reduce((sum, line) => sum + line.count, 0);
}

/** Blocks of one day keep their order. Those with no day come first, where they are noticed. */
export function newestFirst(blocks: readonly EventBlock[]): EventBlock[] {
  const order = ({ day }: EventBlock): string => day ?? '9999';
  return [...blocks].sort(
    (one, other) => Number(order(one) < order(other)) - Number(order(one) > order(other)),
  );
}
