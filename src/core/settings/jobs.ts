import { readCron } from '../text/cron.ts';
import { MINUTE, readDuration } from '../text/duration.ts';
import { JOB_NAME_LENGTH, readJobResult, writtenName } from '../text/job-result.ts';

/** With neither a period nor a cron expression, the schedule is inferred from the job's history. */
export interface JobSetting {
  name: string;
  /** A duration, such as `6 hours`. */
  period?: string;
  cron?: string;
  /** For `cron`. By default, this device's. */
  timezone?: string;
  grace?: string;
  paused?: boolean;
}

/** A job's name for comparing: letter case and the spelling of accents do not count. */
export function jobKey(job: string): string {
  return job.normalize('NFC').toLowerCase();
}

/** Why a heartbeat line could not hold this name, or null when it can. */
export function jobNameProblem(job: string): string | null {
  if (job.trim() === '') return 'Name the job.';
  if (job.length > JOB_NAME_LENGTH) return `Use a job name of at most ${JOB_NAME_LENGTH} characters.`;
  const readsBack = ['ok', 'fail'].every(
    (result) => readJobResult(`${writtenName(job)}: ${result}`)?.job === job,
  );
  return job === job.replace(/\s+/g, ' ').trim() && readsBack && !/\p{Cc}/u.test(job)
    ? null
    : 'Use a job name on one line, with no spare spaces and no result such as ": ok" or ": fail" in it.';
}

function isTimeZone(timeZone: string): boolean {
  try {
    return Boolean(new Intl.DateTimeFormat('en-US', { timeZone }));
  } catch {
    return false;
  }
}

/** For each optional field of a job: a test of its text, and the message for when the test fails. */
const TEXT_CHECKS: Record<string, [(text: string) => boolean, string]> = {
  period: [
    (text) => (readDuration(text) ?? 0) >= MINUTE,
    'Use a period such as 30 minutes, 6 hours or 1 day.',
  ],
  cron: [
    (text) => Boolean(readCron(text, 'UTC')?.(0)),
    'Use five fields that name a real time, such as 25 2 * * *',
  ],
  timezone: [isTimeZone, 'Use a time zone such as Europe/Berlin or UTC.'],
  grace: [(text) => readDuration(text) !== null, 'Use a grace time such as 15 minutes or 2 hours.'],
};

/** The first field of one job that cannot be used, or null. */
export function jobProblem(job: Record<string, unknown>): { field: string; message: string } | null {
  const nameProblem = jobNameProblem(typeof job.name === 'string' ? job.name : '');
  if (nameProblem !== null) return { field: 'name', message: nameProblem };
  for (const [field, [isUsable, message]] of Object.entries(TEXT_CHECKS)) {
    const value = job[field];
    if (value !== undefined && (typeof value !== 'string' || !isUsable(value))) return { field, message };
  }
  if (job.period !== undefined && job.cron !== undefined) {
    return { field: 'cron', message: 'Give a period or a cron expression, not both.' };
  }
  return typeof (job.paused ?? false) === 'boolean'
    ? null
    : { field: 'paused', message: 'Use true or false for paused.' };
}

/** Why the stored list of jobs cannot be used, or null. */
export function jobsProblem(value: unknown): string | null {
  if (!Array.isArray(value)) return 'Use a list.';
  const seen = new Set<string>();
  for (const [index, item] of (value as unknown[]).entries()) {
    const job: Record<string, unknown> = typeof item === 'object' ? { ...item } : {};
    const problem = jobProblem(job);
    if (problem) return `Job ${index + 1}: ${problem.message}`;
    const key = jobKey(String(job.name));
    if (seen.has(key)) return `There are two jobs named ${key}.`;
    seen.add(key);
  }
  return null;
}
