/** One heartbeat line, read and written. */
import { findDate } from '../../text/dates.ts';
import { HOUR, MINUTE } from '../../text/duration.ts';
import { readJobResult, writtenName, type NameStanding } from '../../text/job-result.ts';
import { oneLine } from '../../text/sentences.ts';

export interface Run {
  job: string;
  time: Date;
  ok: boolean;
  detail: string | null;
  /** The line gives a result that is neither a pass nor a failure. It is not `ok`. */
  unknown?: true;
  /** Without seconds, the run may have ended at any time in its minute. */
  hasSeconds?: true;
  /** On a pass: one more than the failed or unknown lines with no seconds that its minute had before it. */
  attempt?: number;
}

/** Ends the detail of a run that a person started. Such a run says nothing about when the next is due. */
export const BY_HAND = '(run by hand)';

export function isByHand({ detail }: Run): boolean {
  return detail?.endsWith(BY_HAND) === true;
}

const STAMPED = /^(?:[-*+] ?)?\[([^\]]{1,60})\] ?(.*)$/;
const ATTEMPT = / \(try ([1-9]\d{0,5}) in this minute\)$/;
const TIME =
  /[ t](\d\d?):([0-5]\d)(?::([0-5]\d)(?:\.\d+)?)? ?([ap]m)? ?(?:utc|gmt|z)? ?(?:([+-])(\d\d?):?(\d\d)?)?$/i;

/** `2026-03-14 02:25 UTC` */
export function utcStamp(time: Date, withSeconds = false): string {
  return `${time
    .toISOString()
    .slice(0, withSeconds ? 19 : 16)
    .replace('T', ' ')} UTC`;
}

export function runLine({ job, time, ok, detail, hasSeconds, attempt }: Run): string {
  const stamp = utcStamp(time, hasSeconds ?? time.getUTCSeconds() > 0);
  const words = `${ok ? 'ok' : 'fail'}${detail === null ? '' : ` — ${detail}`}`;
  return `- [${stamp}] ${writtenName(job)}: ${words}${attempt ? ` (try ${attempt} in this minute)` : ''}`;
}

export function readRunLine(text: string, standing?: NameStanding): Run | null {
  const [, stamp = '', rest = ''] = STAMPED.exec(oneLine(text)) ?? [];
  const attempt = ATTEMPT.exec(rest);
  const outcome = readJobResult(rest.slice(0, attempt?.index), standing);
  const when = outcome && readStamp(stamp.trim());
  if (!outcome || !when) return null;
  const { job, result, detail } = outcome;
  return {
    job,
    ...when,
    ok: result === 'ok',
    detail,
    ...(result === 'unknown' && { unknown: true }),
    ...(attempt && { attempt: Number(attempt[1]) }),
  };
}

/** A time with no zone is UTC. A zone's name, such as CST, could mean several, so it is not read. */
function readStamp(stamp: string): Pick<Run, 'time' | 'hasSeconds'> | null {
  const time = TIME.exec(stamp);
  const day = time && findDate(stamp.slice(0, time.index))?.day;
  if (!time || !day) return null;
  const [, hour, minute, second, half, sign, zoneHours = 0, zoneMinutes = 0] = time;
  if (Number(hour) > (half ? 12 : 23)) return null;
  const hours = half ? (Number(hour) % 12) + (/p/i.test(half) ? 12 : 0) : Number(hour);
  const offset = (Number(zoneHours) * HOUR + Number(zoneMinutes) * MINUTE) * (sign === '-' ? -1 : 1);
  const minuteStart = Date.parse(day) + hours * HOUR + Number(minute) * MINUTE - offset;
  if (second === undefined) return { time: new Date(minuteStart) };
  return { time: new Date(minuteStart + Number(second) * 1000), hasSeconds: true };
}
