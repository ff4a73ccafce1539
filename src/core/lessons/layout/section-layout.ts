/**
 * Decides where the lessons are under a heading that follows no format. It goes by the heading's wording and by how
 * the pieces under it start. Plain sentences and the number of lessons play no part, so the reading is steady.
 */
import type { Outline } from '../../markdown/outline.ts';
import { textIn, type Section } from '../../markdown/sections.ts';
import { keyOfLabel } from '../entries/labels.ts';
import { statesItsDirection } from '../entries/prohibitions.ts';
import { captionOf, type ReadingPlace } from '../entries/read-entry.ts';
import { opensWithDatePlaceholder } from '../entries/templates.ts';
import { leadingDate, type Caption } from '../entries/titles.ts';
import { isStory } from '../fields.ts';
import type { Reason } from '../left-out.ts';
import { mayBeAboutFile } from './about-the-file.ts';
import { asideNamed } from './asides.ts';
import { isStatement, namesLessons, namesOnlySeveral, namesSeveral, wordsIn } from './heading-words.ts';
import {
  hasBoldTitle,
  holdsOurLine,
  isCheckbox,
  isField,
  isLessonTable,
  isOpener,
  isOurLine,
  piecesIn,
  type Piece,
} from './pieces.ts';

/** What is known of a section before its layout is decided. */
export interface Clues {
  outline: Outline;
  section: Section;
  caption: Caption;
  /** Those above its first subheading. */
  pieces: Piece[];
  /** The pieces that are a field of the story, such as "Cause" or "Fix". */
  fields: Piece[];
  /** Whether it is known to hold lessons. */
  isWanted: boolean;
}

/** With this many words, a numbered heading or a subheading is more often a lesson's title than a subject. */
const WORDS_IN_A_TITLE = 3;
const CLOSED_TITLE = /^\*\*[^*]+(?:[.!。]\*\*|\*\*(?:[:：]| —))/;
const MARKED_AS_EXAMPLE = /^\[(?:template|example)\]/i;
const BLANK_ENTRY = /^(?:#{2,4}|[-*]) \W{0,3}(?:YYYY|AAAA|JJJJ)|^#{2,4} (?:\S+ )?[[<][^\]>]{3,40}[\]>]/m;

export function cluesOf(
  { outline, wanted }: Pick<ReadingPlace, 'outline' | 'wanted'>,
  section: Section,
): Clues {
  const pieces = piecesIn(outline, section.body);
  const fields = pieces.filter(({ label }) => label && isStory(label));
  return {
    outline,
    section,
    caption: captionOf(outline, section),
    pieces,
    fields,
    isWanted: section === wanted,
  };
}

/** What the section is, if it is neither a lesson nor a subject. */
export function asideOf(clues: Clues): Reason | null {
  const { section, caption, pieces, isWanted } = clues;
  if (isWanted) return null;
  if (opensWithDatePlaceholder(section.title) || MARKED_AS_EXAMPLE.test(section.title)) return 'template';
  if (isFileTitle(clues) || caption.dated || pieces.some(isOurLine)) return null;
  if (isMarked(caption)) return hasLessonFields(clues) ? null : asideNamed(caption.title);
  // "Metrics" or "Templates" may just as well be a subject, and then has advice under it.
  const givesAdvice = ({ text }: Piece): boolean => statesItsDirection(text) && !mayBeAboutFile(text);
  if (wordsIn(caption.title) === 1 && pieces.some(givesAdvice)) return null;
  const reason = asideNamed(caption.title) ?? (showsForm(clues) ? 'template' : null);
  return reason === 'template' || reason === 'instructions' || !hasLessonFields(clues) ? reason : null;
}

/** A short heading over nothing but a blank entry in a code block, in whichever language. */
function showsForm(clues: Clues): boolean {
  const { outline, section, caption, pieces, fields } = clues;
  if (isUntitled(clues) || isStatement(caption.title)) return false;
  if (section.children.length + fields.length > 0 || pieces.some(({ kind }) => kind === 'item')) return false;
  return pieces.some((piece) => piece.kind === 'code' && BLANK_ENTRY.test(textIn(outline, piece)));
}

/** Whether the heading has a date or a number before its words, as entries do. */
export function isMarked({ title, dated, numbered, month }: Caption): boolean {
  return title !== '' && (dated !== null || numbered || Boolean(month?.title));
}

export function isFileTitle({ section, caption, isWanted }: Clues): boolean {
  return isWanted || (section.level <= 1 && !isMarked(caption) && !caption.numbered);
}

/** Whether the heading gives no lesson a title: it is only a date, or a word such as "Corrections". */
export function isUntitled({ caption }: Clues): boolean {
  return (caption.month ?? caption).title === '' || namesSeveral((caption.month ?? caption).title);
}

/** Whether the heading and the text under it, without any subheading, are one lesson. The surest tests come first. */
export function isOneLesson({ format }: ReadingPlace, clues: Clues): boolean {
  const { caption, pieces, fields } = clues;
  if (format.isStrict && caption.dated && caption.title !== '') return true;
  if (isFileTitle(clues)) return false;
  const isTitle = !isUntitled(clues) && (caption.dated !== null || isStatement(caption.title));
  const list = pieces.find(isListed);
  const ours = pieces.filter((piece) => isOurLine(piece) && piece.start > (list?.start ?? -1));

  if (ours.length > 0 && (isTitle || pieces[0]?.label?.key === 'status')) return true;
  if (pieces.some(isOpener) && !isTitle) return false;
  if (ours.length === 0 && holdsLessons(clues)) return false;
  if (fields.length > 0 && !isMarked(caption) && namesOnlySeveral(caption.title)) return false;
  if (hasLessonFields(clues)) return !repeatsFields(clues) || (isTitle && !isListOfLikes(fields));
  // We add our lines to a paragraph as bullets, and to a heading with no fields as paragraphs.
  if (ours.length > 0)
    return ours.some(({ kind }) => kind === 'paragraph') || !pieces.some(isTitledParagraph);
  if (pieces.length === 0) return isTitle || (caption.numbered && !isUntitled(clues));
  if (isUntitled(clues)) return !list && !pieces.some(isTitledParagraph) && !namesLessons(caption.title);
  if (list && isCheckbox(list) && !isMarked(caption)) return false;
  if (isStatement(caption.title)) return true;
  return list ? isListOfDetails(clues, list) : isMarked(caption) || !startsWithTitledParagraph(clues);
}

/** Whether it has a table of lessons, or an item that was once changed as a lesson. */
function holdsLessons({ outline, caption, pieces, fields }: Clues): boolean {
  const hasFields = fields.length > 1;
  const ownsTable = hasFields || (isMarked(caption) && isStatement(caption.title));
  if (!ownsTable && pieces.some((piece) => isLessonTable(outline, piece))) return true;
  return pieces.some((piece) => !(hasFields && isField(piece)) && holdsOurLine(outline, piece));
}

/** A list item or a table. */
export function isListed(piece: Piece): boolean {
  return (piece.kind === 'item' && !isOurLine(piece)) || piece.kind === 'table';
}

function isTitledParagraph(piece: Piece): boolean {
  return piece.kind === 'paragraph' && hasBoldTitle(piece);
}

/** Whether the first thing after any plain text is a bold title that its paragraph goes on to explain. */
function startsWithTitledParagraph({ outline, pieces }: Clues): boolean {
  const first = pieces.find(({ kind, bold }) => kind === 'code' || bold !== null);
  return (
    first !== undefined && isTitledParagraph(first) && /[^:：]\*\*[,.]?\s+\S/.test(textIn(outline, first))
  );
}

/** Whether the list that starts with this piece holds the details of one lesson, as against a subject's lessons. */
function isListOfDetails({ section, caption, pieces }: Clues, first: Piece): boolean {
  if (first.kind === 'table' || first.label?.key === 'status') return true;
  if (leadingDate(first.text, 0)) return false;
  // Under a dated heading, bold words that run on into their sentence are only stressed.
  const isTitled = (piece: Piece): boolean =>
    hasBoldTitle(piece) && (!caption.dated || CLOSED_TITLE.test(piece.text));
  const items = pieces.filter(isListed);
  const isPlain = first.bold === null && first.label === null;
  if (isPlain ? items.filter(isTitled).length * 2 >= items.length : isTitled(first)) return false;
  if (caption.dated) return true;
  if (first.bold !== null && !first.label && pieces.some(hasBoldTitle)) return false;
  if (first.text.startsWith('❌') && pieces.some(({ text }) => text.startsWith('✅'))) return true;
  if (pieces.some(({ kind, start }) => kind === 'code' && start < first.start)) return true;
  if (/ (?:&|\/|and) [^—–]*$/.test(caption.title)) return false;
  const isUnderSubject =
    caption.numbered ||
    section.level > 2 ||
    /\S\s[—–-]\s\S/.test(caption.title) ||
    (first.label !== null && /^\S+ \p{Ll}/u.test(caption.title));
  return isUnderSubject && wordsIn(caption.title) >= (caption.numbered ? 2 : WORDS_IN_A_TITLE);
}

/** Whether the section has a lesson's fields. One "Reason:" among plain bullets is not enough. */
export function hasLessonFields({ pieces, fields }: Clues): boolean {
  const [first] = fields;
  if (!first) return false;
  if (fields.some(({ label }) => label?.key !== first.label?.key)) return true;
  if (fields.some(({ kind }) => kind === 'paragraph')) return true;
  return !pieces.some(({ kind, label }) => kind === 'item' && !label);
}

/** Bullets that all hold the same field, such as "Lesson:". */
function isListOfLikes(fields: readonly Piece[]): boolean {
  return fields.every(({ kind, label }) => kind === 'item' && label?.key === fields[0]?.label?.key);
}

/** `Mistake: … Fix: … Mistake: … Fix: …` is two lessons. */
function repeatsFields({ fields: [first, ...others] }: Clues): boolean {
  return others.some(({ label }) => label?.label === first?.label?.label);
}

/** Whether the subheadings are parts of one lesson, such as "Problem" and "Solution". */
export function subheadingsAreFields(clues: Clues): boolean {
  if (isFileTitle(clues)) return false;
  const { outline, section, caption, fields } = clues;
  const labels = section.children.filter(({ title }) => isStory({ key: keyOfLabel(title) }));
  if (labels.length > 1 || labels[0] === section.children[0]) return true;
  const isNumberedTitle = caption.numbered && !isUntitled(clues) && isStatement(caption.title);
  const looksLikeEntry = fields.length > 1 || isNumberedTitle || (isMarked(caption) && labels.length > 0);
  return looksLikeEntry && !section.children.some((child) => isEntryItself(cluesOf({ outline }, child)));
}

function isEntryItself({ section, caption, fields, pieces }: Clues): boolean {
  return section.children.length > 0 || caption.dated !== null || fields.length > 1 || pieces.some(isOurLine);
}
