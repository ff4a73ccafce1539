/** Reads the rows of the fleet's files: a keyword such as INCIDENT on a line of its own, then `key: value` lines. */
import { OTHER_VERSION_KEY } from '../files/other-version.ts';
import type { Passage } from '../lessons/entries/entry.ts';
import { readPassage } from '../lessons/entries/passage.ts';
import { getOrCreate } from '../maps.ts';
import { findRows } from '../markdown/keyword-rows.ts';
import type { Outline } from '../markdown/outline.ts';
import { scan } from '../markdown/scan.ts';
import { messageOf, Refusal } from '../refusal.ts';
import { redactLines } from '../text/secrets.ts';
import type { FleetReader, ReportProblem } from './files.ts';

export interface FleetRow {
  /** From 1. */
  line: number;
  /** The index of the line after it. */
  end: number;
  /** Whether a blank or unindented line broke the row off at `end`, so that `cells` lacks the rest. */
  isCut: boolean;
  /** A key that appears more than once in the row. */
  repeated: string | undefined;
  /** By key, in lower case with underscores. */
  cells: Map<string, Passage>;
  /** Empty for a key that the row lacks. */
  value: (key: string) => string;
}

const keyOf = (label: string): string => label.toLowerCase().replace(/[\s-]+/g, '_');

export function fleetRows(outline: Outline, keyword: string): FleetRow[] {
  return findRows(outline, keyword).map(({ start, end, cells: written }, at, rows) => {
    const cells = new Map(
      written.map((cell) => [keyOf(cell.label), readPassage(outline, cell, cell.valueAt, 2)]),
    );
    const repeated = written.find(
      ({ label, start }) => label !== OTHER_VERSION_KEY && cells.get(keyOf(label))?.start !== start,
    )?.label;
    const isCut = rows[at + 1]?.start !== end && goesOn(outline, end);
    return { line: start + 1, end, isCut, repeated, cells, value: (key) => cells.get(key)?.value ?? '' };
  });
}

/**
 * Whether a row seems to continue past its end: with keys after a blank line, or with unindented words (not a
 * `^block-id`).
 */
function goesOn({ lines }: Outline, end: number): boolean {
  const isGap = lines[end]?.text.trim() === '';
  const { text = '', kind = '' } = lines[end + Number(isGap)] ?? {};
  return /text|item|code/.test(kind) && (isGap ? /^[a-z_]+:\s/ : /^(?![#^]).*\p{L}/u).test(text);
}

export function requireWhole(row: FleetRow): FleetRow {
  if (row.isCut) throw new Refusal(`Line ${row.end + 1} breaks the row. Indent or remove it.`);
  return row;
}

/**
 * Reports lines that were meant as a row but not read as one: an id outside any row, or a keyword not alone
 * on its line.
 */
function reportUnreadRows(
  { lines }: Outline,
  rows: readonly FleetRow[],
  keyword: string,
  report: ReportProblem,
): void {
  const ids = new Set(rows.map(({ cells }) => cells.get('id')?.start));
  const idLine = new RegExp(`^[-*\\s]*id\\**:\\W*${keyword}-\\d`, 'i');
  const opening = new RegExp(`^[#*\\s]*${keyword}\\b`, 'i');
  const inRows = new Set(rows.flatMap(({ line, end }) => lines.slice(line - 1, end)));
  lines.forEach((line, index) => {
    if (line.kind === 'comment') return;
    const next = lines[index + 1]?.text ?? '';
    if (idLine.test(line.text) && !ids.has(index))
      report(index + 1, `This id is in no row. Use plain lines under ${keyword}.`);
    else if (opening.test(line.text) && !inRows.has(line) && /^[a-z_]+:\s/.test(next) && !idLine.test(next))
      report(index + 1, `This row is left out. Put ${keyword} alone on its line.`);
  });
}

/**
 * Reads each row with `read`, which refuses a malformed one and gives null for one to leave out. Unfilled
 * templates and plain headings are passed over.
 */
export function rowReader<Item>(keyword: string, read: (row: FleetRow) => Item | null): FleetReader<Item> {
  return (text, report) => {
    const outline = scan(redactLines(text));
    if (outline.unclosed && outline.unclosed.kind !== 'fence')
      report(outline.unclosed.index + 1, `This ${outline.unclosed.kind} is never closed.`);
    const rows = fleetRows(outline, keyword);
    reportUnreadRows(outline, rows, keyword, report);
    const firstLines = new Map<string, number>();
    return rows.flatMap((row) => {
      const id = row.value('id').toLowerCase();
      if (row.cells.size === 0 || /[xn]{3}$|^</.test(id)) return [];
      const first = getOrCreate(firstLines, id, () => row.line);
      if (id && first !== row.line) report(row.line, `Line ${first} has the id ${id} too. Change one.`);
      if (row.repeated)
        report(row.line, `This row has "${row.repeated}" more than once. Only the last is read.`);
      try {
        return read(requireWhole(row)) ?? [];
      } catch (error) {
        report(row.line, `This ${keyword} row is left out. ${messageOf(error)}`);
        return [];
      }
    });
  };
}
