import { DAY } from '../../text/duration.ts';
import { findingCount, isLintRun, type EventBlock } from './event.ts';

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
