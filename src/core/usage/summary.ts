/** One device's tally as a Markdown note, which syncs like any other. */
import { joinPath } from '../files/paths.ts';
import { cellsOf } from '../markdown/tables.ts';
import { Refusal } from '../refusal.ts';
import type { Settings } from '../settings/settings.ts';
import { dayAfter, daysBetween } from '../text/dates.ts';
import { ISO_TIME } from './record.ts';
import { COUNTS, emptyTally, neverUsed, STAGE_DAYS, stageOfLetter, TOTAL_DAYS } from './tally.ts';
import type { DayTally, LessonTally, Tally } from './tally.ts';

export function summaryFolder({ logsFolder }: Settings): string {
  return joinPath(logsFolder, 'usage');
}

export function summaryPath(settings: Settings, device: string): string {
  return `${summaryFolder(settings)}/device-${device}.md`;
}

/** The device that a file in the summary folder is for. Null for any other name, such as that of a conflict copy. */
export function deviceOfSummary(path: string): string | null {
  return /\/device-([a-z0-9]{10})\.md$/.exec(path)?.[1] ?? null;
}

const OPENING = `# Lesson usage on one device

The nightly run of Mistake Ledger rewrites this note. A lesson's card adds up the notes of all devices.
"Days" has a letter for each day from its date: a arrived, u was not named, n was named, m mixed.
`;
const LESSON_COLUMNS = 'Lesson|Delivered|Answers read|Named|Blocked|Warned|Last delivered|Days|Key'.split(
  '|',
);
const DAY_COLUMNS = 'Day|Runs|Characters delivered|Counted up to'.split('|');
/** A note without this line was cut short. */
const CLOSING = 'End of the summary.';

const NO_STAGE = '-';
const DAY = String.raw`\d{4}-(?:0[1-9]|1[0-2])-(?:0[1-9]|[12]\d|3[01])`;
const LESSON_ROW = new RegExp(
  String.raw`^\w{10}(?:\|\d{1,12}){5}\|(?:${ISO_TIME})?\|(?:${DAY} [maun-]{1,${TOTAL_DAYS}})?\|(?:\w{10})?$`,
);
const DAY_ROW = new RegExp(String.raw`^${DAY}(?:\|\d{1,12}){2}\|${ISO_TIME}$`);

/** Days are dropped by their distance from the latest, so the note of an idle device never changes. */
export function summaryText({ lessons, keys, days }: Tally, today: string): string {
  const latest =
    [...days.keys()]
      .filter((day) => day <= today)
      .sort()
      .at(-1) ?? today;
  const isWithin = (span: number, day: string): boolean => Math.abs(daysBetween(day, latest)) <= span;
  const lessonRows = [...lessons].map(([id, lesson]) => [
    id,
    ...COUNTS.map((count) => lesson[count]),
    lesson.lastDelivered ?? '',
    stagesText(new Map([...lesson.days].filter(([day]) => isWithin(STAGE_DAYS, day)))),
    keys.get(id) ?? '',
  ]);
  const dayRows = [...days]
    .filter(([day]) => day > latest || isWithin(TOTAL_DAYS, day))
    .map(([day, { runs, characters, countedUpTo }]) => [day, runs, characters, countedUpTo]);
  return [OPENING, table(LESSON_COLUMNS, lessonRows), table(DAY_COLUMNS, dayRows), `${CLOSING}\n`].join('\n');
}

function table(columns: readonly string[], rows: readonly (string | number)[][]): string {
  const line = (cells: readonly (string | number)[]): string => `| ${cells.join(' | ')} |\n`;
  return [line(columns), line(columns.map(() => '---')), ...rows.map(line).sort()].join('');
}

function stagesText(stages: LessonTally['days']): string {
  const letters: string[] = [];
  const [first] = [...stages.keys()].sort();
  if (first === undefined) return '';
  for (const [day, stage] of stages) letters[daysBetween(first, day)] = stage.charAt(0);
  return `${first} ${Array.from(letters, (letter) => letter ?? NO_STAGE).join('')}`;
}

/**
 * Refuses a note that is damaged. Counts only grow, so where a merge has left two versions of a row, the higher is
 * the later.
 */
export function readSummary(path: string, text: string): Tally {
  const damaged = (fault: string): Refusal =>
    new Refusal(`${path} ${fault}, so its counts are left out. Restore it from a backup, or delete it.`);
  const lines = text.split(/\r\n?|\n/).map((line) => line.trim());
  if (!lines.includes(CLOSING)) throw damaged('is cut short');
  const tally = emptyTally();
  for (const [index, line] of lines.entries()) {
    if (!line.startsWith('|') || /^[\s|:-]+$/.test(line)) continue;
    const cells = cellsOf(line).map((cell) => cell.text);
    const [name = ''] = cells;
    if (LESSON_ROW.test(cells.join('|'))) {
      const [lesson, other] = [lessonIn(cells), tally.lessons.get(name)];
      if (!other || COUNTS.every((count) => lesson[count] >= other[count])) tally.lessons.set(name, lesson);
      const key = cells.at(-1);
      if (key) tally.keys.set(name, key);
    } else if (DAY_ROW.test(cells.join('|'))) {
      const day = dayIn(cells);
      if (day.countedUpTo > (tally.days.get(name)?.countedUpTo ?? '')) tally.days.set(name, day);
    } else if (name !== LESSON_COLUMNS[0] && name !== DAY_COLUMNS[0])
      throw damaged(`has a damaged row on line ${index + 1}`);
  }
  return tally;
}

function lessonIn([, ...cells]: readonly string[]): LessonTally {
  const lesson = neverUsed();
  for (const [at, count] of COUNTS.entries()) lesson[count] = Number(cells[at]);
  const [lastDelivered, stages = ''] = cells.slice(COUNTS.length);
  lesson.lastDelivered = lastDelivered || null;
  const [first = '', letters = ''] = stages.split(' ');
  for (const [at, letter] of [...letters].entries()) {
    const stage = stageOfLetter(letter);
    if (stage) lesson.days.set(dayAfter(first, at), stage);
  }
  return lesson;
}

function dayIn([, runs, characters, countedUpTo = '']: readonly string[]): DayTally {
  return { runs: Number(runs), characters: Number(characters), countedUpTo };
}
