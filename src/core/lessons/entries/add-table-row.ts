/** Adds a lesson to a table as a row. What has no column goes into the list beside the table. */
import type { Outline } from '../../markdown/outline.ts';
import { scan } from '../../markdown/scan.ts';
import { lineAt } from '../../markdown/sections.ts';
import { replaceLines } from '../../markdown/splice.ts';
import { cellText, tablesOf, type Table } from '../../markdown/tables.ts';
import { Refusal } from '../../refusal.ts';
import { firstSentence, sameWords } from '../../text/sentences.ts';
import { labelOf, type FieldKey } from '../fields.ts';
import { withRowNote } from './edit-row.ts';
import { fieldFor, type LessonDocument } from './entry.ts';
import { escapeInline } from './escape.ts';
import type { NewEntry } from './format.ts';
import { withoutRowNotes } from './row-notes.ts';
import { cellFields, columnKeys, isNumberColumn, namesLessons, tableOfRow } from './table-columns.ts';
import { fieldBlocks, fieldLines, NESTED, runsNewestFirst, without } from './write-entry.ts';

/** The table that takes a new lesson: the last that holds lessons, or else one that is waiting for its first. */
export function tableToAddTo({ outline, entries }: LessonDocument): Table | undefined {
  const seen = withoutRowNotes(outline);
  const used = entries.flatMap(({ start, beside }) => (beside && tableOfRow(seen).get(start)) ?? []);
  return (used.length > 0 ? used : tablesOf(seen)).filter(namesLessons).at(-1);
}

export function writeTableRow(document: LessonDocument, { values, day }: NewEntry): string {
  const { path, outline, entries } = document;
  const table = tableToAddTo(document);
  if (!table) {
    throw new Refusal(
      `${path} is read as table rows, and has no table whose columns are a lesson's, such as "Mistake" and "Fix". Add the row by hand, or choose another file.`,
      'file',
    );
  }
  const keys = columnKeys(table);
  const columns = table.labels.map((label, at) => ({ label, key: keys[at] ?? null, value: label }));
  const all = { ...values, date: day };
  const filled: FieldKey[] = [];
  const cells = columns.map((column, at) => {
    if (isNumberColumn(column.label)) return nextNumber(outline, table, at);
    if (!column.key || fieldFor(columns, column.key) !== column) return '';
    filled.push(column.key);
    return cellText(escapeInline(all[column.key] ?? ''));
  });
  const isBare = !lineAt(outline, table.start).text.trim().startsWith('|') && cells[0] && cells.at(-1);
  const rows = entries.filter(({ start }) => table.start < start && start < table.end);
  const at = rows[0] && runsNewestFirst(outline, rows) ? rows[0].start : table.end;
  const text = replaceLines(outline, at, at, [isBare ? cells.join(' | ') : `| ${cells.join(' | ')} |`]);

  const told = filled.includes('wentWrong') ? values.wentWrong : values.fix;
  const isTitleTold = filled.includes('title') || sameWords(values.title, firstSentence(told ?? ''));
  const lines = [
    ...(isTitleTold ? [] : fieldLines(NESTED, labelOf('title'), values.title)),
    ...fieldBlocks(without(all, ...filled), NESTED).flat(),
  ];
  return lines.length > 0 ? withRowNote(scan(text), at, lines) : text;
}

/** One more than the highest in the column, with its letters and zeros. */
function nextNumber(outline: Outline, table: Table, column: number): string {
  const [, letters = '', digits = '0'] =
    table.rows
      .map((row) => /^(\D{0,20})(\d{1,9})$/.exec(cellFields(outline, table, row)[column]?.value ?? ''))
      .sort((a, b) => Number(b?.[2] ?? 0) - Number(a?.[2] ?? 0))[0] ?? [];
  return cellText(letters) + String(Number(digits) + 1).padStart(digits.length, '0');
}
