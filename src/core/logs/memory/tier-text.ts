/** Writes a day into its monthly file, and a month into its yearly file. Lines are only added, and never twice. */
import { scan } from '../../markdown/scan.ts';
import { trimRange } from '../../markdown/sections.ts';
import { appendBlock, replaceLines } from '../../markdown/splice.ts';
import { redactLines } from '../../text/secrets.ts';
import { countOf } from '../../text/sentences.ts';
import { readPassages } from './passages.ts';
import { findingsIn, findMemorySection, lineOfKey, readSections, type MemoryItem } from './read.ts';
import { NO_FINDINGS, NO_TASKS } from './write.ts';

const SUMMARY = 'Rolled up: ';
const SUMMARY_LINE = /^Rolled up:.*/m;
const [TREND, DAYS] = ['Lint trend', 'Days'];
/** Headings that every memory file has. They add no meaning, so they are not copied with an item. */
const ROUTINE_HEADING = /^(?:(?:Memory\W+)?[\d-]+|\S+-AGENT|Procedural\sSignals|Summary|Carried\sforward)$/i;

function itemsUnder(text: string, isWanted: (title: string) => boolean): MemoryItem[] {
  return readSections(scan(text)).flatMap(({ title, items }) => (isWanted(title) ? items : []));
}

/** Splits a text into its unindented lines, each with the indented lines below it. */
function itemBlocks(text: string): string[] {
  return text.split(/\r?\n(?=\S)/).map((piece) => piece.replace(/\r/g, '').trimEnd());
}

function addLines(text: string, title: string, pieces: readonly string[]): string {
  const outline = scan(text);
  const present = new Set([...outline.lines.map((line) => line.text.trim()), ...itemBlocks(text)]);
  const fresh = [...new Set(pieces)]
    .filter((piece) => !present.has(piece))
    .flatMap((piece) => piece.split('\n'));
  const section = findMemorySection(outline, title);
  if (fresh.length === 0) return text;
  if (!section) return appendBlock(outline, [`## ${title}`, ...fresh]);
  const at = Math.max(trimRange(outline, section).end, section.body.start);
  return replaceLines(outline, at, at, fresh);
}

function withHeader(text: string | null, name: string, tier: string): string {
  return text?.trim() ? text : `---\ndate: '${name}'\ntier: ${tier}\n---\n# Memory — ${name}\n`;
}

/** A file's passages as list items, each after its day and the headings that give it its meaning. */
function carriedFrom(text: string, day = ''): string[] {
  return readPassages(redactLines(text)).flatMap(({ type, headings, lines: [first = '', ...below] }) => {
    const own = headings.flatMap(({ title, level }) =>
      level <= 2 && ROUTINE_HEADING.test(title) ? [] : title,
    );
    const isRoutine =
      first === '' ? own.length === 0 : type === 'lint' || first === NO_TASKS || first === NO_FINDINGS;
    if (
      (isRoutine && below.length === 0) ||
      (day === '' && own.some((title) => title === TREND || title === DAYS))
    )
      return [];
    const lead = `- ${type ? `[type: ${type}] ` : ''}${[day, own.join(' / '), first].filter(Boolean).join(': ')}`;
    return [lead.trimEnd(), ...below].join('\n').trimEnd();
  });
}

const withoutDay = (piece: string): string =>
  piece.replace(/^(- (?:\[type: [^\]]+\] )?)\d{4}-\d\d-\d\d\b/, '$1');

/** Lint findings become counts. Every other item is carried forward, under the first day that had it. */
export function withDay(monthly: string | null, day: string, daily: string, pointer: string): string {
  const outline = scan(daily);
  const hasFailed = /:\W*failed/i.test(outline.lines[lineOfKey(outline, 'status')]?.text ?? '');
  const items = itemsUnder(daily, () => true);
  const counts = new Map<string, number>();
  for (const { text } of items.filter(({ type }) => type === 'lint')) {
    const { type, count } = findingsIn(text);
    counts.set(type, (counts.get(type) ?? 0) + count);
  }
  const total = [...counts.values()].reduce((sum, count) => sum + count, 0);
  const trend = [countOf(total, 'finding'), ...[...counts].map(([type, count]) => `${count} ${type}`)].join(
    ', ',
  );

  let text = addLines(
    withHeader(monthly, day.slice(0, 7), 'monthly'),
    'Summary',
    monthly?.includes(SUMMARY) ? [] : [SUMMARY],
  );
  const carried = new Set(itemBlocks(text).map(withoutDay));
  const others = carriedFrom(daily, day).filter((piece) => !carried.has(withoutDay(piece)));
  text = addLines(text, TREND, [`- ${day}: ${trend}`]);
  text = addLines(text, 'Carried forward', others);
  text = addLines(text, DAYS, [`- ${pointer}${hasFailed ? ' failed' : ''}`]);
  return text.replace(SUMMARY_LINE, SUMMARY + summaryOf(text));
}

function summaryOf(monthly: string): string {
  const days = itemsUnder(monthly, (title) => title === DAYS).filter(({ text }) => text.startsWith('[['));
  const totals = itemsUnder(monthly, (title) => title === TREND).flatMap(
    ({ text }) => /^[\d-]{10}: (\d+)/.exec(text)?.[1] ?? [],
  );
  const failed = days.filter(({ text }) => text.endsWith(' failed')).length;
  const trend =
    totals.length > 0 ? ` Lint findings went from ${totals[0] ?? 0} to ${totals.at(-1) ?? 0}.` : '';
  return `${countOf(days.length, 'day')}, ${failed} failed.${trend}`;
}

/** Adds the month's summary to the year, with every item that the month carried forward or a person wrote in it. */
export function withMonth(yearly: string | null, month: string, monthly: string, pointer: string): string {
  let text = addLines(withHeader(yearly, month.slice(0, 4), 'yearly'), 'Months', [
    `- **${month}:** ${summaryOf(monthly)}`,
  ]);
  text = addLines(text, 'Milestones', carriedFrom(monthly.replace(SUMMARY_LINE, '')));
  return addLines(text, 'Archive log', [`- ${month} moved to ${pointer}`]);
}
