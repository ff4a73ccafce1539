/** Gathers the pieces under one heading into lessons. Whether a piece starts one never depends on how many there are. */
import type { Outline } from '../../markdown/outline.ts';
import { lineAt, type LineRange } from '../../markdown/sections.ts';
import {
  hasBoldTitle,
  holdsOurLine,
  isField,
  isLessonTable,
  isOpener,
  isOurLine,
  leadsIn,
  type Piece,
} from './pieces.ts';

/** The pieces of one lesson. */
export interface Group extends LineRange {
  first: Piece;
  last: Piece;
  /** The line that introduces its list. */
  leadIn: string | null;
}

export function groupsOf(outline: Outline, pieces: readonly Piece[]): Group[] {
  const groups: Group[] = [];
  let open = null as Group | null;
  let leadIn: string | null = null;
  for (const [index, piece] of pieces.entries()) {
    if (isOurLine(piece) && open?.first === open?.last && open?.first.kind === 'item')
      open = reopenRun(outline, groups) ?? open;
    if (open && continues(outline, open, piece)) Object.assign(open, { last: piece, end: piece.end });
    else if (startsLesson(outline, piece, pieces[index + 1])) {
      if (piece.kind !== 'item') leadIn = null;
      groups.push((open = { start: piece.start, end: piece.end, first: piece, last: piece, leadIn }));
    } else [open, leadIn] = [null, leadsIn(outline, piece) ? lineAt(outline, piece.end - 1).text : null];
  }
  return groups;
}

/** Our lines end a lesson. Below plain bullets, they show that those belong to the last run of fields above them. */
function reopenRun(outline: Outline, groups: Group[]): Group | undefined {
  const run = groups.findLastIndex(({ first }) => isField(first) && !holdsOurLine(outline, first));
  if (run >= 0) groups.length = run + 1;
  return groups[run];
}

function startsLesson(outline: Outline, piece: Piece, next: Piece | undefined): boolean {
  if (piece.kind === 'item' || piece.kind === 'table' || isOpener(piece)) return true;
  if (isField(piece)) return !isOverPlainList(piece, next) || piece.label?.key !== 'fix';
  if (piece.bold === null) return false;
  if (next && isField(next)) return true;
  return hasBoldTitle(piece) && !(leadsIn(outline, piece) && isOverPlainList(piece, next));
}

/** A line such as `**Shell**` or `**Lessons:**` that serves as a heading for the list under it. */
function isOverPlainList({ start, end, text, label, bold }: Piece, next: Piece | undefined): boolean {
  const isAlone = end - start === 1 && text.length <= (label?.length ?? (bold?.length ?? 0) + 5);
  return isAlone && (next?.kind === 'item' || next?.kind === 'table') && !isField(next) && !isOurLine(next);
}

/** Whether the piece belongs to the lesson above it. */
function continues(outline: Outline, { first, last }: Group, piece: Piece): boolean {
  if (first.kind === 'table' || isOpener(piece) || holdsOurLine(outline, first)) return false;
  if (isOurLine(piece) || isOpener(first)) return first.kind === 'paragraph' || isField(first);
  if (holdsOurLine(outline, piece) || (piece.label && piece.label.label === first.label?.label)) return false;
  if (first.kind === 'item') {
    const { label } = piece;
    // After a bullet such as "Rule: …", a second rule or an unknown label starts the next lesson.
    const isDetail =
      first.label?.key === 'fix' ? label?.key && label.key !== 'fix' : label && !hasBoldTitle(piece);
    return isField(first) && (piece.kind === 'code' || Boolean(isDetail));
  }
  if (piece.kind !== 'item')
    return piece.kind === 'table' ? !isLessonTable(outline, piece) : !hasBoldTitle(piece);
  // A sentence in bold only introduces a list whose items have titles of their own.
  if (first === last && !isField(first) && hasBoldTitle(piece)) return false;
  return (
    Boolean(piece.label?.key) || last.kind === 'item' || last.end === piece.start || leadsIn(outline, last)
  );
}
