import type { JobState } from '../../../core/logs/heartbeat/jobs.ts';
import { DAY, HOUR, MINUTE } from '../../../core/text/duration.ts';

/** `phrase` follows a job's name, or a count of jobs. */
export const STATE_LOOKS: Record<JobState, { label: string; phrase: string; icon: string }> = {
  fail: { label: 'Failed', phrase: 'failed', icon: 'circle-x' },
  missing: { label: 'Missing', phrase: 'missing', icon: 'circle-alert' },
  unknown: { label: 'Unknown result', phrase: 'with an unknown result', icon: 'circle-help' },
  never: { label: 'Never ran', phrase: 'never ran', icon: 'circle-dashed' },
  late: { label: 'Late', phrase: 'late', icon: 'clock' },
  ok: { label: 'OK', phrase: 'OK', icon: 'circle-check' },
  paused: { label: 'Paused', phrase: 'paused', icon: 'circle-pause' },
};

export function clockTime(time: Date): string {
  return time.toLocaleTimeString(undefined, { timeStyle: 'short' });
}

/** Local, with the year only when it is not this one. */
export function dayAndTime(time: Date, now: Date): string {
  const year = time.getFullYear() === now.getFullYear() ? undefined : 'numeric';
  return `${time.toLocaleDateString(undefined, { year, month: 'short', day: 'numeric' })}, ${clockTime(time)}`;
}

export function relativeTime(time: Date, now: Date): string {
  const ahead = time.getTime() - now.getTime();
  const distance = Math.abs(ahead);
  if (distance < MINUTE) return 'now';
  const [unit, length] =
    distance < HOUR
      ? (['minute', MINUTE] as const)
      : distance < 2 * DAY
        ? (['hour', HOUR] as const)
        : (['day', DAY] as const);
  return new Intl.RelativeTimeFormat('en').format(Math.round(ahead / length), unit);
}
