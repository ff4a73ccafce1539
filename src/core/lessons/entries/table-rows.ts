/** Reads the rows of a table as lessons. Our own lines about a row stand beside the table: see `row-notes.ts`. */
import type { Outline } from '../../markdown/outline.ts';
import type { LineRange } from '../../markdown/sections.ts';
import { tablesOf, type Table } from '../../markdown/tables.ts';
import { checkEntryCount } from '../../text/limits.ts';
import { isStory } from '../fields.ts';
import { titleFrom } from '../lesson.ts';
import { writeTableRow } from './add-table-row.ts';
import { fieldFor, type Entry } from './entry.ts';
import type { LessonFormat } from './format.ts';
import { toEntry, type ReadingPlace } from './read-entry.ts';
import { MARK_IN_PLACE } from './retirement.ts';
import { cellFields, isBookkeeping, namesLessons, tableOfRow } from './table-columns.ts';

export const tableFormat: LessonFormat = {
  name: 'table',
  write: writeTableRow,
  kinds: [],
  reviewed: [],
  // Where two machines each retired a row, it may have two items that say so.
  retirement: { ...MARK_IN_PLACE, unmark: [...MARK_IN_PLACE.unmark, ...MARK_IN_PLACE.unmark] },
};

/** What stands in a cell that was not filled in, or that only points to the lesson. */
const UNFILLED =
  /^[*_]{0,2}(?:[-–—?.…]*|n\/a|tbd|todo|none(?: yet)?|no \w+ yet|\[[^[\]]*\]|\([^()]*\)|<[^<>]*>|\{\{?[^{}]*\}\}?|\[[^[\]]*\]\([^()]*\)|\[\[[^[\]]*\]\])[*_]{0,2}$/i;

/** The tables whose header is in the range. `isRead` is false for one whose columns name no lesson. */
export function tablesIn(
  outline: Outline,
  range: LineRange,
  anyTable = false,
): (Table & { isRead: boolean })[] {
  return tablesOf(outline)
    .filter(({ start }) => range.start <= start && start < range.end)
    .map((table) => ({ ...table, isRead: anyTable || namesLessons(table) }));
}

/** The rows in the range that are lessons. With `anyTable`, the header need not name a lesson's fields. */
export function tableEntries(place: ReadingPlace, range: LineRange, anyTable = false): Entry[] {
  const tables = tableOfRow(place.outline);
  const entries: Entry[] = [];
  for (let index = range.start; tables.size > 0 && index < range.end; index++) {
    const table = tables.get(index);
    const entry = table && (anyTable || namesLessons(table)) && rowEntry(place, table, index);
    if (entry) checkEntryCount(place.path, entries.push(entry));
  }
  return entries;
}

function rowEntry(place: ReadingPlace, table: Table, start: number): Entry | null {
  const fields = cellFields(place.outline, table, start).filter(({ value }) => value !== '');
  const said = fields.filter(
    (field) =>
      !isBookkeeping(field) &&
      field.key !== 'date' &&
      field.value !== field.label &&
      !UNFILLED.test(field.value),
  );
  const named =
    fieldFor(said, 'title') ??
    fieldFor(said, 'wentWrong') ??
    fieldFor(said, 'fix') ??
    said.find(({ value }) => /\s|[^ -~]/.test(value)) ??
    said[0];
  if (!named || (namesLessons(table) && named.key !== 'title' && !said.some(isStory))) return null;
  const entry = toEntry(
    { ...place, format: tableFormat },
    { shape: 'table-row', start, end: start + 1, bodyStart: start, heading: null },
    { fields, prose: [] },
    { title: named.key === 'title' ? null : { value: titleFrom(named.value), span: null }, dated: null },
  );
  entry.beside = [];
  return entry;
}
