/**
 * Reads the lessons that stand side by side under one heading: list items, paragraphs with a title, runs of
 * labelled fields and table rows. Whether a piece starts a lesson never depends on how many others there are.
 */
import type { Outline } from '../../markdown/outline.ts';
import { lineAt, type LineRange } from '../../markdown/sections.ts';
import { checkEntryCount } from '../../text/limits.ts';
import type { Entry } from '../entries/entry.ts';
import { forbiddingWords } from '../entries/prohibitions.ts';
import { fieldsEntry, itemEntry, type ReadingPlace } from '../entries/read-entry.ts';
import { tableEntries } from '../entries/table-rows.ts';
import { leadingDate } from '../entries/titles.ts';
import type { Reason } from '../left-out.ts';
import { asideNamed } from './heading-words.ts';
import {
  hasBoldTitle,
  holdsOurLine,
  isCheckbox,
  isField,
  isOpener,
  isOurLine,
  leadsIn,
  type Piece,
} from './pieces.ts';

const LINK_ONLY =
  /^(?:\[\[[^\]]*\]\]|\[[^\]]*\]\([^)]*\))$|^\[[^\]]*\]\(#|^[^:：]{1,20}[:：]\W{0,4}https?:\S+$/;
const ABOUT_THE_FILE =
  /\b(?:this (?:file|log|napkin|document)|(?:each|every|one|new|an) (?:\S+ )?entry|new (?:entries|lessons)|(?:keep|add|append|review|read|update) (?:\w+ )?(?:entries|lessons)|newest (?:\w+ ){0,2}(?:top|first|last|bottom)|(?:record|log|write|add|append)(?: \w+){1,3} here|(?:at|on) session start|start of (?:each|every) session)\b|^\W*(?:format|how to use)\b/i;

/** The pieces of one lesson. */
interface Group extends LineRange {
  first: Piece;
  last: Piece;
  /** The line that introduces its list. */
  leadIn: string | null;
}

/** Where a file explains itself: under its title, and above all where more headings follow. */
export type Position = 'title' | 'title-over-headings' | 'elsewhere';

export function readPieces(place: ReadingPlace, pieces: readonly Piece[], position: Position): Entry[] {
  const { outline } = place;
  const groups = groupsOf(outline, pieces);
  checkEntryCount(place.path, groups.length);
  const opening = groups.find(({ first }) => first.kind === 'item')?.first;
  const isHowTo = position === 'title-over-headings' && opening !== undefined && isAboutFile(opening);
  const explainsFile = (piece: Piece): boolean =>
    (position !== 'elsewhere' && isAboutFile(piece)) ||
    (isHowTo && piece.kind === 'item' && !hasBoldTitle(piece));

  return groups.flatMap((group) => {
    const { first, last, leadIn } = group;
    if (first.kind === 'table') return tableEntries(place, group);
    const isKnown =
      isOurLine(last) || holdsOurLine(outline, first) || isOpener(first) || leadingDate(first.text, 0);
    const reason = isKnown
      ? null
      : (whyNoLesson(group) ?? (first === last && explainsFile(first) ? 'instructions' : null));
    if (reason) {
      place.leaveOut(group, reason);
      return [];
    }
    const here =
      leadIn === null ? place : { ...place, forbiddenBy: forbiddingWords(leadIn, place.forbiddenBy) };
    const isRun = isField(first) && (first.kind === 'paragraph' || first !== last);
    return isRun ? fieldsEntry(here, group) : itemEntry(here, group);
  });
}

function groupsOf(outline: Outline, pieces: readonly Piece[]): Group[] {
  const groups: Group[] = [];
  let open = null as Group | null;
  let leadIn: string | null = null;
  for (const [index, piece] of pieces.entries()) {
    // Our lines stand at the end of a lesson, so they show how far it reached when they were written.
    if (isOurLine(piece) && open?.first === open?.last && open?.first.kind === 'item') {
      const owner = groups.findLastIndex(({ first }) => isField(first) && !holdsOurLine(outline, first));
      if (owner >= 0) open = groups.splice(owner, Infinity, ...groups.slice(owner, owner + 1))[0] ?? null;
    }
    if (open && continues(outline, open, piece)) Object.assign(open, { last: piece, end: piece.end });
    else if (startsLesson(outline, piece, pieces[index + 1])) {
      if (piece.kind !== 'item') leadIn = null;
      groups.push((open = { start: piece.start, end: piece.end, first: piece, last: piece, leadIn }));
    } else [open, leadIn] = [null, leadsIn(outline, piece) ? lineAt(outline, piece.end - 1).text : null];
  }
  return groups;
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
    // After a bullet such as "Rule: …", an unknown label is the next lesson's title.
    const isDetail =
      piece.label !== null &&
      (piece.label.key !== null || (first.label?.key !== 'fix' && !hasBoldTitle(piece)));
    return isField(first) && (piece.kind === 'code' || isDetail);
  }
  if (piece.kind !== 'item') return !hasBoldTitle(piece);
  return (
    piece.label?.key != null || last.kind === 'item' || last.end === piece.start || leadsIn(outline, last)
  );
}

function whyNoLesson({ first, last, leadIn }: Group): Reason | null {
  const isOneLine = last.end - first.start === 1;
  if (isCheckbox(first)) return 'checklist';
  if (isOneLine && LINK_ONLY.test(first.text)) return 'index';
  if (first === last && first.label?.key === 'date' && isOneLine) return 'facts';
  const setsScene = first.label?.key === 'applies' || first.label?.key === 'task';
  if (first === last && setsScene && first.kind === 'paragraph') return 'introduction';
  return leadIn === null || isField(first) ? null : asideNamed(leadIn);
}

function isAboutFile({ text }: Piece): boolean {
  return ABOUT_THE_FILE.test(text.slice(0, 200));
}
