import { DAY } from '../../text/duration.ts';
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
  /** `closed` is a finding that the run no longer found, and `lasting` is the count of those listed before. */
  role?: 'closed' | 'lasting';
  /** How many of the run's lint findings the line stands for: 1 for a finding, 40 for "and 40 more". */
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

/** Reads a year's log from the top, as far as it is asked to. */
export interface EventReader {
  /** In the file's order. The last one may still grow until `readSlice` has returned false. */
  blocks: EventBlock[];
  /** Reads a few hundred more lines, and tells whether any are left. */
  readSlice: () => boolean;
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

const NIGHTS = 30;

export interface Night {
  day: string;
  /** Null when no lint finished that night, which is not the same as a clean one. */
  findings: number | null;
}

/**
 * A year's latest 30 nights, oldest first: up to today, or to the last run of a year that is over. `blocks`
 * are newest first. A second run on one day finds the same things again, so only the latest counts.
 */
export function findingsPerNight(blocks: readonly EventBlock[], year: string, today: string): Night[] {
  const runs = blocks.filter(
    (block) => block.finished && block.day?.startsWith(year) && block.day <= today && isLintRun(block),
  );
  const [first, last] = [runs.at(-1)?.day, today.startsWith(year) ? today : runs[0]?.day];
  if (!first || !last) return [];
  const nights: Night[] = [];
  for (let back = 0; back < NIGHTS; back++) {
    // Counted in UTC, where no day is shortened by a clock change.
    const day = new Date(Date.parse(last) - back * DAY).toISOString().slice(0, 10);
    if (day < first) break;
    const oldestFirst = runs.filter((run) => run.day === day).reverse();
    const latest = [...new Map(oldestFirst.map((run) => [run.type.toLowerCase(), run])).values()];
    const findings = latest.reduce((sum, run) => sum + findingCount(run), 0);
    nights.unshift({ day, findings: latest.length > 0 ? findings : null });
  }
  return nights;
}
