import { nameOf } from '../../files/paths.ts';
import { addTo } from '../../maps.ts';
import type { Outline } from '../../markdown/outline.ts';
import { scan } from '../../markdown/scan.ts';
import type { Problem } from '../../refusal.ts';
import { jobKey } from '../../settings/jobs.ts';
import { findDate, localDay } from '../../text/dates.ts';
import { HOUR, MINUTE } from '../../text/duration.ts';
import { redact } from '../../text/secrets.ts';
import { shorten } from '../../text/sentences.ts';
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

/** The runs up to now, newest first. A line dated in the future is reported, and does not count as a run. */
export function readHeartbeat(path: string, text: string, now: Date): { beats: Beat[]; problems: Problem[] } {
  const outline = scan(text);
  const { beats, others } = classifyLines(outline);
  const textAt = (line: number): string => outline.lines[line - 1]?.text ?? '';
  const report = (line: number, fault: string): Problem & { line: number } => ({
    file: path,
    line,
    message: `${fault}: ${shorten(redact(textAt(line).trim()), 300)}`,
  });
  // OpenClaw keeps a checklist in HEARTBEAT.md. Its lines are not broken heartbeat lines.
  const isChecklist = nameOf(path) === 'HEARTBEAT.md' || others.some((line) => CHECKBOX.test(textAt(line)));
  const problems = [
    ...others
      .filter((line) => !isChecklist || BEAT_START.test(textAt(line)))
      .map((line) => report(line, 'Not a complete heartbeat line')),
    ...beats
      .filter((beat) => isFuture(beat, now))
      .map(({ line }) => report(line, 'The time is in the future, so the run does not count')),
  ];
  return {
    beats: newestFirst(beats.filter((beat) => !isFuture(beat, now))),
    problems: problems.sort((a, b) => a.line - b.line),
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

/** The runs, and the numbers of the other lines. A closed fence or comment is skipped, but an unclosed one is read. */
export function classifyLines({ lines, unclosed }: Outline): { beats: Beat[]; others: number[] } {
  const beats: Beat[] = [];
  const others: number[] = [];
  let fenced = false;
  lines.forEach(({ kind, text }, index) => {
    if (kind === 'fence') fenced = !fenced;
    const swallowed = unclosed !== null && index >= unclosed.index;
    if (swallowed ? text.trim() === '' : fenced || NOT_CONTENT.has(kind)) return;
    const run = readRunLine(text);
    if (run) beats.push({ ...run, line: index + 1 });
    else others.push(index + 1);
  });
  return { beats, others };
}

/**
 * Of two runs in the same minute the upper line is the newer, unless the whole file is in order from oldest
 * to newest.
 */
export function newestFirst(beats: readonly Beat[]): Beat[] {
  const steps = beats.map(({ time }, index) => time.getTime() - (beats[index - 1]?.time ?? time).getTime());
  const appended = steps.some((step) => step > 0) && steps.every((step) => step >= 0);
  return appended ? [...beats].reverse() : [...beats].sort((a, b) => b.time.getTime() - a.time.getTime());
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
