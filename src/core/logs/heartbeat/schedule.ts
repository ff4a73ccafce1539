import type { JobSetting } from '../../settings/jobs.ts';
import { readCron } from '../../text/cron.ts';
import { DAY, durationText, readDuration } from '../../text/duration.ts';
import { dueByRhythm, inferRhythm, rhythmWith, type Rhythm } from './rhythm.ts';

export interface Schedule {
  /** When the run after one at this time is due, in milliseconds. Null when there is none. */
  dueAfter: (last: number) => number | null;
  inferred: boolean;
  /** In words, with the time of day as `clock` writes it. */
  describe: (clock: (time: Date) => string) => string;
}

/** For a job that has only ever been run by hand. */
export const NO_SCHEDULE: Schedule = {
  dueAfter: () => null,
  inferred: true,
  describe: () => 'Only when run by hand',
};

const WEEKDAYS = ['Sun', 'Mon', 'Tue', 'Wed', 'Thu', 'Fri', 'Sat'];

/** `times` are the job's runs, newest first. */
export function scheduleOf({ cron, timezone, period }: JobSetting, times: readonly number[]): Schedule {
  if (cron !== undefined) {
    return {
      dueAfter: readCron(cron, timezone) ?? (() => null),
      inferred: false,
      describe: () => (timezone === undefined ? cron : `${cron} (${timezone})`),
    };
  }
  const length = readDuration(period ?? '');
  const rhythm = length === null ? inferRhythm(times) : rhythmWith(times, length);
  return {
    dueAfter: (last) => dueByRhythm(rhythm, last),
    inferred: length === null,
    describe: (clock) => rhythmText(rhythm, clock),
  };
}

function rhythmText({ period, anchor, weekdays, hours }: Rhythm, clock: (time: Date) => string): string {
  const every = `Every ${durationText(period).replace(/^1 /, '')}`;
  if (period % DAY !== 0 || anchor === null) return weekdays || hours ? `${every}, with breaks` : every;
  const at = new Date(anchor);
  // The reader's weekday may not be UTC's.
  const days = weekdays?.map((day) => (day + at.getDay() - at.getUTCDay() + 7) % 7).sort();
  return `${days ? `Every ${days.map((day) => WEEKDAYS[day]).join(', ')}` : every} at about ${clock(at)}`;
}
