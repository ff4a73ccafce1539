/** Finds the values in a column whose header names a credential: in a Markdown table, or in lines of CSV. */
import { findInField, type Field } from './secret-fields.ts';
import { isUnmistakable } from './secret-fit.ts';
import { kindOf, matchOf, NAME, OTHER_FIELD, OTHER_MEANING, STAGE } from './secret-names.ts';
import type { Match } from './secret-detector.ts';

interface Cell {
  text: string;
  start: number;
}

const LONGEST_HEADER = 60;
const LONGEST_CSV_HEADER = 500;
const DELIMITER_ROW = /^(?=.{0,200}\|)[ \t>|:]{0,40}-[ \t|:-]*$/;
/** A name, and at most whose it is: "Staging password (old)", "Password for admin", "User / Password". */
const HEADER = new RegExp(
  String.raw`^(?:\S+ ){0,3}?[\w/]*?${NAME}(?=$| ?[(/]| (?:for|of|on|at|in|or|and) |[ _-](?:${STAGE}|value|\d+)$)`,
  'i',
);
const ANY_NAME = new RegExp(NAME, 'i');

export function cellsOf(line: string, offset: number): Cell[] {
  const indent = /^[ \t>]*\|?/.exec(line)?.[0].length ?? 0;
  return cellsBetween(line.slice(indent), line.slice(indent).replaceAll('\\|', '\\.'), '|', offset + indent);
}

function csvCellsOf(line: string, offset: number, delimiter: string): Cell[] {
  const plain = line.replace(/"[^"]{0,300}"/g, (quoted) => '"'.repeat(quoted.length));
  return cellsBetween(line, plain, delimiter, offset);
}

/** `plain` is the line without the delimiters that are part of a cell's text. */
function cellsBetween(line: string, plain: string, delimiter: string, offset: number): Cell[] {
  let at = 0;
  return plain.split(delimiter).map(({ length }) => {
    const cell = line.slice(at, at + length);
    const start = offset + at + length - cell.trimStart().length;
    at += length + 1;
    return { text: cell.trim(), start };
  });
}

function headerText({ text }: Cell): string {
  return text.length > LONGEST_HEADER ? '' : text.replace(/^[*_`"\ufeff]+|[*_`":]+$/g, '');
}

function fieldOf(header: Cell): Field | null {
  const words = headerText(header);
  const match = HEADER.exec(words);
  if (!match || OTHER_MEANING.test(match[0])) return null;
  // In "Login / Password" the surer name counts.
  const rest = HEADER.exec(words.slice(match[0].length).replace(/^ ?\/ ?/, ''));
  const best = rest && kindOf(rest) === 'password' ? rest : match;
  return { kind: kindOf(best), name: best.slice(1).find(Boolean) ?? best[0], tie: 'marked' };
}

/** The delimiter of a line that heads columns of CSV. Nothing marks such a line, so it needs a second known header. */
function csvDelimiter(line: string): string | undefined {
  if (line.length > LONGEST_CSV_HEADER || !/[,;\t]/.test(line) || !ANY_NAME.test(line)) return undefined;
  return [',', ';', '\t'].find((delimiter) => {
    const headers = csvCellsOf(line, 0, delimiter).map(headerText);
    return (
      headers.length > 1 &&
      headers.every((header) => /^[\w/-]+(?: [\w/-]+){0,2}(?: \(\w+\))?$/.test(header)) &&
      headers.some((header) => header.split(/[ _]/).some((word) => OTHER_FIELD.test(word)))
    );
  });
}

function findInCell(field: Field, { text, start }: Cell): Match[] {
  const found = findInField(field, text, start);
  const first = /^\S*/.exec(text)?.[0] ?? '';
  return found.length === 0 && isUnmistakable({ text: first.slice(0, 300) })
    ? [matchOf(field.kind, { start, end: start + first.length })]
    : found;
}

export function findInColumns(text: string): Match[] {
  const found: Match[] = [];
  let fields: (Field | null)[] = [];
  let delimiter: string | undefined;
  let [previous, start] = ['', 0];
  // Agents append a row to the end of a file, however far below its table that is.
  let lastTable: (Field | null)[] = [];
  const lines = text.split('\n');
  for (const [index, raw] of lines.entries()) {
    const line = raw.endsWith('\r') ? raw.slice(0, -1) : raw;
    if (
      !delimiter &&
      line.startsWith('|') &&
      lastTable.some(Boolean) &&
      !DELIMITER_ROW.test(lines[index + 1]?.trimEnd() ?? '') &&
      cellsOf(line.replace(/\|\s*$/, ''), 0).length === lastTable.length
    )
      [delimiter, fields] = ['|', lastTable];
    const cells = !delimiter
      ? []
      : delimiter === '|'
        ? cellsOf(line, start)
        : csvCellsOf(line, start, delimiter);
    if (DELIMITER_ROW.test(line)) {
      lastTable = fields = cellsOf(previous.replace(/\|\s*$/, ''), 0).map(fieldOf);
      delimiter = fields.some(Boolean) ? '|' : undefined;
    } else if (delimiter === '|' ? line.includes('|') : delimiter && cells.length === fields.length) {
      cells.forEach((cell, column) => {
        const field = fields[column];
        if (field) found.push(...findInCell(field, cell));
      });
    } else {
      delimiter = csvDelimiter(line);
      fields = delimiter ? csvCellsOf(line, 0, delimiter).map(fieldOf) : [];
    }
    previous = line;
    start += raw.length + 1;
  }
  return found;
}
