/** Decides where the lessons are under a heading that follows no format, from its wording and what it holds. */
import type { Outline } from '../../markdown/outline.ts';
import { isContent, lineAt, listItems, type LineRange, type Section } from '../../markdown/sections.ts';
import type { EntryField } from '../entries/entry.ts';
import { OPENER } from '../entries/escape.ts';
import { keyOfLabel } from '../entries/labels.ts';
import { captionOf, RETIRED_PREFIX } from '../entries/read-entry.ts';
import { readBody, type Body } from '../entries/read-fields.ts';
import { opensWithDatePlaceholder } from '../entries/templates.ts';
import type { Caption } from '../entries/titles.ts';
import { isHistoryKey, isStory } from '../fields.ts';
import { isStatement, namesHousekeeping, namesHowToWrite } from './heading-words.ts';

export type Layout =
  /** An index, a template or a note on the file. */
  | 'housekeeping'
  /** The heading and all under it are one lesson. */
  | 'entry'
  /** The lessons are under its subheadings. */
  | 'subsections'
  /** A lesson starts at each opener, such as a bold date. */
  | 'paragraphs'
  /** A lesson starts each time the first label comes round again. */
  | 'field-runs'
  /** Each list item, if there is any, is a lesson. */
  | 'items';

/** What is known of a section before its layout is decided. */
export interface Clues {
  outline: Outline;
  section: Section;
  caption: Caption;
  body: Body;
  /** The fields of the section itself, as against those of its list items. */
  fields: EntryField[];
}

/** A topic's list may have a sentence of this many characters to introduce it. */
const INTRO_LENGTH = 100;

export function cluesOf(outline: Outline, section: Section): Clues {
  const body = readBody(outline, section.body);
  const fields = ownFields(outline, section, body);
  return { outline, section, caption: captionOf(outline, section), body, fields };
}

/** The tests run from the surest to the least sure. */
export function layoutOf(clues: Clues): Layout {
  if (isHousekeeping(clues)) return 'housekeeping';
  if (clues.section.children.length > 0) return subheadingsAreFields(clues) ? 'entry' : 'subsections';
  if (isDatedEvent(clues)) return 'entry';
  if (hasOpeners(clues)) return 'paragraphs';
  if (isFileTitle(clues)) return hasLessonFields(clues) ? 'field-runs' : 'items';
  if (fieldRuns(clues).length > 1 && hasLessonFields(clues)) return 'field-runs';
  if (hasHistory(clues) || hasLessonFields(clues)) return 'entry';
  return isTopic(clues) || isEmptySubject(clues) ? 'items' : 'entry';
}

/** The paragraphs that open with `**Lesson #7` or a date, each with what follows it. */
export function openedParagraphs({ outline, section: { body } }: Clues): LineRange[] {
  const starts: number[] = [];
  for (let index = body.start; index < body.end; index++) {
    const { kind, text, contentAt } = lineAt(outline, index);
    if (kind === 'text' && contentAt === 0 && OPENER.test(text.replace(RETIRED_PREFIX, '')))
      starts.push(index);
  }
  return splitAt(starts, body);
}

/** `Mistake: … Fix: … Mistake: … Fix: …` is two runs. */
export function fieldRuns({ section, fields }: Clues): LineRange[] {
  const opening = fields.find((field) => isStory(field) || field.key === 'date' || field.key === 'title');
  const starts = fields.filter(({ label }) => label === opening?.label).map(({ start }) => start);
  return splitAt(starts, section.body);
}

function splitAt(starts: readonly number[], { end }: LineRange): LineRange[] {
  return starts.map((start, index) => ({ start, end: starts[index + 1] ?? end }));
}

function ownFields(outline: Outline, section: Section, { fields }: Body): EntryField[] {
  const own = fields.filter(({ start }) => {
    const { depth, contentAt } = lineAt(outline, start);
    return depth === 0 || contentAt === 0;
  });
  const isListOfLikes =
    own.length > 1 &&
    section.children.length === 0 &&
    own.every(({ label, start }) => label === own[0]?.label && lineAt(outline, start).kind === 'item');
  return isListOfLikes ? [] : own;
}

function isHousekeeping(clues: Clues): boolean {
  const { title, dated } = clues.caption;
  if (opensWithDatePlaceholder(clues.section.title)) return true;
  return !dated && namesHousekeeping(title) && (namesHowToWrite(title) || !hasLessonFields(clues));
}

/** Whether the heading has a date or a number before its words, as entries do. */
function isMarked({ caption: { title, dated, numbered } }: Clues): boolean {
  return title !== '' && (dated !== null || numbered);
}

function isFileTitle(clues: Clues): boolean {
  return clues.section.level <= 1 && !isMarked(clues) && !clues.caption.numbered;
}

function isDatedEvent({ caption: { title, dated } }: Clues): boolean {
  return dated !== null && !/^(?:sessions?)?$/i.test(title);
}

/**
 * Whether paragraphs start with a date or a number. Just one, under a heading that states a lesson, is its
 * date.
 */
function hasOpeners(clues: Clues): boolean {
  const { length } = openedParagraphs(clues);
  const isStated = !isFileTitle(clues) && !/\blessons\b/i.test(clues.caption.title);
  return length > (isStated && isStatement(clues.caption.title) ? 1 : 0);
}

/** Whether it has a history line, which we add only to entries. `Status` does not count: people write that too. */
function hasHistory({ fields }: Clues): boolean {
  return fields.some(({ key }) => isHistoryKey(key) && key !== 'status');
}

/** Whether the section has a lesson's fields. One "Reason:" among many plain bullets is not enough. */
function hasLessonFields({ outline, section, fields }: Clues): boolean {
  const [first, second] = fields.filter(isStory);
  if (!first) return false;
  if (second || first.style?.lead === '') return true;
  return listItems(outline, section.body).length <= fields.length;
}

function subheadingsAreFields(clues: Clues): boolean {
  if (isFileTitle(clues)) return false;
  const { outline, section, fields } = clues;
  const labels = section.children.filter(
    ({ title, children }) => children.length === 0 && isStory({ key: keyOfLabel(title) }),
  ).length;
  if (labels > 1 || labels * 2 >= section.children.length) return true;
  const looksLikeEntry = fields.filter(isStory).length > 1 || (isMarked(clues) && labels > 0);
  return looksLikeEntry && !section.children.some((child) => standsAlone(outline, child));
}

function standsAlone(outline: Outline, section: Section): boolean {
  return (
    section.children.length > 0 ||
    captionOf(outline, section).dated !== null ||
    readBody(outline, section.body).fields.filter(isStory).length > 1
  );
}

/**
 * Whether the heading only names the subject of a list of lessons. A list that starts with a status is one
 * lesson.
 */
function isTopic({ outline, section, caption, fields: [field] }: Clues): boolean {
  const [first, second] = listItems(outline, section.body);
  if (!first || isStatement(caption.title)) return false;
  if (field?.key === 'status' && field.start === first.start) return false;
  const intro = outline.lines.slice(section.body.start, first.start).filter(isContent);
  if (intro.length === 0) return true;
  const length = intro.reduce((sum, { text }) => sum + text.length, 0);
  return !caption.numbered && second !== undefined && length < INTRO_LENGTH;
}

function isEmptySubject(clues: Clues): boolean {
  const { body, caption } = clues;
  return body.prose.length + body.fields.length === 0 && !isMarked(clues) && !isStatement(caption.title);
}
