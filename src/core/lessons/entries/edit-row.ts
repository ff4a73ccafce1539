/** Changes to a table's row, and to the list item beside the table that names it. */
import { addTo } from '../../maps.ts';
import type { Outline } from '../../markdown/outline.ts';
import { scan } from '../../markdown/scan.ts';
import { replaceLines } from '../../markdown/splice.ts';
import { cellText } from '../../markdown/tables.ts';
import { labelOf, type FieldKey } from '../fields.ts';
import type { Entry, EntryField, Passage } from './entry.ts';
import { escapeInline } from './escape.ts';
import { rowNotesOf, withoutRowNotes } from './row-notes.ts';
import { rowNamer } from './row-words.ts';
import { cellFields, tableOfRow } from './table-columns.ts';
import { fieldLines, NESTED } from './write-entry.ts';

/** Adds an item for the row on this line, after the others below its table. `lines` are nested in it. */
export function withRowNote(outline: Outline, row: number, lines: readonly string[]): string {
  return withRowNotes(outline, new Map([[row, lines]]));
}

/** Adds an item that holds only its id for each of these rows. */
export function withRowIds(outline: Outline, rows: readonly { start: number; id: string }[]): string {
  return withRowNotes(
    outline,
    new Map(rows.map(({ start, id }) => [start, fieldLines(NESTED, labelOf('id'), id)])),
  );
}

function withRowNotes(outline: Outline, nested: ReadonlyMap<number, readonly string[]>): string {
  const seen = withoutRowNotes(outline);
  const name = rowNamer(seen);
  const ends = new Map(rowNotesOf(outline).map(({ start, end }) => [start, end]));
  const byTable = new Map<number, string[]>();
  for (const [row, lines] of nested)
    for (const line of [name(row), ...lines]) addTo(byTable, tableOfRow(seen).get(row)?.end ?? row + 1, line);

  return [...byTable]
    .sort(([a], [b]) => b - a)
    .reduce((text, [tableEnd, lines]) => {
      let at = tableEnd;
      for (let next = at; ends.has(next) || outline.lines[next]?.kind === 'blank';)
        next = ends.has(next) ? (at = ends.get(next) ?? at) : next + 1;
      const below = at === tableEnd && outline.lines[at]?.kind === 'text' ? [''] : [];
      return replaceLines({ ...outline, text }, at, at, [
        ...(at === tableEnd ? [''] : []),
        ...lines,
        ...below,
      ]);
    }, outline.text);
}

/** The row's cell for this field, if it has one that is empty. */
export function emptyCell(outline: Outline, { start }: Entry, key: FieldKey | null): EntryField | undefined {
  const table = tableOfRow(withoutRowNotes(outline)).get(start);
  return table && cellFields(outline, table, start).find((cell) => key && cell.key === key && !cell.value);
}

/** Rewrites a cell, and the words by which the row is named. */
export function replaceCell({ text }: Outline, entry: Entry, { span }: Passage, value: string): string {
  return renameRow(
    scan(text.slice(0, span.from) + cellText(escapeInline(value)) + text.slice(span.to)),
    entry,
  );
}

/** Has the row's items name it by its present words. */
export function renameRow(outline: Outline, { start, beside = [] }: Entry): string {
  const seen = withoutRowNotes(outline);
  if (beside.length === 0 || !tableOfRow(seen).has(start)) return outline.text;
  const line = rowNamer(seen)(start);
  return beside.reduce(
    (text, note) => replaceLines(scan(text), note.start, note.start + 1, [line]),
    outline.text,
  );
}
