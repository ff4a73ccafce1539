/** The pieces that the text under a heading is made of, and what each one's first words say about it. */
import type { Outline } from '../../markdown/outline.ts';
import { contentOf } from '../../markdown/scan.ts';
import { isContent, lineAt, type LineRange } from '../../markdown/sections.ts';
import { tablesOf } from '../../markdown/tables.ts';
import { cached } from '../../maps.ts';
import { boldLead } from '../../text/bold.ts';
import { OPENER } from '../entries/escape.ts';
import { matchLabel, type LabelMatch } from '../entries/labels.ts';
import { RETIRED_PREFIX } from '../entries/read-entry.ts';
import { tablesIn } from '../entries/table-rows.ts';
import { FIELDS, isHistoryKey, isStory } from '../fields.ts';
import { wordsIn } from './heading-words.ts';

/** A top-level list item with its nested lines, a paragraph, a table, code or a quote. */
export interface Piece extends LineRange {
  kind: 'item' | 'paragraph' | 'table' | 'code' | 'quote';
  /** Its first line, past the bullet and any mark of retirement. */
  text: string;
  label: LabelMatch | null;
  /** The bold words that it starts with, unless they are a label that we know. */
  bold: string | null;
}

const GUARD_EXAMPLE = /^(?:stops|allows):/i;
/** `LESSON 004: Title`, with no bold. */
const PLAIN_OPENER = /^(?:lesson|mistake)\s#?\d+\s?[:.—–(-]/i;
const WORDS_IN_A_TITLE = 4;

const tableLines = cached(
  (outline: Outline) => new Set(tablesOf(outline).flatMap(({ start, rows }) => [start, start + 1, ...rows])),
);

export function piecesIn(outline: Outline, range: LineRange): Piece[] {
  const pieces: Piece[] = [];
  for (let index = range.start; index < range.end; index++) {
    const line = lineAt(outline, index);
    const last = pieces.at(-1);
    // Markdown takes a line straight below a list for part of its last item, even one that opens the next lesson.
    const isNested =
      line.depth > 0 && line.kind !== 'blank' && (line.contentAt > 0 || !isOpener(pieceAt(outline, index)));
    if (isNested && last?.kind === 'item') last.end = index + 1;
    else if (isContent(line)) {
      const piece = pieceAt(outline, index);
      const goesOn = last?.end === index && last.kind === piece.kind && piece.kind !== 'item';
      const isExample = last?.label?.key === 'guard' && GUARD_EXAMPLE.test(piece.text);
      if (last && (isExample || (goesOn && !startsAnew(last, piece)))) last.end = index + 1;
      else pieces.push(piece);
    }
  }
  return pieces.map((piece, at) =>
    onlySetsScene(piece, pieces[at + 1]) ? { ...piece, label: null } : piece,
  );
}

/** A plain "Context: …" is a sentence of introduction, unless another such field follows it. */
function onlySetsScene({ kind, label }: Piece, next: Piece | undefined): boolean {
  const isScene =
    kind === 'paragraph' && label?.open === '' && (label.key === 'applies' || label.key === 'task');
  return isScene && !(next?.kind === 'paragraph' && next.label?.open === '' && next.label.key !== label?.key);
}

/** Whether a line starts a piece of its own, straight below another. Under a bold title, a plain `Error:` is wrapped text. */
function startsAnew(above: Piece, line: Piece): boolean {
  return isOpener(line) || (line.label !== null && (line.label.open !== '' || !hasBoldTitle(above)));
}

function pieceAt(outline: Outline, start: number): Piece {
  const line = lineAt(outline, start);
  const isText = line.kind === 'text' || line.kind === 'item';
  if (!isText || tableLines(outline).has(start)) {
    const kind = isText ? 'table' : line.kind === 'quote' ? 'quote' : 'code';
    return { start, end: start + 1, kind, text: '', label: null, bold: null };
  }
  const text = contentOf(line).replace(RETIRED_PREFIX, '');
  const label = matchLabel(text);
  const lead = label?.key ? null : boldLead(text);
  // Bold words that are not closed in their first line wrap onto the next.
  const bold = lead ? text.slice(lead.from, lead.to) : !label && /^\*\*\S/.test(text) ? text.slice(2) : null;
  return { start, end: start + 1, kind: line.kind === 'item' ? 'item' : 'paragraph', text, label, bold };
}

export function isCheckbox({ text }: Piece): boolean {
  return /^\[[ xX]\]\s/.test(text);
}

/** A paragraph that starts with a date or a lesson's number. */
export function isOpener({ kind, text }: Piece): boolean {
  return kind === 'paragraph' && (OPENER.test(text) || PLAIN_OPENER.test(text));
}

/** Whether it starts with a lesson's title in bold, as against a word or two that label a detail. */
export function hasBoldTitle({ bold, text }: Piece): boolean {
  if (bold === null) return false;
  // A label may have a short remark in brackets. In a title that fills its line, they are part of the words.
  const words = text.length === bold.length + 2 ? bold.replace(/[()]/g, '') : bold;
  return wordsIn(words) >= WORDS_IN_A_TITLE || (/[.!。]$/.test(bold) && text.length > bold.length + 4);
}

/** Whether it is one of the fields that a lesson can start with. */
export function isField({ label }: Piece): boolean {
  return label !== null && (isStory(label) || label.key === 'date' || label.key === 'title');
}

export function isLessonTable(outline: Outline, piece: Piece): boolean {
  return piece.kind === 'table' && tablesIn(outline, piece).some(({ isRead }) => isRead);
}

/** Whether it is a line such as "Id" or "Guard", which we add to a lesson. People write "Status" too. */
export function isOurLine({ label, text }: Pick<Piece, 'label' | 'text'>): boolean {
  if (!label || !isHistoryKey(label.key) || label.key === 'status') return false;
  return FIELDS[label.key].valuePattern?.test(text.slice(label.length).trim()) ?? true;
}

/** Whether a list item is retired or has one of our lines nested in it, which shows that it was once read as a lesson. */
export function holdsOurLine(outline: Outline, { kind, start, end }: Piece): boolean {
  if (kind !== 'item') return false;
  if (RETIRED_PREFIX.test(contentOf(lineAt(outline, start)))) return true;
  return outline.lines.slice(start + 1, end).some((line) => {
    if (line.kind !== 'item' || line.depth > 1) return false;
    const text = contentOf(line);
    return isOurLine({ text, label: matchLabel(text) });
  });
}

/** Whether its last words end with a colon, and so introduce what follows. */
export function leadsIn(outline: Outline, { kind, end }: Piece): boolean {
  return kind === 'paragraph' && /[:：][*_\s]{0,4}$/.test(lineAt(outline, end - 1).text);
}
