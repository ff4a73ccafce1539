import type { Outline } from '../../markdown/outline.ts';
import { contentColumn } from '../../markdown/scan.ts';
import { lineAt, trimRange, type LineRange, type Section } from '../../markdown/sections.ts';
import type { DatedNote } from '../lesson.ts';
import type { Entry, Written } from './entry.ts';
import { unescapeEnclosed, unescapeHeading } from './escape.ts';
import type { FileRole, LessonFormat } from './format.ts';
import { matchLabel } from './labels.ts';
import { readBody, readSubheading, type Body } from './read-fields.ts';
import { identify, leadingDate, readCaption, type Caption, type Dated } from './titles.ts';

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
}

export const RETIRED_PREFIX = /^\(Retired\b((?:\\.|\([^()\\]*\)|[^()\\])*)\)\s?/i;
const BOLD_LEAD = /^\*\*((?:\\.|\*(?!\*)|[^\\*]){1,600})\*\*(\s?(?:[:：—–]|--?(?=\s)))?\s*/;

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

/** Puts an entry together. `own` is the title and date in its heading or bold lead-in, if it has any. */
export function toEntry(
  { format, dated, forbiddenBy }: Pick<ReadingPlace, 'format' | 'dated' | 'forbiddenBy'>,
  { shape, start, end, bodyStart, heading }: Pick<Entry, 'shape' | 'start' | 'end' | 'bodyStart' | 'heading'>,
  body: Body,
  own: { title: Written<string> | null; dated: Dated | null },
): Entry {
  const { title, date, warnings } = identify(body, own, dated);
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
  const title = caption.title === '' ? null : { value: unescapeHeading(caption.title), span: caption.span };
  const {
    start,
    title: heading,
    body: { start: bodyStart },
  } = section;
  const end = Math.max(trimRange(outline, section).end, bodyStart);
  return toEntry(place, { shape: 'section', start, end, bodyStart, heading }, body, {
    title,
    dated: caption.dated,
  });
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

  let lead = boldTitle(rest(), line.start + column);
  const date = lead ? null : leadingDate(rest(), line.start + column);
  column += date?.length ?? 0;
  if (date) lead = boldTitle(rest(), line.start + column);
  column += lead?.length ?? 0;

  const { end } = trimRange(outline, range);
  const indent = line.kind === 'item' ? contentColumn(line) : 0;
  const body = readBody(outline, { start: range.start, end }, { column, indent, mayBeLabel: !lead?.title });
  const entry = toEntry(
    place,
    { shape: 'item', start: range.start, end, bodyStart: range.start + 1, heading: null },
    body,
    { title: lead?.title ?? null, dated: date?.dated ?? lead?.dated ?? null },
  );
  entry.retired = retired;
  return entry;
}

function boldTitle(
  text: string,
  offset: number,
): { title: Written<string> | null; dated: Dated | null; length: number } | null {
  const match = BOLD_LEAD.exec(text);
  const bold = match?.[1];
  if (!match || !bold) return null;
  const dashed = /^\s—/.test(match[2] ?? '');
  const runsOn = !match[2] && !/[.:!?。：]$/.test(bold) && /^\p{Ll}/u.test(text.slice(match[0].length));
  if (runsOn || (!dashed && matchLabel(text)?.key)) return null;
  const caption = readCaption(dashed ? bold : bold.replace(/[.:。：]$/, ''), offset + 2);
  const title = caption.title === '' ? null : { value: unescapeEnclosed(caption.title), span: caption.span };
  // A date in the middle of a title is part of what it says.
  const dated = caption.span.to - caption.span.from < bold.length - 1 ? caption.dated : null;
  return { title, dated, length: match[0].length };
}
