/** The lesson files that people already keep, in no fixed format. They are read by their layout. */
import type { Outline } from '../../markdown/outline.ts';
import { lineAt } from '../../markdown/sections.ts';
import { fieldFor, type Entry, type LessonDocument } from '../entries/entry.ts';
import { escapeHeading } from '../entries/escape.ts';
import type { LessonFormat, NewEntry } from '../entries/format.ts';
import { MARK_IN_PLACE } from '../entries/retirement.ts';
import { addInOrder, fieldBlocks, itemLines, PARAGRAPH, spaced, without } from '../entries/write-entry.ts';
import { isStory, labelOf, type FieldKey } from '../fields.ts';
import { writeLedgerEntry } from './ledger.ts';

export const freeForm: LessonFormat = {
  name: 'free-form',
  write: writeLikeNeighbours,
  kinds: [],
  reviewed: [],
  retirement: MARK_IN_PLACE,
};

/** Adds to a free-form file in the shape, labels and order that its entries already have. */
function writeLikeNeighbours(document: LessonDocument, entry: NewEntry): string {
  const { outline } = document;
  const { values, day } = entry;
  const isItem = ({ start, shape }: Entry): boolean =>
    shape === 'item' && lineAt(outline, start).kind === 'item';
  const last = document.entries.filter((each) => each.heading !== null || isItem(each)).at(-1);
  if (!last) return writeLedgerEntry(document, entry);

  const first = lineAt(outline, last.start);
  if (last.shape === 'item') {
    const marker = first.text
      .slice(0, first.contentAt)
      .trim()
      .replace(/^\d+/, (number) => String(Number(number) + 1));
    const lines = itemLines(marker, values.title, values.fix ?? '', { ...without(values, 'fix'), date: day });
    return addInOrder(outline, document.entries.filter(isItem), day, lines);
  }
  const peers = document.entries.filter(({ start }) => lineAt(outline, start).level === first.level);
  const found = last.fields.find((field) => isStory(field) && field.style)?.style ?? PARAGRAPH;
  const style = { ...found, lead: /^[-*+] $/.test(found.lead) ? found.lead : '' };
  const label = (key: FieldKey): string =>
    peers.map(({ fields }) => fieldFor(fields, key)?.label).find(Boolean) ?? labelOf(key);
  const blocks = fieldBlocks(without(values, 'date'), style, {}, label);
  const heading = `${'#'.repeat(first.level)} ${dateAsIn(outline, last, day)}${escapeHeading(values.title)}`;
  return addInOrder(outline, peers, day, spaced([[heading], ...(style.lead ? [blocks.flat()] : blocks)]));
}

/** The day with the brackets and dash that a neighbour's heading has around its own. */
function dateAsIn(outline: Outline, { start, date, title }: Entry, day: string): string {
  if (!date.span || !title.span || date.span.to > title.span.from) return `${day}: `;
  const opening = outline.text.slice(lineAt(outline, start).start, date.span.from);
  return (
    (/[[(]$/.exec(opening)?.[0] ?? '') +
    day +
    outline.text.slice(date.span.to, title.span.from).replaceAll('*', '')
  );
}
