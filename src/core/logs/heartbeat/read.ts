import { conflictProblems, readBothSides } from '../../files/conflicts.ts';
import { nameOf } from '../../files/paths.ts';
import type { Outline } from '../../markdown/outline.ts';
import { scan } from '../../markdown/scan.ts';
import type { Problem } from '../../refusal.ts';
import { jobKey, type JobSetting } from '../../settings/jobs.ts';
import { localDay } from '../../text/dates.ts';
import { MINUTE } from '../../text/duration.ts';
import { writtenName } from '../../text/job-result.ts';
import { redactLines } from '../../text/secrets.ts';
import { shorten } from '../../text/sentences.ts';
import type { VaultAccess } from '../../vault/access.ts';
import { existingSpelling } from '../../vault/walk.ts';
import { heartbeatFile } from '../log-files.ts';
import { readRunLine, type Run } from './line.ts';
import { newestFirst, runsByJob } from './order.ts';

export interface Beat extends Run {
  /** From 1. */
  line: number;
}

/** How far ahead another machine's clock may be. */
const CLOCK_SKEW = 2 * MINUTE;
const NOT_CONTENT = new Set(['blank', 'heading', 'underline', 'rule', 'fence', 'comment', 'frontmatter']);
const CHECKBOX = /^\s*[-*+]\s\[.\](?:\s|$)/;
const BEAT_START = /^\s*(?:[-*+]\s*)?\[\d\d/;
const NAME_QUOTE = '] "';
const JOINED = /(\] "|\S)(?=- \[\d{4}-\d\d-\d\d[ T]\d\d:\d\d)/g;

interface Heartbeat {
  /** The runs up to now, newest first. */
  beats: Beat[];
  /** For each job whose latest line has an unknown result: that line. It is no run, but it is no pass either. */
  unknown: Beat[];
  problems: Problem[];
}

/** A line dated in the future is reported, and does not count as a run. */
export function readHeartbeat(
  path: string,
  text: string,
  now: Date,
  jobs: readonly JobSetting[] = [],
): Heartbeat {
  const lines = contentLines(text, jobs);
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
    unknown: [...runsByJob(past).values()].flatMap(([latest]) => (latest?.unknown ? latest : [])),
    problems: [...conflictProblems(path, text), ...faults],
  };
}

export async function todaysRuns({ files, settings, now }: VaultAccess): Promise<Beat[]> {
  const path = await existingSpelling(files, heartbeatFile(settings));
  const { beats } = readHeartbeat(path, (await files.read(path)) ?? '', now(), settings.jobs);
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
function contentLines(file: string, jobs: readonly JobSetting[]): ContentLine[] {
  const readAlone = readBothSides(file, (side) => {
    const { lines, unclosed } = scan(side);
    let fenced = false;
    return lines.flatMap(({ kind, text }, index) => {
      if (kind === 'fence') fenced = !fenced;
      const swallowed = unclosed !== null && index >= unclosed.index;
      if (swallowed ? text.trim() === '' : fenced || NOT_CONTENT.has(kind)) return [];
      return splitJoined(text).map((part) => ({ line: index + 1, text: part, run: readRunLine(part) }));
    });
  });
  return withKnownNames(readAlone, jobs);
}

/** Where a line could name either of two jobs, the settings and the other lines tell which. */
function withKnownNames(lines: readonly ContentLine[], jobs: readonly JobSetting[]): ContentLine[] {
  const standings = new Map<string, 'declared' | 'seen'>(jobs.map(({ name }) => [jobKey(name), 'declared']));
  for (const { run, text } of lines) {
    if (!run) continue;
    const key = jobKey(run.job);
    if (text.includes(`"${run.job}"`) && writtenName(run.job) !== run.job) standings.set(key, 'declared');
    // A name that was only guessed out of a longer one vouches for nothing.
    else if (!standings.has(key) && readRunLine(text, () => 'declared')?.job === run.job)
      standings.set(key, 'seen');
  }
  return lines.map((each) => ({
    ...each,
    run: readRunLine(each.text, (name) => standings.get(jobKey(name))),
  }));
}

/** A script's line lands on the end of the one before it, if that was cut off or saved without a line end. */
export function splitJoined(text: string): string[] {
  return text.replace(JOINED, (end) => (end === NAME_QUOTE ? end : `${end}\n`)).split('\n');
}

function beatsIn(lines: readonly ContentLine[]): Beat[] {
  return lines.flatMap(({ run, line }) => (run ? { ...run, line } : []));
}

/** Every line that has a time and a job, in the file's order. */
export function readBeats(text: string, jobs: readonly JobSetting[]): Beat[] {
  return beatsIn(contentLines(text, jobs));
}
