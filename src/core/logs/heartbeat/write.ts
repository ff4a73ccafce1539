import type { Outline } from '../../markdown/outline.ts';
import { scan } from '../../markdown/scan.ts';
import { appendBlock, replaceLines } from '../../markdown/splice.ts';
import { Refusal } from '../../refusal.ts';
import { jobNameProblem } from '../../settings/jobs.ts';
import { DAY } from '../../text/duration.ts';
import { redact, refuseSecrets } from '../../text/secrets.ts';
import { oneLine, shorten } from '../../text/sentences.ts';
import type { VaultAccess } from '../../vault/access.ts';
import type { Edit } from '../../vault/edits.ts';
import { existingSpelling } from '../../vault/walk.ts';
import { heartbeatFile } from '../log-files.ts';
import { KEPT_DAYS } from './jobs.ts';
import { beatsByJob, classifyLines, isFuture, newestFirst, runLine, type Run } from './read.ts';

const DETAIL_LENGTH = 500;

/** Adds the line for a run that ends now, and drops the lines that have expired. */
export async function beatEdit(
  vault: VaultAccess,
  { job, ok, detail = '' }: { job: string; ok: boolean; detail?: string },
): Promise<Edit> {
  requireJobName(job);
  const time = vault.now();
  const safeDetail = redact(oneLine(redact(detail).replace(/[\p{Cc}\u2028\u2029]/gu, ' ')));
  const run = { job, time, ok, detail: shorten(safeDetail, DETAIL_LENGTH) || null };
  // A clock that was set ahead must not wipe the history.
  const today = new Date(Math.min(time.getTime(), Date.now()));
  return {
    path: await existingSpelling(vault.files, heartbeatFile(vault.settings)),
    change: (text) => pruned(scan(withRun(scan(text ?? ''), run)), today),
  };
}

function requireJobName(job: string): void {
  refuseSecrets(job, 'The job name', 'name');
  const problem = jobNameProblem(job);
  if (problem !== null) throw new Refusal(problem, 'name');
}

function withRun(outline: Outline, run: Run): string {
  const { beats } = classifyLines(outline);
  const older = beats.find(({ time }) => time <= run.time);
  const at = older ? older.line - 1 : (beats.at(-1)?.line ?? outline.unclosed?.index);
  const lines = [runLine(run)];
  return at === undefined ? appendBlock(outline, lines) : replaceLines(outline, at, at, lines);
}

/** Each job's latest line stays, so that a long-dead job is still seen. */
function pruned(outline: Outline, today: Date): string {
  const past = newestFirst(classifyLines(outline).beats.filter((beat) => !isFuture(beat, today)));
  const expired = new Set(
    [...beatsByJob(past).values()]
      .flatMap((beats) => beats.slice(1))
      .filter(({ time }) => today.getTime() - time.getTime() > KEPT_DAYS * DAY)
      .map(({ line }) => line - 1),
  );
  const { text, lines } = outline;
  const kept = lines.map(({ start }, index) =>
    expired.has(index) ? '' : text.slice(start, lines[index + 1]?.start),
  );
  return text.slice(0, lines[0]?.start) + kept.join('');
}
