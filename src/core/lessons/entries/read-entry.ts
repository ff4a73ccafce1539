import type { Outline } from '../../markdown/outline.ts';
import { contentColumn, contentOf } from '../../markdown/scan.ts';
import { lineAt, trimRange, type LineRange, type Section } from '../../markdown/sections.ts';
import { boldLead } from '../../text/bold.ts';
import type { Lesson } from '../lesson.ts';
import { splitCircumstances } from '../recurrence.ts';
import type { Reason } from '../left-out.ts';
import type { DatedNote } from '../lesson.ts';
import type { Entry } from './entry.ts';
import { unescapeEnclosed, unescapeHeading } from './escape.ts';
import type { FileRole, LessonFormat } from './format.ts';
import { matchLabel } from './labels.ts';
import { readBody, readSubheading, type Body } from './read-fields.ts';
import {
  identify,
  leadingDate,
  ownWords,
  readCaption,
  type Caption,
  type Dated,
  type OwnWords,
} from './titles.ts';

/** A position in a file, with what an entry there inherits from the headings above it. */
export interface ReadingPlace {
  outline: Outline;
  path: string;
  role: FileRole | null;
  /** The format of the file as a whole. */
  fileFormat: LessonFormat;
  /** The format that an entry here has. */
  format: LessonFormat;
  /** The date in the nearest parent heading. */
  dated: Dated | null;
  /** The heading or lead-in that forbids what stands under it. */
  forbiddenBy?: string;
  /** The section that is known to hold lessons. Its heading is a title, whatever it says. */
  wanted?: Section;
  /** Records why these lines are no lesson. */
  leaveOut: (range: LineRange, reason: Reason) => void;
}

export const RETIRED_PREFIX = /^\(Retired\b((?:\\.|\([^()\\]*\)|[^()\\])*)\)\s?/i;
const AFTER_TITLE = /^(\s?(?:::|[:：—–]|--?(?=\s))|\.(?!\S))?\s*/;
const LONGEST_TITLE = 2000;

export function captionOf(outline: Outline, section: Section): Caption {
  if (section.level === 0) return readCaption('', 0);
  const line = lineAt(outline, section.start);
  return readCaption(
    section.title,
    line.start + Math.max(line.text.indexOf(section.title, line.contentAt), 0),
  );
}

/** `2026-06-01: reason`, where either half may be missing. */
export function readDatedNote(text: string): DatedNote {
  const lead = leadingDate(text.trim(), 0);
  const note = lead ? text.trim().slice(lead.length) : text.replace(/^\s*[:：—–-]/, '').trim();
  return { date: lead?.dated.date.value ?? null, note };
}

export function readRecurrence(text: string): Lesson['seenAgain'][number] {
  const [rest, circumstances] = splitCircumstances(text.trim());
  return { ...readDatedNote(rest), ...circumstances };
}

const MONTHS_BY_LINE = new WeakMap<Outline, (string | undefined)[]>();

/** For each line, the month in the nearest heading above it that names one. */
function monthsByLine(outline: Outline): (string | undefined)[] {
  let byLevel: (string | undefined)[] = [];
  let current: string | undefined;
  const months =
    MONTHS_BY_LINE.get(outline) ??
    outline.lines.map((line) => {
      if (line.kind !== 'heading') return current;
      byLevel = byLevel.slice(0, line.level);
      current = byLevel[line.level] =
        readCaption(contentOf(line), 0).month?.date.value ?? byLevel.filter(Boolean).at(-1);
      return current;
    });
  MONTHS_BY_LINE.set(outline, months);
  return months;
}

/** Puts an entry together. `own` is the title and date in its heading or bold lead-in, if it has any. */
export function toEntry(
  {
    outline,
    format,
    dated,
    forbiddenBy,
  }: Pick<ReadingPlace, 'format' | 'dated' | 'forbiddenBy'> & { outline?: Outline },
  { shape, start, end, bodyStart, heading }: Pick<Entry, 'shape' | 'start' | 'end' | 'bodyStart' | 'heading'>,
  body: Body,
  own: OwnWords,
): Entry {
  const { title, date, month, idWords, warnings } = identify(
    body,
    own,
    dated,
    () => outline && monthsByLine(outline)[start],
  );
  const { fields, prose } = body;
  return {
    format,
    shape,
    start,
    end,
    bodyStart,
    heading,
    title,
    date,
    month,
    idWords,
    fields,
    prose,
    warnings,
    forbiddenBy: forbiddenBy ?? null,
    section: null,
    ownId: null,
    retired: null,
  };
}

/** A heading and all under it as one entry. Its subheadings are fields. */
export function sectionEntry(
  place: ReadingPlace,
  section: Section,
  caption: Caption,
  own: Body = readBody(place.outline, section.body),
): Entry {
  const { outline } = place;
  const below = section.children.flatMap((child) =>
    /^metadata:?$/i.test(child.title) ? readBody(outline, child.body).fields : readSubheading(outline, child),
  );
  const body: Body = { fields: [...own.fields, ...below], prose: own.prose };
  const {
    start,
    title: heading,
    body: { start: bodyStart },
  } = section;
  const end = Math.max(trimRange(outline, section).end, bodyStart);
  return toEntry(
    place,
    { shape: 'section', start, end, bodyStart, heading },
    body,
    ownWords(caption, unescapeHeading),
  );
}

/** A run of labelled fields with no heading of its own. */
export function fieldsEntry(place: ReadingPlace, range: LineRange): Entry {
  const { start, end } = trimRange(place.outline, range);
  const body = readBody(place.outline, { start, end });
  return toEntry(place, { shape: 'section', start, end, bodyStart: start, heading: null }, body, {
    title: null,
    dated: null,
  });
}

/**
 * A list item, or a paragraph with a bold opener: `(Retired …) 2026-03-14 **Title** — text`, each part
 * optional.
 */
export function itemEntry(place: ReadingPlace, range: LineRange): Entry {
  const { outline } = place;
  const line = lineAt(outline, range.start);
  let column = line.contentAt;
  const rest = (): string => line.text.slice(column);

  const prefix = RETIRED_PREFIX.exec(rest());
  const retired = prefix && {
    value: readDatedNote(unescapeEnclosed(prefix[1] ?? '')),
    span: { from: line.start + column, to: line.start + column + prefix[0].length },
  };
  column += prefix?.[0].length ?? 0;

  const { end } = trimRange(outline, range);
  let lead = boldTitle(outline, { start: range.start, end }, column);
  const date = lead ? null : leadingDate(rest(), line.start + column);
  column += date?.length ?? 0;
  if (date) lead = boldTitle(outline, { start: range.start, end }, column);

  const { start } = lead ?? range;
  const indent = line.kind === 'item' ? contentColumn(line) : 0;
  const body = readBody(
    outline,
    { start, end },
    { column: lead?.column ?? column, indent, mayBeLabel: !lead?.own.title },
  );
  const entry = toEntry(
    place,
    { shape: 'item', start: range.start, end, bodyStart: start + 1, heading: null },
    body,
    { title: null, ...lead?.own, dated: date?.dated ?? lead?.own.dated ?? null },
  );
  entry.retired = retired;
  return entry;
}

/** The bold title at a column of an item's first line, and the line and column at which the text after it starts. */
function boldTitle(
  outline: Outline,
  range: LineRange,
  column: number,
): { own: OwnWords; start: number; column: number } | null {
  const offset = lineAt(outline, range.start).start + column;
  if (!/^(?:\*\*|__)/.test(outline.text.slice(offset, offset + 2))) return null;
  let start = range.start;
  while (start + 1 < range.end && lineAt(outline, start + 1).kind === 'text') start++;
  const last = lineAt(outline, start);
  const text = outline.text.slice(offset, Math.min(last.start + last.text.length, offset + LONGEST_TITLE));
  const found = boldLead(text);
  if (!found) return null;
  while (lineAt(outline, start).start >= offset + found.length) start--;
  const line = lineAt(outline, start);
  const closed = offset + found.length - line.start;
  const { 0: gap = '', 1: mark = '' } = AFTER_TITLE.exec(line.text.slice(closed)) ?? [];

  const bold = text.slice(found.from, found.to).trimEnd();
  const dashed = /^\s—/.test(mark);
  const after = line.text.slice(closed);
  const isName = text.startsWith('__') && /^[a-z_]+$/.test(bold);
  const runsOn = !mark && !/[.:!?。：]$/.test(bold) && /^(?:\s*\p{Ll}|[,;'’]|[.-]\S)/u.test(after);
  if (isName || runsOn || (!dashed && matchLabel(text)?.key)) return null;
  const caption = readCaption(dashed ? bold : bold.replace(/(?:::|[.:。：])$/, ''), offset + found.from);
  const own = ownWords(caption, unescapeEnclosed);
  // A date in the middle of a title is part of what it says.
  if (caption.span.to - caption.span.from >= bold.length - 1) own.dated = null;
  return { own, start, column: closed + gap.length };
}
