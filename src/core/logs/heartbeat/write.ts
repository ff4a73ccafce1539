import { conflictLine, outsideConflict } from '../../files/conflicts.ts';
import { scan } from '../../markdown/scan.ts';
import { appendBlock, replaceLines } from '../../markdown/splice.ts';
import { Refusal } from '../../refusal.ts';
import { jobKey, jobNameProblem } from '../../settings/jobs.ts';
import { DAY, MINUTE } from '../../text/duration.ts';
import { redact, refuseSecrets } from '../../text/secrets.ts';
import { oneLine, shorten } from '../../text/sentences.ts';
import type { VaultAccess } from '../../vault/access.ts';
import type { Edit } from '../../vault/edits.ts';
import { existingSpelling } from '../../vault/walk.ts';
import { heartbeatFile } from '../log-files.ts';
import { KEPT_DAYS } from './jobs.ts';
import {
  beatsByJob,
  BY_HAND,
  isFuture,
  newestFirst,
  readBeats,
  runLine,
  splitJoined,
  type Run,
} from './read.ts';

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
  return {
    path: await existingSpelling(vault.files, heartbeatFile(vault.settings)),
    change: (text) => pruned(withRun(text ?? '', run), today),
    handlesConflict: true,
  };
}

function requireJobName(job: string): void {
  refuseSecrets(job, 'The job name', 'name');
  const problem = jobNameProblem(job);
  if (problem !== null) throw new Refusal(problem, 'name');
}

function withRun(text: string, run: Run): string {
  const outline = scan(text);
  const beats = readBeats(text);
  const time = stampOf(run, beats);
  const older = beats.find((beat) => beat.time <= time);
  const at = older ? older.line - 1 : (beats.at(-1)?.line ?? outline.unclosed?.index);
  const lines = [runLine({ ...run, time })];
  if (at === undefined) return appendBlock(outline, lines);
  const index = outsideConflict(text, at);
  return replaceLines(outline, index, index, lines);
}

/**
 * The run's minute. If the job has another result in that minute which a reader could take for the later one, such
 * as the failure before a retry, the time gets seconds that put this run after it.
 */
function stampOf({ job, time, ok }: Run, beats: readonly Run[]): Date {
  const minute = Math.floor(time.getTime() / MINUTE) * MINUTE;
  const rivals = beats
    .filter((beat) => jobKey(beat.job) === jobKey(job) && (beat.ok !== ok || beat.unknown))
    .map((beat) => beat.time.getTime())
    .filter((other) => other < minute + MINUTE && (ok ? other >= minute : other > minute));
  if (rivals.length === 0) return new Date(minute);
  return new Date(rivals.reduce((latest, other) => Math.max(latest, other + 1000), time.getTime()));
}

/**
 * Each job's latest run stays, so that a long-dead job is still seen. So do joined lines, and every line of a
 * file in conflict.
 */
function pruned(text: string, today: Date): string {
  if (conflictLine(text) !== null) return text;
  const past = newestFirst(readBeats(text).filter((beat) => !beat.unknown && !isFuture(beat, today)));
  const expired = new Set(
    [...beatsByJob(past).values()]
      .flatMap((beats) => beats.slice(1))
      .filter(({ time }) => today.getTime() - time.getTime() > KEPT_DAYS * DAY)
      .map(({ line }) => line - 1),
  );
  const { lines } = scan(text);
  const kept = lines.map(({ start, text: line }, index) =>
    expired.has(index) && splitJoined(line).length === 1 ? '' : text.slice(start, lines[index + 1]?.start),
  );
  return text.slice(0, lines[0]?.start) + kept.join('');
}
