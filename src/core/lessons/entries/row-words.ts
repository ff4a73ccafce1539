/** The words by which a list item beside a table names its row. Rows are added, sorted and deleted, so no place would do. */
import type { Outline } from '../../markdown/outline.ts';
import { cellsOf, cellText, readCell } from '../../markdown/tables.ts';
import { findSensitive, notSecretIn } from '../../text/secrets.ts';
import { plainSpelling, shorten } from '../../text/sentences.ts';
import { wordsOf } from '../../text/words.ts';
import { isStory } from '../fields.ts';
import type { EntryField } from './entry.ts';
import { escapeInline, unescapeInline } from './escape.ts';
import { cellFields, isBookkeeping, tableOfRow } from './table-columns.ts';

/** It stands for words that were left out. */
export const GAP = '…';
/** Two rows with this share of their words in common may be one row, before and after an edit. */
export const ALIKE = 0.6;
const LONGEST_PIECE = 70;
const NAMING = /^[-*+]\s+\*\*About\sthe\s(exact\s)?row:\*\*/i;
/** A link is rewritten when its note is renamed. */
const LINK = /\[\[[^[\]]*\]\]|\]\([^()]*\)/g;

export interface Naming {
  /** One for each cell that it quotes. */
  pieces: string[];
  /** The row had a lookalike, which must not be taken for it once it is gone. */
  isExact: boolean;
}

/** Null for any other line. */
export function readNaming(line: string): Naming | null {
  const found = NAMING.exec(line);
  if (!found) return null;
  const pieces = cellsOf(line.slice(found[0].length).replaceAll('`', '\0'))
    .map(({ text }) => plainSpelling(unescapeInline(readCell(text.replaceAll('\0', '`')))))
    .filter((piece) => piece.replaceAll(GAP, '').trim() !== '');
  return { pieces, isExact: found[1] !== undefined };
}

/** The cells that say which lesson a row is. */
export function tellingCells(fields: readonly EntryField[]): EntryField[] {
  const cells = fields.filter((field) => field.value !== '' && !isBookkeeping(field));
  const known = cells.filter((field) => isStory(field) || field.key === 'date' || field.key === 'title');
  return known.some(isStory) ? known : cells;
}

export function spelled(cells: readonly EntryField[]): string[] {
  return cells.map(({ value }) => plainSpelling(value));
}

export function quotes(pieces: readonly string[], cells: readonly string[]): boolean {
  const fits = (piece: string, cell: string): boolean => {
    if (!piece.includes(GAP)) return piece === cell;
    const [first = '', ...rest] = piece.split(GAP);
    return cell.startsWith(first) && rest.every((part) => cell.includes(part));
  };
  return pieces.length > 0 && pieces.every((piece) => cells.some((cell) => fits(piece, cell)));
}

/** The words that a short naming has. Many rows share a date, so it says little. */
export function wordSet(cells: readonly string[]): Set<string> {
  const short = cells.map((cell) => shorten(cell.replace(LINK, GAP), LONGEST_PIECE));
  return new Set(wordsOf(short.join(' ').replace(/\d{4}-\d\d-\d\d/g, '')));
}

export function likeness(one: ReadonlySet<string>, other: ReadonlySet<string>): number {
  let shared = 0;
  for (const word of one) if (other.has(word)) shared++;
  return (2 * shared) / (one.size + other.size || 1);
}

/** Names the rows of a file, each in the fewest words that tell it from the others. It copies no secret. */
export function rowNamer(outline: Outline): (row: number) => string {
  const secrets = findSensitive(outline.text, notSecretIn(outline.text));
  const rows = [...tableOfRow(outline)].map(([index, table]) => {
    const fields = cellFields(outline, table, index).filter(({ value }) => value !== '');
    return { index, fields, cells: spelled(fields), words: wordSet(spelled(tellingCells(fields))) };
  });
  const pieceOf = ({ span }: EntryField): string => {
    let text = outline.text.slice(span.from, span.to);
    for (const { start, end } of [...secrets].reverse())
      if (start < span.to && end > span.from)
        text = text.slice(0, Math.max(start - span.from, 0)) + GAP + text.slice(end - span.from);
    return plainSpelling(unescapeInline(readCell(text)));
  };
  return (index) => {
    const own = rows.find((row) => row.index === index);
    if (!own) throw new RangeError(`Line ${index + 1} is no row.`);
    const others = rows.filter((row) => row !== own);
    const isExact = others.some(({ words }) => likeness(words, own.words) >= ALIKE);
    const whole = tellingCells(own.fields).map(pieceOf);
    const unlinked = whole.map((piece) => piece.replace(LINK, GAP));
    const choices = [unlinked.map((piece) => shorten(piece, LONGEST_PIECE)), unlinked, whole];
    const pieces =
      choices.find((each) => !others.some(({ cells }) => quotes(each, cells))) ?? own.fields.map(pieceOf);
    return `- **About the ${isExact ? 'exact ' : ''}row:** ${pieces.map((piece) => cellText(escapeInline(piece))).join(' | ')}`;
  };
}
