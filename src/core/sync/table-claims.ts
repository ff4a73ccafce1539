/** The rows of a table of lessons as blocks, which are merged cell by cell and whatever their padding. */
import { asFencedVersion } from '../files/other-version.ts';
import { TABLE_PART, withoutRowNotes } from '../lessons/entries/row-notes.ts';
import { namesLessons } from '../lessons/entries/table-columns.ts';
import type { Outline } from '../markdown/outline.ts';
import { lineAt } from '../markdown/sections.ts';
import { cellsOf, tablesOf } from '../markdown/tables.ts';
import type { Claim, Traits } from './blocks.ts';

/** `lessons` has what is known of each row that is a lesson, by its line. */
export function tableClaims(outline: Outline, lessons: ReadonlyMap<number, Partial<Traits>>): Claim[] {
  const claim = (start: number, end: number, traits: Partial<Traits> = {}): Claim => ({
    ...traits,
    start,
    end,
    kind: 'row',
    words: textsOf(lineAt(outline, start).text).join('|'),
    // An other version waits until the table has ended.
    isUnlabelled: true,
    asOtherVersion: (text) => outline.eol + asFencedVersion('', traits.name ?? '', text),
  });
  return tablesOf(withoutRowNotes(outline))
    .filter((table) => namesLessons(table) || table.rows.some((row) => lessons.has(row)))
    .flatMap(({ start, rows }, index) => [
      claim(start, start + 2, { name: `${TABLE_PART} header ${index + 1}`, isHeader: true }),
      ...rows.map((row) => claim(row, row + 1, lessons.get(row))),
    ]);
}

function textsOf(line: string): string[] {
  return cellsOf(line.trimEnd()).map(({ text }) => text);
}

/** Our row with the cells that only they changed. Null if both changed one cell, or if the columns differ. */
export function mergedRow(ours: string, base: string, theirs: string): string | null {
  const [cells, old, others] = [cellsOf(ours.trimEnd()), textsOf(base), textsOf(theirs)];
  if (cells.length !== old.length || others.length !== old.length) return null;
  return cells.reduceRight<string | null>((row, { text, at }, column) => {
    const other = others[column] ?? '';
    if (row === null || other === old[column] || other === text) return row;
    return text === old[column] ? row.slice(0, at) + other + row.slice(at + text.length) : null;
  }, ours);
}
