/** Finds a file's tables, and cuts a row into its cells. */
import { cached } from '../maps.ts';
import { codeSpanEnds } from './code-spans.ts';
import { runLength } from './cursor.ts';
import type { Line, Outline } from './outline.ts';
import { COLOUR } from './scan.ts';
import { lineAt } from './sections.ts';

export interface Cell {
  /** As written, without its padding. */
  text: string;
  /** Where it starts in its line. */
  at: number;
}

export interface Table {
  /** The index of the header. The line of dashes follows it. */
  start: number;
  /** The end of the rows that follow with no gap. */
  end: number;
  labels: string[];
  /** The index of each row, with those that were appended further down. */
  rows: number[];
}

const FIRST_PIPE = new RegExp(`^${COLOUR}*\\s*\\|`);
const NO_CELL = new RegExp(`^${COLOUR}*$`);
const DASHES = /^:?-+:?$/;

/**
 * People forget to escape a pipe in code or in a wikilink, so such a pipe ends no cell, unless the row would
 * then have too few `columns`.
 */
export function cellsOf(line: string, columns = 0): Cell[] {
  const cells = split(line, true);
  const plain = cells.length < columns ? split(line, false) : cells;
  return plain.length === columns ? plain : cells;
}

function split(line: string, keepsCode: boolean): Cell[] {
  const cells: Cell[] = [];
  const spanEnd = codeSpanEnds(line);
  const link = /\[\[[^[\]]*\]\]/y;
  let from = FIRST_PIPE.exec(line)?.[0].length ?? 0;
  const close = (to: number): void => {
    const padded = line.slice(from, to);
    const text = padded.trim();
    cells.push({ text, at: from + (text ? padded.indexOf(text) : Math.min(padded.length, 1)) });
    from = to + 1;
  };
  for (let at = from; at < line.length; at++) {
    link.lastIndex = at;
    if (line[at] === '\\' && line[at + 1] === '|') at++;
    else if (line[at] === '|') close(at);
    else if (keepsCode && line[at] === '`') at = Math.max(spanEnd(at), at + runLength(line, at)) - 1;
    else if (keepsCode && line[at] === '[' && link.test(line)) at = link.lastIndex - 1;
  }
  if (!NO_CELL.test(line.slice(from).trim())) close(line.length);
  return cells;
}

function hasPipe(line: Line): boolean {
  return line.kind === 'text' && line.text.includes('|');
}

function opensTable(header: Line, dashes: Line | undefined): boolean {
  if (!hasPipe(header) || header.depth > 0 || !dashes || !hasPipe(dashes) || !/^[\s|:-]+$/.test(dashes.text))
    return false;
  const cells = cellsOf(dashes.text);
  return cells.length > 0 && cells.every(({ text }) => DASHES.test(text));
}

/**
 * The tables outside any list or quote. Agents append rows to the end of a file, wherever its table is. So a row with
 * no header belongs to the last table if only a gap parts them, or else to the nearest above with as many columns.
 */
export const tablesOf = cached((outline: Outline): Table[] => {
  const { lines } = outline;
  const tables: Table[] = [];
  const byWidth = new Map<number, Table>();
  let open: Table | undefined;
  for (let index = 0; index < lines.length; index++) {
    const line = lineAt(outline, index);
    if (!hasPipe(line)) {
      if (line.kind !== 'blank' && line.kind !== 'comment') open = undefined;
    } else if (opensTable(line, lines[index + 1])) {
      const labels = cellsOf(line.text).map(({ text }) => text.replace(/^[*_`]+|[*_`:：]+$/g, ''));
      tables.push((open = { start: index, end: ++index + 1, labels, rows: [] }));
      byWidth.set(labels.length, open);
    } else if (open?.end === index) {
      open.rows.push(open.end++);
    } else if (tables.length > 0) {
      const { length } = cellsOf(line.text, open?.labels.length);
      const isPiped = line.text.startsWith('|');
      const isBare = open?.labels.length === length && !lines[open.start]?.text.trim().startsWith('|');
      if (!isPiped && !isBare) open = undefined;
      else if (isPiped) open = (open?.labels.length === length ? open : byWidth.get(length)) ?? open;
      open?.rows.push(index);
    }
  }
  return tables;
});

/** What a cell says. A `<br>` in code, or after a backslash, is no line break. */
export function readCell(text: string): string {
  return text
    .replace(/``+|`[^`]*`(?!`)|\\<|<br\s?\/?>/gi, (found) => (found[0] === '<' ? '\n' : found))
    .replaceAll('&NewLine;', '\n')
    .replaceAll('\\|', '|');
}

/** The text that `readCell` reads back. */
export function cellText(value: string): string {
  const piped = value.replaceAll('|', '\\|');
  const text = piped.replaceAll('\n', '<br>');
  return readCell(text) === value ? text : piped.replaceAll('\n', '&NewLine;');
}
