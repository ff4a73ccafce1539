import { conflictProblems, readBothSides } from '../../files/conflicts.ts';
import { nameOf } from '../../files/paths.ts';
import { addTo } from '../../maps.ts';
import type { Outline } from '../../markdown/outline.ts';
import { scan } from '../../markdown/scan.ts';
import type { Problem } from '../../refusal.ts';
import { jobKey } from '../../settings/jobs.ts';
import { findDate, localDay } from '../../text/dates.ts';
import { HOUR, MINUTE } from '../../text/duration.ts';
import { readJobResult } from '../../text/job-result.ts';
import { redactLines } from '../../text/secrets.ts';
import { oneLine, shorten } from '../../text/sentences.ts';
import type { VaultAccess } from '../../vault/access.ts';
import { existingSpelling } from '../../vault/walk.ts';
import { heartbeatFile } from '../log-files.ts';

export interface Beat extends Run {
  /** From 1. */
  line: number;
}

/** How far ahead another machine's clock may be. */
const CLOCK_SKEW = 2 * MINUTE;
const NOT_CONTENT = new Set(['blank', 'heading', 'underline', 'rule', 'fence', 'comment', 'frontmatter']);
const CHECKBOX = /^\s*[-*+]\s\[.\](?:\s|$)/;
const BEAT_START = /^\s*(?:[-*+]\s*)?\[\d\d/;
const JOINED = /(\S)(?=- \[\d{4}-\d\d-\d\d[ T]\d\d:\d\d)/g;

interface Heartbeat {
  /** The runs up to now, newest first. */
  beats: Beat[];
  /** For each job whose latest line has an unknown result: that line. It is no run, but it is no pass either. */
  unknown: Beat[];
  problems: Problem[];
}

/** A line dated in the future is reported, and does not count as a run. */
export function readHeartbeat(path: string, text: string, now: Date): Heartbeat {
  const lines = contentLines(text);
  // OpenClaw keeps a checklist in HEARTBEAT.md. Its lines are not broken heartbeat lines.
  const isChecklist = nameOf(path) === 'HEARTBEAT.md' || lines.some((line) => CHECKBOX.test(line.text));
  const faultOf = ({ run, text: written }: ContentLine): string | null => {
    if (!run) return !isChecklist || BEAT_START.test(written) ? 'Not a complete heartbeat line' : null;
    if (run.unknown) return 'The result is neither ok nor fail';
    return isFuture(run, now) ? 'The time is in the future, so the run does not count' : null;
  };
  // A stray line may hold a secret that only the line above it gives away.
  let masked: Outline | undefined;
  const faults = lines.flatMap((each) => {
    const fault = faultOf(each);
    if (fault === null) return [];
    masked ??= scan(redactLines(text));
    const shown = masked.lines[each.line - 1]?.text.trim() ?? '';
    return { file: path, line: each.line, message: `${fault}: ${shorten(shown, 300)}` };
  });
  const past = newestFirst(beatsIn(lines).filter((beat) => !isFuture(beat, now)));
  return {
    beats: past.filter(({ unknown }) => !unknown),
    unknown: [...beatsByJob(past).values()].flatMap(([latest]) => (latest?.unknown ? latest : [])),
    problems: [...conflictProblems(path, text), ...faults],
  };
}

export async function todaysRuns({ files, settings, now }: VaultAccess): Promise<Beat[]> {
  const path = await existingSpelling(files, heartbeatFile(settings));
  const { beats } = readHeartbeat(path, (await files.read(path)) ?? '', now());
  return beats.filter(({ time }) => localDay(time) === localDay(now()));
}

export function isFuture({ time }: Run, now: Date): boolean {
  return time.getTime() > now.getTime() + CLOCK_SKEW;
}

interface ContentLine {
  /** From 1. */
  line: number;
  text: string;
  run: Run | null;
}

/** The lines that should be runs. A closed fence or comment is skipped, but an unclosed one is read. */
function contentLines(file: string): ContentLine[] {
  return readBothSides(file, (side) => {
    const { lines, unclosed } = scan(side);
    let fenced = false;
    return lines.flatMap(({ kind, text }, index) => {
      if (kind === 'fence') fenced = !fenced;
      const swallowed = unclosed !== null && index >= unclosed.index;
      if (swallowed ? text.trim() === '' : fenced || NOT_CONTENT.has(kind)) return [];
      return splitJoined(text).map((part) => ({ line: index + 1, text: part, run: readRunLine(part) }));
    });
  });
}

/** A script's line lands on the end of the one before it, if that was cut off or saved without a line end. */
export function splitJoined(text: string): string[] {
  return text.replace(JOINED, '$1\n').split('\n');
}

function beatsIn(lines: readonly ContentLine[]): Beat[] {
  return lines.flatMap(({ run, line }) => (run ? { ...run, line } : []));
}

/** Every line that has a time and a job, in the file's order. */
export function readBeats(text: string): Beat[] {
  return beatsIn(contentLines(text));
}

/**
 * Of two runs with the same time, the file's order tells which came later, but only if the whole file is in order
 * and an older line shows at which end it grows. Otherwise a failure counts as the later, so that it is not hidden.
 */
export function newestFirst(beats: readonly Beat[]): Beat[] {
  const inOrder = [[...beats], [...beats].reverse()].find((list) =>
    list.every(({ time }, index) => time <= (list[index - 1]?.time ?? time)),
  );
  const oldest = inOrder?.at(-1)?.time;
  const severity = ({ ok, unknown }: Beat): number => (ok ? 0 : unknown ? 1 : 2);
  return (inOrder ?? [...beats]).sort(
    (a, b) =>
      b.time.getTime() - a.time.getTime() || (oldest && a.time > oldest ? 0 : severity(b) - severity(a)),
  );
}

/** Keyed by `jobKey`, in the given order. */
export function beatsByJob(beats: readonly Beat[]): Map<string, Beat[]> {
  const byJob = new Map<string, Beat[]>();
  for (const beat of beats) addTo(byJob, jobKey(beat.job), beat);
  return byJob;
}

export interface Run {
  job: string;
  time: Date;
  ok: boolean;
  detail: string | null;
  /** The line gives a result that is neither a pass nor a failure. It is not `ok`. */
  unknown?: true;
}

/** Ends the detail of a run that a person started. Such a run says nothing about when the next is due. */
export const BY_HAND = '(run by hand)';

export function isByHand({ detail }: Run): boolean {
  return detail?.endsWith(BY_HAND) === true;
}

const STAMPED = /^(?:[-*+] ?)?\[([^\]]{1,60})\] ?(.*)$/;
const TIME =
  /[ t](\d\d?):([0-5]\d)(?::([0-5]\d)(?:\.\d+)?)? ?([ap]m)? ?(?:utc|gmt|z)? ?(?:([+-])(\d\d?):?(\d\d)?)?$/i;

/** `2026-03-14 02:25 UTC` */
export function utcStamp(time: Date, withSeconds = false): string {
  return `${time
    .toISOString()
    .slice(0, withSeconds ? 19 : 16)
    .replace('T', ' ')} UTC`;
}

export function runLine({ job, time, ok, detail }: Run): string {
  const stamp = utcStamp(time, time.getUTCSeconds() > 0);
  return `- [${stamp}] ${job}: ${ok ? 'ok' : 'fail'}${detail === null ? '' : ` — ${detail}`}`;
}

export function readRunLine(text: string): Run | null {
  const [, stamp = '', rest = ''] = STAMPED.exec(oneLine(text)) ?? [];
  const outcome = readJobResult(rest);
  const time = outcome && readStamp(stamp.trim());
  if (!outcome || !time) return null;
  const { job, result, detail } = outcome;
  return { job, time, ok: result === 'ok', detail, ...(result === 'unknown' && { unknown: true }) };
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
