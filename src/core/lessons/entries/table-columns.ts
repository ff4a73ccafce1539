/** What the columns of a table mean, and the cells of a row as fields. */
import { cached } from '../../maps.ts';
import type { Outline } from '../../markdown/outline.ts';
import { lineAt } from '../../markdown/sections.ts';
import { cellsOf, readCell, tablesOf, type Table } from '../../markdown/tables.ts';
import { findDate } from '../../text/dates.ts';
import { isHistoryKey, type FieldKey } from '../fields.ts';
import type { EntryField } from './entry.ts';
import { unescapeInline } from './escape.ts';
import { keyOfColumn } from './labels.ts';

/** A column that makes a table one of lessons by itself. "Action" or "Result" alone does not. */
const LESSON_COLUMN = /lesson|learn|takeaway|rule|prevent|instead|mistake|gotcha|pitfall|教训|教訓|교훈/i;
const NUMBER_COLUMN = /^(?:#|no\.?|nr\.?|n|num|number|id)$/i;
const TRACKING_COLUMN = /^(?:status|state|source|count|times|seen)$/i;

/** A "Status", "Id" or "Source" column is the writer's own, and is none of our lines. */
export const columnKeys = cached(({ labels }: Table): (FieldKey | null)[] =>
  labels
    .map(keyOfColumn)
    .map((key) => (isHistoryKey(key) || key === 'source' || key === 'scope' ? null : key)),
);

export const namesLessons = cached((table: Table): boolean => {
  const keys = columnKeys(table);
  const core = (['wentWrong', 'cause', 'fix'] as const).filter((key) => keys.includes(key));
  const isNamed = (label: string, column: number): boolean =>
    core.some((key) => key === keys[column]) && LESSON_COLUMN.test(label);
  return core.length > 1 || table.labels.some(isNamed);
});

export function isNumberColumn(label: string): boolean {
  return NUMBER_COLUMN.test(label);
}

/** A cell that numbers or tracks a row, and that changes while the lesson stays the same. */
export function isBookkeeping({ label, value }: Pick<EntryField, 'label' | 'value'>): boolean {
  return isNumberColumn(label) || TRACKING_COLUMN.test(label) || /^\d+\.?$/.test(value);
}

/** The table of each line that is a row. */
export const tableOfRow = cached(
  (outline: Outline) => new Map(tablesOf(outline).flatMap((table) => table.rows.map((row) => [row, table]))),
);

/** One field for each cell that the row has, empty or not. */
export function cellFields(outline: Outline, table: Table, start: number): EntryField[] {
  const line = lineAt(outline, start);
  const { labels } = table;
  const cells = cellsOf(line.text, labels.length);
  // What stands past the last column is more of that column, behind a pipe that was not escaped.
  const [last, ...extra] = cells.splice(labels.length - 1);
  const final = extra.filter(({ text }) => text).at(-1) ?? last;
  if (last && final)
    cells.push({ at: last.at, text: line.text.slice(last.at, final.at + final.text.length) });

  return cells.map(({ text, at }, column): EntryField => {
    const value = /^[-–—]$/.test(text) ? '' : unescapeInline(readCell(text)).trim();
    const label = labels[column] || `Column ${column + 1}`;
    const span = { from: line.start + at, to: line.start + at + text.length };
    let key = columnKeys(table)[column] ?? null;
    if (/^when$/i.test(label) && findDate(value)?.end === value.length) key = 'date';
    else if (/^status$/i.test(label) && /^retired\b/i.test(value)) key = 'status';
    return {
      start,
      end: start + 1,
      value,
      span,
      indent: 0,
      inline: true,
      label,
      key,
      style: null,
      within: 'cell',
    };
  });
}
