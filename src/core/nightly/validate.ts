import { conflictLine } from '../files/conflicts.ts';
import { todaysRuns } from '../logs/heartbeat/read.ts';
import { beatEdit } from '../logs/heartbeat/write.ts';
import { findMemorySection, readItems, sectionsNamed, type DayStatus } from '../logs/memory/read.ts';
import { setStatus, todaysFile } from '../logs/memory/write.ts';
import { readFrontmatter } from '../markdown/frontmatter.ts';
import { scan } from '../markdown/scan.ts';
import { messageOf, Refusal } from '../refusal.ts';
import { jobKey } from '../settings/jobs.ts';
import type { VaultAccess } from '../vault/access.ts';
import { applyEdits, type Edit } from '../vault/edits.ts';

interface Validation {
  job: string;
  file: string;
  ok: boolean;
  reasons: string[];
  /** The day's status afterwards. Null when its file is missing or its frontmatter cannot take one. */
  status: DayStatus | null;
}

/** `hasChanges` is null where the vault is not a git repository. */
export async function validate(
  vault: VaultAccess,
  job: string,
  hasChanges: boolean | null,
): Promise<Validation> {
  const result: Validation = { job, file: await todaysFile(vault), ok: false, reasons: [], status: null };
  const beat = (): Promise<Edit> =>
    beatEdit(vault, { job, ok: result.ok, detail: result.reasons.join('; ') || 'validated' });
  try {
    await applyEdits(vault, async () => {
      const text = await vault.files.read(result.file);
      const headFault = text === null ? `no file ${result.file}` : fileFault(vault, text);
      const faults = [
        headFault,
        text === null ? null : sectionFault(text, job),
        hasChanges === false ? 'nothing changed in git' : null,
      ];
      result.reasons = faults.filter((fault) => fault !== null);
      result.ok = result.reasons.length === 0;
      const heartbeat = await beat();
      if (text === null || headFault !== null) return [heartbeat];
      const status = result.ok && !(await anotherJobFailed(vault, text, job)) ? 'complete' : 'failed';
      result.status = status;
      return [{ path: result.file, change: (now) => now && withStatus(vault, now, status) }, heartbeat];
    });
  } catch (error) {
    // A daily file that cannot be read or written is a failed check, and the owner has to see it.
    Object.assign(result, { ok: false, status: null, reasons: [messageOf(error)] });
    await applyEdits(vault, async () => [await beat()]);
  }
  return result;
}

/** What keeps the file from taking a status. */
function fileFault(vault: VaultAccess, text: string): string | null {
  const conflict = conflictLine(text);
  if (conflict !== null) return `git conflict on line ${conflict}`;
  const frontmatter = readFrontmatter(text, vault.parseYaml);
  if (frontmatter.state === 'valid') return null;
  return frontmatter.state === 'absent'
    ? 'no frontmatter'
    : `invalid frontmatter on line ${frontmatter.line}`;
}

/** YAML can spell a key in ways that an edit of one line would break, so the result is read back. */
function withStatus(vault: VaultAccess, text: string, status: DayStatus): string {
  const changed = setStatus(text, status);
  const frontmatter = readFrontmatter(changed, vault.parseYaml);
  const stored = Object.entries(frontmatter.state === 'valid' ? frontmatter.data : {});
  if (stored.some(([key, value]) => key.toLowerCase() === 'status' && value === status)) return changed;
  throw new Refusal('cannot set the status: write it on a line of its own, as status: in-progress');
}

function sectionFault(text: string, job: string): string | null {
  const outline = scan(text);
  const ranges = sectionsNamed(outline, job).map(({ body, end }) => ({ start: body.start, end }));
  if (ranges.length === 0) return `no section ## ${job.toUpperCase()}`;
  const items = ranges.flatMap((range) => readItems(outline, range));
  if (items.every(({ line, text: words }) => words === '' || outline.lines[line - 1]?.kind === 'heading'))
    return 'empty section';
  const comments = outline.lines
    .map(({ kind, text: words }, index) => ({ kind, type: null, text: words, line: index + 1 }))
    .filter(
      ({ kind, line }) => kind === 'comment' && ranges.some(({ start, end }) => start < line && line <= end),
    );
  // A lint finding may well name a note called TODO.
  const leftover = [...items, ...comments].find(
    ({ type, text: words }) => !(type === 'lint' && words.includes('.md')) && LEFTOVER.test(words),
  );
  return leftover ? `leftover ${LEFTOVER.exec(leftover.text)?.[1] ?? ''} on line ${leftover.line}` : null;
}

const LEFTOVER = /\b_{0,3}(TODO|PLACEHOLDER)_{0,3}\b(?!\.md|\]\])/;

/** A day stays failed while the latest check of any job with a section in it failed. */
async function anotherJobFailed(vault: VaultAccess, daily: string, job: string): Promise<boolean> {
  const outline = scan(daily);
  const latest = new Map<string, boolean>();
  for (const beat of (await todaysRuns(vault)).reverse()) {
    const isCheck =
      findMemorySection(outline, beat.job) !== undefined || beat.detail?.startsWith('no section') === true;
    if (isCheck) latest.set(jobKey(beat.job), beat.ok);
  }
  latest.delete(jobKey(job));
  return [...latest.values()].includes(false);
}
