import { addDays } from 'date-fns/addDays';
import { isConflict } from '../../files/conflicts.ts';
import { otherVersionProblems } from '../../files/other-version.ts';
import { isNotePath, nameOf, withoutMd } from '../../files/paths.ts';
import { messageOf } from '../../refusal.ts';
import { jobKey } from '../../settings/jobs.ts';
import { daysBetween, isDay, localDay } from '../../text/dates.ts';
import { redactLines } from '../../text/secrets.ts';
import type { VaultAccess } from '../../vault/access.ts';
import { conflictCopyProblems } from '../../vault/conflict-copies.ts';
import { existingSpelling } from '../../vault/walk.ts';
import { loadJobs } from '../heartbeat/jobs.ts';
import { NO_SCHEDULE } from '../heartbeat/schedule.ts';
import { memoryFolder, OWN_JOB } from '../log-files.ts';
import { readDaily, type MemoryNote } from './read.ts';
import { isAgentFolder, isOurFormat } from './workspaces.ts';

export const DAILY_TIER_SIZE = 15;

/** A past day that no job checked is `ended`, or `unfinished` if other days were checked. */
export type DayState =
  | 'complete'
  | 'failed'
  | 'in-progress'
  | 'ended'
  | 'unfinished'
  | 'missing'
  | 'invalid'
  | 'monthly'
  | 'yearly';

export interface MemoryDay extends Omit<MemoryNote, 'status'> {
  day: string;
  /** Null for a missing day. */
  file: string | null;
  state: DayState;
  /** For a missing day: how many in a row are missing, counting back from it. */
  gap: number;
}

export function dayOfFile(path: string): string {
  return withoutMd(nameOf(path));
}

/** Ours only: an agent may write to the same folder. */
async function memoryFiles(vault: VaultAccess, isWanted: (name: string) => boolean): Promise<string[]> {
  const { files, settings } = vault;
  const folder = await existingSpelling(files, memoryFolder(settings));
  const all = (await files.list(folder)).files
    .filter((path) => isNotePath(path) && isWanted(dayOfFile(path)))
    .sort();
  if (all.length === 0 || !(await isAgentFolder(vault, folder))) return all;
  const own = [];
  for (const path of all) {
    if (isOurFormat((await files.read(path).catch(() => null)) ?? '')) own.push(path);
    await vault.yieldToUi();
  }
  return own;
}

/** Oldest first. */
export function dailyFiles(vault: VaultAccess): Promise<string[]> {
  return memoryFiles(vault, isDay);
}

/** The monthly and yearly files. */
export function tierFiles(vault: VaultAccess): Promise<string[]> {
  return memoryFiles(vault, (name) => /^\d{4}(?:-\d\d)?$/.test(name));
}

/** The daily tier, newest first, with each run of missing days as one entry; then any months and years. */
export async function loadMemoryDays(vault: VaultAccess): Promise<MemoryDay[]> {
  const today = localDay(vault.now());
  const notes = [];
  for (const file of (await dailyFiles(vault)).slice(-DAILY_TIER_SIZE).reverse()) {
    await vault.yieldToUi();
    notes.push({ file, day: dayOfFile(file), ...(await loadDaily(vault, file)) });
  }
  // If no job runs `validate`, no file ever leaves `in-progress`, and that is no fault.
  const someJobValidates = notes.some(({ status }) => status === 'complete' || status === 'failed');
  const oneOffs = await daysRunOnlyByHand(vault);
  const days: MemoryDay[] = [];
  // Today's run may be yet to come, so today is never missing.
  let later = today;
  for (const { status, ...note } of notes) {
    const gap = daysBetween(note.day, later) - 1;
    if (gap > 0 && !oneOffs.has(note.day)) {
      const day = localDay(addDays(`${later}T12:00`, -1));
      days.push({ day, file: null, state: 'missing', gap, sections: [], problems: [] });
    }
    const isLeftOpen = status === 'in-progress' && note.day < today;
    const state = isLeftOpen ? (someJobValidates ? 'unfinished' : 'ended') : (status ?? 'invalid');
    days.push({ ...note, state, gap: 0 });
    if (note.day < later) later = note.day;
  }
  for (const file of (await tierFiles(vault)).sort((a, b) => b.length - a.length || b.localeCompare(a))) {
    const day = dayOfFile(file);
    // The checks for a daily file do not apply to a month or a year, so only conflicts and a failure to read it are reported.
    const { sections, problems } = await loadDaily(vault, file);
    const faults = problems.filter((problem) => problem.line === null || isConflict(problem));
    days.push({
      day,
      file,
      state: day.includes('-') ? 'monthly' : 'yearly',
      gap: 0,
      sections,
      problems: faults,
    });
  }
  return days;
}

/** The days on which a person did the nightly run, if nothing schedules it. No file was due on the days after. */
async function daysRunOnlyByHand(vault: VaultAccess): Promise<Set<string>> {
  const own = (await loadJobs(vault)).jobs.find(({ job }) => jobKey(job) === OWN_JOB);
  return new Set(own?.schedule === NO_SCHEDULE ? own.runs.map(({ time }) => localDay(time)) : []);
}

async function loadDaily(vault: VaultAccess, file: string): Promise<MemoryNote> {
  try {
    const text = redactLines((await vault.files.read(file)) ?? '');
    const note = readDaily(file, text, vault.parseYaml);
    note.problems.push(
      ...otherVersionProblems(file, text),
      ...(await conflictCopyProblems(vault.files, file)),
    );
    if (dayOfFile(file) > localDay(vault.now()))
      note.problems.push({ file, line: 1, message: 'This day is in the future.' });
    return note;
  } catch (error) {
    return { status: null, sections: [], problems: [{ file, line: null, message: messageOf(error) }] };
  }
}
