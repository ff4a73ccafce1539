import { localDay } from '../../text/dates.ts';
import type { Run } from './line.ts';
import type { Schedule } from './schedule.ts';

export const KEPT_DAYS = 90;

export interface HistoryDay {
  /** `YYYY-MM-DD`, local. */
  day: string;
  /** `missed`: a run was due, and none was logged. `idle`: no run was due. */
  result: 'ok' | 'fail' | 'missed' | 'idle';
}

interface Tracked {
  /** Newest first. */
  runs: readonly Run[];
  schedule: Schedule;
  grace: number;
  state: string;
}

/** A job's last 90 days, oldest first. A day with any failure counts as failed. */
export function historyOf({ runs, schedule, grace, state }: Tracked, now: Date): HistoryDay[] {
  const midnight = (daysAgo: number): Date =>
    new Date(now.getFullYear(), now.getMonth(), now.getDate() - daysAgo);
  const days: HistoryDay[] = [];
  let passed = 0;

  function emptyDay(end: Date): HistoryDay['result'] {
    const [before, after] = [runs[passed], runs[passed - 1]];
    const due = before && (after || state !== 'paused') ? schedule.dueAfter(before.time.getTime()) : null;
    if (due === null || due >= end.getTime()) return 'idle';
    if ((after?.time ?? now).getTime() > due + grace) return 'missed';
    // A run that slipped past midnight still did this day's work.
    return after ? (after.ok ? 'ok' : 'fail') : 'idle';
  }

  for (let daysAgo = 0; daysAgo < KEPT_DAYS; daysAgo++) {
    const start = midnight(daysAgo);
    const first = passed;
    while ((runs[passed]?.time.getTime() ?? -Infinity) >= start.getTime()) passed++;
    const own = runs.slice(first, passed);
    const ran = own.every(({ ok }) => ok) ? 'ok' : 'fail';
    days.unshift({ day: localDay(start), result: own.length > 0 ? ran : emptyDay(midnight(daysAgo - 1)) });
  }
  return days;
}
