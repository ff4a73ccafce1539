import { conflictLine, outsideConflict } from '../../files/conflicts.ts';
import { scan } from '../../markdown/scan.ts';
import { appendBlock, replaceLines } from '../../markdown/splice.ts';
import { Refusal } from '../../refusal.ts';
import { jobKey, jobNameProblem, type JobSetting } from '../../settings/jobs.ts';
import { DAY } from '../../text/duration.ts';
import { redact, refuseSecrets } from '../../text/secrets.ts';
import { oneLine, shorten } from '../../text/sentences.ts';
import type { VaultAccess } from '../../vault/access.ts';
import type { Edit } from '../../vault/edits.ts';
import { existingSpelling } from '../../vault/walk.ts';
import { heartbeatFile } from '../log-files.ts';
import { KEPT_DAYS } from './jobs.ts';
import { BY_HAND, isByHand, runLine, type Run } from './line.ts';
import { isUntimedFailure, minuteOf, newestFirst, runsByJob } from './order.ts';
import { isFuture, readBeats, splitJoined } from './read.ts';

const DETAIL_LENGTH = 500;

interface Report {
  job: string;
  ok: boolean;
  detail?: string;
  /** A person started the run, and no schedule. */
  byHand?: boolean;
}

/** Adds the line for a run that ends now, and drops the lines that have expired. */
export async function beatEdit(
  vault: VaultAccess,
  { job, ok, detail = '', byHand = false }: Report,
): Promise<Edit> {
  requireJobName(job);
  const time = vault.now();
  const safeDetail = redact(oneLine(redact(detail).replace(/[\p{Cc}\u2028\u2029]/gu, ' ')));
  // A heartbeat line that the detail quotes must not be read as a run.
  const quoted = splitJoined(safeDetail).join(' ');
  const words = `${shorten(quoted, DETAIL_LENGTH)} ${byHand ? BY_HAND : ''}`.trim();
  const run = { job, time, ok, detail: words || null };
  // A clock that was set ahead must not wipe the history.
  const today = new Date(Math.min(time.getTime(), Date.now()));
  const { jobs } = vault.settings;
  return {
    path: await existingSpelling(vault.files, heartbeatFile(vault.settings)),
    change: (text) => pruned(withRun(text ?? '', run, jobs), today, jobs),
    handlesConflict: true,
  };
}

function requireJobName(job: string): void {
  refuseSecrets(job, 'The job name', 'name');
  const problem = jobNameProblem(job);
  if (problem !== null) throw new Refusal(problem, 'name');
}

function withRun(text: string, run: Run, jobs: readonly JobSetting[]): string {
  const outline = scan(text);
  const beats = readBeats(text, [...jobs, { name: run.job }]);
  const stamped = withStamp(run, beats);
  const older = beats.find((beat) => beat.time <= stamped.time);
  const at = older ? older.line - 1 : (beats.at(-1)?.line ?? outline.unclosed?.index);
  const lines = [runLine(stamped)];
  if (at === undefined) return appendBlock(outline, lines);
  const index = outsideConflict(text, at);
  return replaceLines(outline, index, index, lines);
}

/**
 * The run, timed to its minute. If the job has another result in that minute which a reader could take for the later
 * one, such as the failure before a retry, the time gets seconds that put this run after it. A pass also counts the
 * failures that have no seconds, so that one which a script adds later is not taken for one of them.
 */
function withStamp(run: Run, beats: readonly Run[]): Run {
  const minute = minuteOf(run);
  const rivals = beats.filter(
    (beat) =>
      jobKey(beat.job) === jobKey(run.job) &&
      minuteOf(beat) === minute &&
      (beat.ok !== run.ok || beat.unknown) &&
      (run.ok || beat.hasSeconds),
  );
  if (rivals.length === 0) return { ...run, time: new Date(minute) };
  const time = rivals.reduce(
    (latest, beat) => Math.max(latest, beat.time.getTime() + 1000),
    run.time.getTime(),
  );
  const untimed = run.ok ? rivals.filter(isUntimedFailure).length : 0;
  return { ...run, time: new Date(time), hasSeconds: true, ...(untimed > 0 && { attempt: untimed + 1 }) };
}

/**
 * Each job's latest run stays, and its latest scheduled one, so that a long-dead job is still seen. So do joined
 * lines, and every line of a file in conflict.
 */
function pruned(text: string, today: Date, jobs: readonly JobSetting[]): string {
  if (conflictLine(text) !== null) return text;
  const past = newestFirst(readBeats(text, jobs).filter((beat) => !beat.unknown && !isFuture(beat, today)));
  const expired = new Set(
    [...runsByJob(past).values()]
      .flatMap((beats) => {
        const scheduled = beats.find((beat) => !isByHand(beat));
        return beats.slice(1).filter((beat) => beat !== scheduled);
      })
      .filter(({ time }) => today.getTime() - time.getTime() > KEPT_DAYS * DAY)
      .map(({ line }) => line - 1),
  );
  const { lines } = scan(text);
  const kept = lines.map(({ start, text: line }, index) =>
    expired.has(index) && splitJoined(line).length === 1 ? '' : text.slice(start, lines[index + 1]?.start),
  );
  return text.slice(0, lines[0]?.start) + kept.join('');
}
