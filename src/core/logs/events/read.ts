import { conflictProblems } from '../../files/conflicts.ts';
import { nameOf } from '../../files/paths.ts';
import { readLine, startBlocks, unclosedBlock } from '../../markdown/blocks.ts';
import { frontmatterBlock } from '../../markdown/frontmatter-block.ts';
import type { Line } from '../../markdown/outline.ts';
import { contentOf } from '../../markdown/scan.ts';
import type { Problem } from '../../refusal.ts';
import type { Steps } from '../../steps.ts';
import { findDate } from '../../text/dates.ts';
import type { VaultAccess } from '../../vault/access.ts';
import { existingSpelling } from '../../vault/walk.ts';
import { readFindingText } from '../finding.ts';
import { logRoleOf } from '../log-files.ts';
import { conflictReader } from './both-sides.ts';
import { LINT_TAG, type EventBlock, type EventLine, type EventReader } from './event.ts';

const BULLET = /^(?:[-*+]|\d{1,9}[.)])\s+/;
const TAG = /^(?:\*\*)?\[\s?(\p{L}[^[\]]{1,39})\](?!\()(?:\*\*)?:?\s*/u;
const REST = /^(?:…|\.{3})?\s?(?:and\s)?\+?(\d{1,9})\smore\b/i;
const LASTING = /^(\d{1,9})\slasting\b/i;
const CLOSED = /^(?:fixed|unchecked):\s+/i;
const COMPLETE = /(?:^|\s)completed?(?::\s*|\s+|\.?$)/i;

const NO_FORMAT = 'This line is not an event. Write it as "- [TAG] what happened".';
const CUT_OFF = 'This line seems to be cut off. Complete it or remove it.';

const SLICE_LINES = 500;
const NO_DATE = 'This heading has no date. Write it as "## [YYYY-MM-DD] Event type".';
const NEVER_CLOSED = 'This is never closed, so no event below it can be read. Close it or remove it.';

interface Reading {
  file: string;
  blocks: EventBlock[];
  category: string | null;
  /** How often each day and type has been seen. */
  runs: Map<string, number>;
}

function startBlock(reading: Reading, line: number, day: string | null, type: string): EventBlock {
  const { file, blocks, runs } = reading;
  const name = `${file} ${day ?? ''} ${type}`;
  const run = (runs.get(name) ?? 0) + 1;
  const block = { key: `${name} ${run}`, file, line, day, type, lines: [], finished: false };
  runs.set(name, run);
  blocks.push(block);
  reading.category = null;
  return block;
}

function currentBlock(reading: Reading, line: number): EventBlock {
  return reading.blocks.at(-1) ?? startBlock(reading, line, null, '');
}

function keepAsText(reading: Reading, line: number, text: string, problem: string | null): void {
  const { lines } = currentBlock(reading, line);
  lines.push({ line, text, tag: null, category: reading.category, finding: null, count: 0, problem });
}

function readHeading(reading: Reading, line: Line, number: number): void {
  const content = contentOf(line);
  const heading = line.level <= 2 || content.startsWith('[') ? readBlockHeading(content) : null;
  if (heading || line.level === 2) {
    startBlock(reading, number, heading?.day ?? null, heading?.type ?? content);
    if (!heading?.day) keepAsText(reading, number, line.text, heading?.problem ?? NO_DATE);
  } else if (line.level > 2 && reading.blocks.length > 0) {
    reading.category = content;
  } else if (line.level > 1 || reading.blocks.length > 0) {
    keepAsText(reading, number, line.text, NO_FORMAT);
  }
}

function readLogLine(reading: Reading, line: Line, number: number, verbatim: boolean): void {
  const text = line.text.trim();
  if (text === '' || line.kind === 'rule') return;
  if (verbatim || line.kind === 'comment') return keepAsText(reading, number, text, null);
  if (line.kind === 'heading' && line.text.includes('#')) return readHeading(reading, line, number);
  const block = currentBlock(reading, number);
  if (block.day !== null && isClosingLine(text, block.type)) {
    block.finished = true;
    return;
  }
  const event = readEvent(text);
  if (event) block.lines.push({ line: number, category: reading.category, ...event });
  // An indented line carries on the event above it.
  else keepAsText(reading, number, text, line.depth > 0 && /^\s/.test(line.text) ? null : NO_FORMAT);
}

/** Reads lazily, so that the top of a long log can be shown before the rest is read. */
export function createEventReader(file: string, text: string): EventReader {
  return conflictReader(text, (side) => plainReader(file, side)) ?? plainReader(file, text);
}

function plainReader(file: string, text: string): EventReader {
  const reading: Reading = { file, blocks: [], category: null, runs: new Map() };
  const frontmatter = frontmatterBlock(text);
  const frontmatterEnd = typeof frontmatter === 'object' ? frontmatter.end : -1;
  const markdown = startBlocks();
  const lineEnd = /\r\n?|\n|$/g;
  let start = text.startsWith('\uFEFF') ? 1 : 0;
  let number = 0;
  let openedAt = 0;

  function readNext(): void {
    lineEnd.lastIndex = start;
    const end = lineEnd.exec(text)?.index ?? text.length;
    const line: Line = {
      text: text.slice(start, end),
      start,
      kind: 'text',
      depth: 0,
      level: 0,
      contentAt: 0,
    };
    start = lineEnd.lastIndex;
    number++;
    if (line.start <= frontmatterEnd) return;
    const wasOpen = unclosedBlock(markdown) !== null;
    readLine(markdown, line);
    const isOpen = unclosedBlock(markdown) !== null;
    if (isOpen && !wasOpen) openedAt = number;
    readLogLine(reading, line, number, wasOpen || isOpen);
  }

  function readSlice(): boolean {
    for (let left = SLICE_LINES; left > 0 && start < text.length; left--) readNext();
    if (start < text.length) return true;
    const opener =
      unclosedBlock(markdown) && reading.blocks.at(-1)?.lines.find(({ line }) => line === openedAt);
    if (opener) opener.problem = NEVER_CLOSED;
    return false;
  }

  return { blocks: reading.blocks, readSlice };
}

/** Reads what is left without holding up the interface. It stops early once `wanted` says no. */
export async function readToEnd(
  vault: VaultAccess,
  reader: EventReader,
  wanted: () => boolean = () => true,
): Promise<EventBlock[]> {
  while (wanted() && reader.readSlice()) await vault.yieldToUi();
  return reader.blocks;
}

/** The lines that lint reports. A run that did not finish is not among them: the log records it correctly. */
export function* eventProblems(path: string, text: string): Steps<Problem[]> {
  const reader = createEventReader(path, text);
  while (reader.readSlice()) yield;
  const faults = reader.blocks.flatMap(({ lines }) =>
    lines.flatMap(({ line, problem }) => (problem ? { file: path, line, message: problem } : [])),
  );
  return [...conflictProblems(path, text), ...faults];
}

interface BlockHeading {
  day: string | null;
  type: string;
  problem: string | null;
}

/** `[2026-03-14] Structural Lint`. Null for a heading that does not start with a date. */
export function readBlockHeading(content: string): BlockHeading | null {
  const date = findDate(content);
  if (!date || /[\p{L}\d]/u.test(content.slice(0, date.start))) return null;
  const type = content.slice(date.end).replace(/^[\s\])*:|–—-]+/, '');
  return { day: date.day, type: type.replace(/\s+/g, ' ') || 'Event', problem: date.warning };
}

/** `- Structural Lint complete: 2026-03-14`. Without its date, or with a tag, it must name the block's type. */
function isClosingLine(line: string, type: string): boolean {
  if (!COMPLETE.test(line)) return false;
  const item = line.replace(BULLET, '');
  const text = item.replace(TAG, '');
  const word = COMPLETE.exec(text);
  if (!word) return false;
  const namesType = text.slice(0, word.index).trim().replace(/\s/g, ' ').toLowerCase() === type.toLowerCase();
  const rest = text.slice(word.index + word[0].length);
  return rest === '' ? namesType : (namesType || text === item) && Boolean(findDate(rest)?.day);
}

/** `- [TAG] what happened`, trimmed. Null for any other line. */
function readEvent(line: string): Omit<EventLine, 'line' | 'category'> | null {
  const bullet = BULLET.exec(line)?.[0];
  const [marker, name] = (bullet && TAG.exec(line.slice(bullet.length))) || [];
  if (!bullet || !marker || !name) return null;
  const tag = name.trim().toUpperCase();
  const text = line.slice(bullet.length + marker.length);
  const opened = text.indexOf('[[');
  if (text === '' || (opened >= 0 && !text.includes(']]', opened) && !/\.md(?: \(\d+\))?$/i.test(text))) {
    return { text: line, tag, finding: null, count: 0, problem: CUT_OFF };
  }
  if (tag !== LINT_TAG) return { text, tag, finding: null, count: 0, problem: null };
  return { text, tag, problem: null, ...readLintText(text) };
}

function readLintText(text: string): Pick<EventLine, 'finding' | 'role' | 'count'> {
  if (CLOSED.test(text))
    return { finding: readFindingText(text.replace(CLOSED, '')), role: 'closed', count: 0 };
  const lasting = LASTING.exec(text)?.[1];
  if (lasting) return { finding: null, role: 'lasting', count: Number(lasting) };
  const finding = readFindingText(text);
  return { finding, count: finding ? 1 : Number(REST.exec(text)?.[1] ?? 0) };
}

export interface YearLog {
  year: string;
  file: string;
}

/** The event logs on disk, newest first. */
export async function listYearLogs({ files, settings }: VaultAccess): Promise<YearLog[]> {
  const listing = await files.list(await existingSpelling(files, settings.logsFolder));
  return listing.files
    .filter((file) => logRoleOf(settings, file) === 'events')
    .map((file) => ({ year: nameOf(file).slice(0, 4), file }))
    .sort((one, other) => Number(other.year) - Number(one.year));
}
