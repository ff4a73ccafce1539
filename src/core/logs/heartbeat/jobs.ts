import { messageOf, type Problem } from '../../refusal.ts';
import { jobKey, type JobSetting } from '../../settings/jobs.ts';
import { localDay } from '../../text/dates.ts';
import { HOUR, readDuration } from '../../text/duration.ts';
import type { VaultAccess } from '../../vault/access.ts';
import { existingSpelling } from '../../vault/walk.ts';
import { heartbeatFile } from '../log-files.ts';
import { beatsByJob, readHeartbeat, type Beat } from './read.ts';
import { scheduleOf, type Schedule } from './schedule.ts';

/** Worst first. */
const STATES = ['fail', 'missing', 'never', 'late', 'ok', 'paused'] as const;
export type JobState = (typeof STATES)[number];

/** Long enough to cover a clock change. */
export const DEFAULT_GRACE = 2 * HOUR;

export interface JobStatus {
  job: string;
  state: JobState;
  /** Newest first. */
  runs: Beat[];
  due: Date | null;
  grace: number;
  schedule: Schedule;
}

export interface HeartbeatFile {
  /** As it is spelled on disk. */
  file: string;
  text: string | null;
  /** Why it could not be read. */
  failure: string | null;
}

export interface JobReport {
  file: string;
  /** Worst first. */
  jobs: JobStatus[];
  problems: Problem[];
}

export function isBad(state: JobState): boolean {
  return state === 'fail' || state === 'missing' || state === 'never';
}

export async function loadJobs(vault: VaultAccess): Promise<JobReport> {
  return reportJobs(vault, await loadHeartbeatFile(vault));
}

export async function loadHeartbeatFile({ files, settings }: VaultAccess): Promise<HeartbeatFile> {
  let file = heartbeatFile(settings);
  try {
    file = await existingSpelling(files, file);
    return { file, text: await files.read(file), failure: null };
  } catch (error) {
    return { file, text: null, failure: messageOf(error) };
  }
}

/** Each job's state at this moment. It reads no file, so it is cheap to call again as time passes. */
export function reportJobs(vault: VaultAccess, { file, text, failure }: HeartbeatFile): JobReport {
  if (failure !== null) return { file, jobs: [], problems: [{ file, line: null, message: failure }] };
  const now = vault.now();
  const { beats, problems } = readHeartbeat(file, text ?? '', now);
  const byJob = beatsByJob(beats);
  const settings = new Map(vault.settings.jobs.map((setting) => [jobKey(setting.name), setting]));
  const jobs = [...new Set([...settings.keys(), ...byJob.keys()])].sort().map((key) => {
    const runs = byJob.get(key) ?? [];
    return statusOf(settings.get(key) ?? { name: runs[0]?.job ?? key }, runs, now.getTime());
  });
  return { file, jobs: jobs.sort((a, b) => STATES.indexOf(a.state) - STATES.indexOf(b.state)), problems };
}

function statusOf(setting: JobSetting, runs: Beat[], now: number): JobStatus {
  const times = runs.map(({ time }) => time.getTime());
  const schedule = scheduleOf(setting, times);
  const grace = readDuration(setting.grace ?? '') ?? DEFAULT_GRACE;
  const known = { job: setting.name, runs, grace, schedule };
  if (setting.paused) return { ...known, state: 'paused', due: null };
  const [last] = runs;
  // Before the first run, only a cron expression says when to expect one.
  const due = last || setting.cron ? schedule.dueAfter(times[0] ?? now) : null;
  const overdue = now - (due ?? Infinity);
  const byClock = overdue > grace ? 'missing' : overdue >= 0 ? 'late' : 'ok';
  const state = !last ? 'never' : last.ok ? byClock : 'fail';
  return { ...known, state, due: due === null ? null : new Date(due) };
}

export const KEPT_DAYS = 90;

export interface HistoryDay {
  /** `YYYY-MM-DD`, local. */
  day: string;
  /** `missed`: a run was due, and none was logged. `idle`: no run was due. */
  result: 'ok' | 'fail' | 'missed' | 'idle';
}

/** A job's last 90 days, oldest first. A day with any failure counts as failed. */
export function historyOf({ runs, schedule, grace, state }: JobStatus, now: Date): HistoryDay[] {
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
