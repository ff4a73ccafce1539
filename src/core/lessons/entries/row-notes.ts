/**
 * A table cannot hold our lines, so they stand in a list beside it. Each item names a row by its words:
 *
 *     - **About the row:** 2026-03-01 | Sent twice | Record each send
 *       - **Status:** retired 2026-06-01: The sender does it now
 */
import { findOtherVersions } from '../../files/other-version.ts';
import { addTo, cached } from '../../maps.ts';
import type { Outline } from '../../markdown/outline.ts';
import { lineAt, type LineRange } from '../../markdown/sections.ts';
import { tablesOf } from '../../markdown/tables.ts';
import type { Problem } from '../../refusal.ts';
import { oneLine } from '../../text/sentences.ts';
import { fieldFor, type Entry } from './entry.ts';
import { assignIds, storedId } from './ids.ts';
import { readBody, type Body } from './read-fields.ts';
import {
  ALIKE,
  GAP,
  likeness,
  quotes,
  readNaming,
  spelled,
  tellingCells,
  wordSet,
  type Naming,
} from './row-words.ts';
import { namesLessons, tableOfRow } from './table-columns.ts';
import { identify } from './titles.ts';

interface RowNote extends LineRange, Naming, Body {}

/** The first word of what a merge calls a table's header or row. */
export const TABLE_PART = 'table';

/** Beyond this many comparisons, the items that name no row word for word are only reported. */
const MOST_COMPARISONS = 250_000;

export const rowNotesOf = cached((outline: Outline): RowNote[] => {
  if (!/\srow:\*\*/i.test(outline.text)) return [];
  const { lines } = outline;
  return lines.flatMap((line, start): RowNote | [] => {
    const naming = line.kind === 'item' && readNaming(line.text);
    if (!naming) return [];
    let end = start + 1;
    for (let at = end; /^(?:\s|$)/.test(lines[at]?.text ?? '.'); at++)
      if (lines[at]?.text.trim()) end = at + 1;
    const body = readBody(
      outline,
      { start, end },
      { column: line.text.length, indent: 2, mayBeLabel: false },
    );
    return { start, end, ...naming, ...body };
  });
});

/**
 * The outline to read entries from. In it the items, and the other versions of rows that a merge left, are
 * comments, so that no reading takes them for lessons. A row that was appended straight below a list is no part of that list.
 */
export const withoutRowNotes = cached((outline: Outline): Outline => {
  const versions = outline.text.includes(`:** ${TABLE_PART} `) ? findOtherVersions(outline.text) : [];
  const notes = [...rowNotesOf(outline), ...versions.filter(({ of }) => of.startsWith(`${TABLE_PART} `))];
  const seen = notes.length === 0 ? outline : { ...outline, lines: [...outline.lines] };
  const { lines } = seen;
  for (const { start, end } of notes) {
    for (let at = start; at < end || (lines[at]?.depth ?? 0) > 0; at++) {
      const line = lineAt(outline, at);
      lines[at] = { ...line, depth: 0, kind: at < end ? 'comment' : line.kind };
    }
  }
  for (const table of tablesOf(seen).filter(namesLessons))
    for (const row of table.rows) lineAt(seen, row).depth = 0;
  return seen;
});

/** Gives each row the lines of its item, and reports the items that find no row. */
export function attachRowNotes(path: string, outline: Outline, entries: readonly Entry[]): Problem[] {
  const notes = rowNotesOf(outline);
  if (notes.length === 0) return [];
  const seen = withoutRowNotes(outline);
  const ids = assignIds(path, entries);
  const rows = entries.flatMap((entry, index) =>
    !entry.beside
      ? []
      : {
          entry,
          id: ids[index],
          table: tableOfRow(seen).get(entry.start),
          cells: spelled(entry.fields),
          telling: spelled(tellingCells(entry.fields)),
        },
  );
  const tables = [...new Set(rows.flatMap(({ table }) => table ?? []))].sort((a, b) => a.start - b.start);
  const byCell = new Map<string, typeof rows>();
  for (const row of rows) for (const cell of new Set(row.cells)) addTo(byCell, cell, row);
  const byId = new Map<string | undefined, Entry>();
  const isFree = ({ entry }: { entry: Entry }): boolean => entry.beside?.length === 0;

  const namedBy = (note: RowNote): Entry | undefined => {
    const above = tables.filter(({ start }) => start < note.start).at(-1);
    const [candidates = rows] = note.pieces
      .filter((piece) => !piece.includes(GAP))
      .map((piece) => byCell.get(piece) ?? [])
      .sort((a, b) => a.length - b.length);
    const fitting = candidates
      .filter(({ cells, table }) => (!note.isExact || table === above) && quotes(note.pieces, cells))
      .sort(
        (a, b) =>
          Number(b.table === above) - Number(a.table === above) || a.telling.length - b.telling.length,
      );
    // Two machines may each have written an item for one row.
    const shared = byId.get(storedId(note) ?? '');
    const free = fitting.filter(isFree);
    // Of equal rows it takes the one that has its id anyway, so that no id passes from one to another.
    const own = free.find(({ id, table }) => id === storedId(note) && table === free[0]?.table);
    return (fitting.find(({ entry }) => entry === shared) ?? own ?? free[0])?.entry;
  };

  // Where one of two equal rows was retired and then deleted, the row that is left is the active one.
  const isRetired = ({ fields }: RowNote): number => Number(fields.some(({ key }) => key === 'status'));
  const unplaced = [...notes]
    .sort((a, b) => isRetired(a) - isRetired(b))
    .filter((note) => {
      const entry = namedBy(note);
      if (entry) byId.set(storedId(note), attach(entry, note));
      return !entry;
    });

  const free = unplaced.length * rows.length > MOST_COMPARISONS ? [] : rows.filter(isFree);
  const [ofRows, loose] = [
    unplaced.length > 0 ? free.map(({ entry, telling }) => ({ entry, words: wordSet(telling) })) : [],
    unplaced.map((note) => ({ note, words: wordSet(note.pieces) })),
  ];
  return loose.flatMap((own): Problem | [] => {
    const { note } = own;
    const row = note.isExact ? undefined : clearlyLike(own.words, ofRows);
    if (row && clearlyLike(row.words, loose) === own) {
      attach(row.entry, note).warnings.push(
        `Its row was reworded. The lines below line ${note.start + 1} are taken to be about it.`,
      );
      return [];
    }
    if (note.prose.length === 0 && note.fields.every(({ key }) => key === 'id')) return [];
    const lost = fieldFor(note.fields, 'status')
      ? 'retirement'
      : fieldFor(note.fields, 'guard')
        ? 'guard'
        : 'history';
    const remedy =
      rows.length === 0
        ? 'Have the file read as table rows, or delete the item.'
        : "Put the row's present words after the label, or delete the item if the row is gone.";
    const message = `This item names no row that is read as a lesson, so the ${lost} in it is not in force. ${remedy}`;
    return { file: path, line: note.start + 1, message };
  });
}

/** The one that is much like these words, and more so than any other. */
function clearlyLike<Item extends { words: Set<string> }>(
  words: Set<string>,
  items: Item[],
): Item | undefined {
  const [best, next] = items
    .map((item) => ({ item, share: likeness(words, item.words) }))
    .sort((a, b) => b.share - a.share);
  return best && best.share >= Math.max(ALIKE, (next?.share ?? 0) + 0.15) ? best.item : undefined;
}

/** The item may hold a title or a date for which the table has no column. */
function attach(entry: Entry, { start, end, fields, prose }: RowNote): Entry {
  entry.beside?.push({ start, end });
  entry.fields.push(...fields);
  entry.prose.push(...prose);
  const title = fieldFor(fields, 'title')?.value;
  if (title) entry.title = { value: oneLine(title), span: null };
  if (fieldFor(fields, 'date')) entry.date = identify(entry, { title: null, dated: null }, null).date;
  return entry;
}
