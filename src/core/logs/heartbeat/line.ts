import { findDate } from '../../text/dates.ts';
import { HOUR, MINUTE } from '../../text/duration.ts';

export interface Run {
  job: string;
  time: Date;
  ok: boolean;
  detail: string | null;
}

const STAMPED = /^(?:[-*+] ?)?\[([^\]]{1,60})\] ?(.*)$/;
const RESULT = /^(.+?) ?: ?(ok|fail(?:ed)?)(?:$|(?: ?(?:[—–]|--)| -|:| (?=\()) ?(.*)$)/i;
const TIME =
  /[ t](\d\d?):([0-5]\d)(?::([0-5]\d)(?:\.\d+)?)? ?([ap]m)? ?(?:utc|gmt|z)? ?(?:([+-])(\d\d?):?(\d\d)?)?$/i;

/** `2026-03-14 02:25 UTC` */
export function utcStamp(time: Date): string {
  return `${time.toISOString().slice(0, 16).replace('T', ' ')} UTC`;
}

export function runLine({ job, time, ok, detail }: Run): string {
  return `- [${utcStamp(time)}] ${job}: ${ok ? 'ok' : 'fail'}${detail === null ? '' : ` — ${detail}`}`;
}

export function readRunLine(text: string): Run | null {
  const [, stamp = '', rest = ''] = STAMPED.exec(text.replace(/\s+/g, ' ').trim()) ?? [];
  const [, job, result = '', detail] = RESULT.exec(rest) ?? [];
  const time = job === undefined ? null : readStamp(stamp.trim());
  return job && time ? { job, time, ok: result.toLowerCase() === 'ok', detail: detail || null } : null;
}

/** A time with no zone is UTC. A zone's name, such as CST, could mean several, so it is not read. */
function readStamp(stamp: string): Date | null {
  const time = TIME.exec(stamp);
  const day = time && findDate(stamp.slice(0, time.index))?.day;
  if (!time || !day) return null;
  const [, hour, minute, second = 0, half, sign, zoneHours = 0, zoneMinutes = 0] = time;
  if (Number(hour) > (half ? 12 : 23)) return null;
  const hours = half ? (Number(hour) % 12) + (/p/i.test(half) ? 12 : 0) : Number(hour);
  const offset = (Number(zoneHours) * HOUR + Number(zoneMinutes) * MINUTE) * (sign === '-' ? -1 : 1);
  return new Date(Date.parse(day) + hours * HOUR + Number(minute) * MINUTE + Number(second) * 1000 - offset);
}
