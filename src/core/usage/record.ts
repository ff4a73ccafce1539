/** What a hook notes about lessons, and where. It never holds a prompt, a command, an answer or a path. */
import type { Lesson } from '../lessons/lesson.ts';
import { shortHash } from '../text/hash.ts';

/** Out of git. The nightly run folds what is here into summaries, which do sync. */
export const RECORDS_FOLDER = '.mistake-ledger/cache/usage';

/** A file of records is deleted after this many days, if the nightly run has not done so sooner. */
export const RECORD_DAYS = 90;

/** A larger file is neither added to nor read. */
export const MOST_USAGE_BYTES = 5_000_000;

/**
 * A run is one conversation of an agent or a sub-agent.
 * - `watched`: a run's first event of the day. Its ids are the lessons that it holds from earlier days.
 * - `corrected`: the user has begun to correct the run. Its ids are the lessons that it held by then.
 * - `delivered`: the run was given these lessons in full, for the first time.
 * - `answered`: an answer was read while the run held these lessons. Once for each run and lesson.
 * - `named`: an answer had these ids in it. Once for each run and lesson, and never before its `answered`.
 * - `blocked`, `warned`: these lessons' guards acted. Every time counts.
 */
export const USAGE_EVENTS = [
  'watched',
  'corrected',
  'delivered',
  'answered',
  'named',
  'blocked',
  'warned',
] as const;
export type UsageEvent = (typeof USAGE_EVENTS)[number];

/** The pattern of a record's time. */
export const ISO_TIME = String.raw`\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{3}Z`;

/** One line of JSON in a file of records. */
export interface UsageRecord {
  /** As `toISOString` writes it. */
  at: string;
  agent: string;
  event: UsageEvent;
  ids: string[];
  /** With `delivered`: `wordsKey` of each lesson, in the order of the ids. */
  keys?: string[];
  /** With `watched` and `corrected`: the first letter of each lesson's stage in this run, in the order of the ids. */
  stages?: string;
  /** With `delivered`: how many characters the agent was given, the lines around the lessons included. */
  size?: number;
  /**
   * It came about in a turn in which the user corrected the agent. So it is counted, but says nothing about why the
   * mistake was made.
   */
  isLate?: true;
}

/** Tells one copy of a vault on one computer from all others, and gives away neither name. */
export function deviceId(computer: string, vaultRoot: string): string {
  return shortHash(`${computer}\n${vaultRoot}`);
}

/** Each device appends to files of its own, one for each local day, in case a sync tool carries the folder. */
export function recordsPath(device: string, day: string): string {
  return `${RECORDS_FOLDER}/${day}-${device}.jsonl`;
}

/** The day and device in such a path, or null for any other file. */
export function readRecordsPath(path: string): { day: string; device: string } | null {
  const [, day, device] = /\/(\d{4}-\d\d-\d\d)-([a-z0-9]{10})\.jsonl$/.exec(path) ?? [];
  return day && device ? { day, device } : null;
}

/** An entry that stores no id gets a new one when its file is moved. This stays the same, so its counts can follow. */
export function wordsKey({ date, title }: Pick<Lesson, 'date' | 'title'>): string {
  return shortHash(`${date ?? ''}\n${title}`);
}
