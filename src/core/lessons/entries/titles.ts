import { boldLead, withoutBold } from '../../text/bold.ts';
import { findDate } from '../../text/dates.ts';
import { findMonth } from '../../text/months.ts';
import { firstSentence, oneLine } from '../../text/sentences.ts';
import { isHistoryKey } from '../fields.ts';
import { fieldFor, proseOf, type Entry, type Span, type Written } from './entry.ts';
import { inlineFields } from './labels.ts';
import type { Body } from './read-fields.ts';

export interface Dated {
  date: Written<string | null>;
  warning: string | null;
}

/** A heading or a bold lead-in, taken apart. */
export interface Caption {
  /** Without its number and date; perhaps empty. */
  title: string;
  span: Span;
  dated: Dated | null;
  numbered: boolean;
  /** A month with no day in the title, and the title without it. */
  month?: { date: Written<string>; title: string; span: Span };
  /** The title as it reads with the bold marks around the heading. */
  boldTitle?: string;
}

/** What an entry's heading or bold lead-in says, if it has one. */
export interface OwnWords {
  title: Written<string> | null;
  dated: Dated | null;
  month?: { date: Written<string>; title: Written<string> | null };
  boldTitle?: string;
}

const NUMBER =
  /^(?:(?:lesson|mistake|learning|rule|entry)\s?#?\d{1,4}\b\s?[.:：)—–-]?|#?\d{1,3}\s?[.:)—–](?!\d)|\[\d{1,3}\](?=\s)|\[?[A-Z]{1,6}-?\d{1,4}(?:\]|\s?[:—–]|\s-\s))\s*/i;
const BEFORE_DATE = /^(?:(?:session|date|lesson|entry)\s?:?\s?)?[[(*]{0,3}$/i;
const AFTER_DATE = /^(?:\s\([A-Z]{2,4}T\))?(?:[\])]?(?:\*\*)?\s?(?:[,:：|·—–]|--?(?=\s))|[\])]?(?:\*\*)?)\s*/;

/** The first date in a text that stands at `offset` in its file. */
function dateIn(text: string, offset: number | null = null): Dated | null {
  const found = findDate(text);
  if (!found) return null;
  const span = offset === null ? null : { from: offset + found.start, to: offset + found.end };
  return { date: { value: found.day, span }, warning: found.warning };
}

/** The date at the start of a text, and its length with the punctuation after it. */
export function leadingDate(text: string, offset: number): { dated: Dated; length: number } | null {
  const dated = dateIn(text.slice(0, 60), offset);
  const span = dated?.date.span;
  if (!dated || !span || !BEFORE_DATE.test(text.slice(0, span.from - offset))) return null;
  const end = span.to - offset;
  return { dated, length: end + (AFTER_DATE.exec(text.slice(end))?.[0].length ?? 0) };
}

export function readCaption(text: string, offset: number): Caption {
  const caption = takeApart(text, offset);
  const bold = boldLead(text);
  if (bold?.length !== text.length || /^__\w+__$/.test(text)) return caption;
  return { ...takeApart(text.slice(bold.from, bold.to), offset + bold.from), boldTitle: caption.title };
}

/** `unescape` takes away the backslashes that a title gets in such a place. */
export function ownWords(caption: Caption, unescape: (title: string) => string): OwnWords {
  const written = ({ title, span }: Pick<Caption, 'title' | 'span'>): Written<string> | null =>
    title === '' ? null : { value: unescape(title.replace(/\s*[\r\n]\s*/g, ' ')), span };
  const { dated, month, boldTitle } = caption;
  return {
    title: written(caption),
    dated,
    month: month && { date: month.date, title: written(month) },
    boldTitle,
  };
}

function takeApart(text: string, offset: number): Caption {
  let lead = leadingDate(text, offset);
  const number = lead ? 0 : (NUMBER.exec(text)?.[0].length ?? 0);
  if (number > 0) lead = leadingDate(text.slice(number), offset + number);
  const from = number + (lead?.length ?? 0);
  const dated = lead?.dated ?? dateIn(text, offset);
  const to = lead ? text.length : Math.max(from, beforeTrailingDate(text, dated?.date.span ?? null, offset));
  const title = text.slice(from, to);
  const spanOf = (start: number, end: number): Span => ({
    from: offset + from + start,
    to: offset + from + end,
  });
  const found = dated ? null : findMonth(title);
  return {
    title,
    span: spanOf(0, title.length),
    dated,
    numbered: number > 0,
    month: found
      ? {
          date: { value: found.month, span: spanOf(found.start, found.end) },
          title: title.slice(found.rest.from, found.rest.to),
          span: spanOf(found.rest.from, found.rest.to),
        }
      : undefined,
  };
}

function beforeTrailingDate(text: string, date: Span | null, offset: number): number {
  if (!date || !/^[\])]?$/.test(text.slice(date.to - offset))) return text.length;
  const before = text.slice(0, date.from - offset).trimEnd();
  return /[([—–-]$/.test(before) ? before.slice(0, -1).trimEnd().length : text.length;
}

/** The part before the bar in `what went wrong | the rule`. A bar in code or in a link does not count. */
function firstColumn(text: string): string {
  for (const { 1: bar, index } of text.matchAll(/`[^`]*`|\[\[[^[\]]*\]\]|(\s\|\s)/g)) {
    if (bar) return text.slice(0, index);
  }
  return text;
}

/** A title made from the opening words of an entry that has none. */
function titleFrom(opening: string): string {
  const { rest } = inlineFields(withoutBold(opening.slice(0, 1000)));
  const withoutMonth = (text: string): string => {
    const { from, to } = findMonth(text)?.rest ?? {};
    return text.slice(from, to) || text;
  };
  return firstSentence(withoutMonth(firstColumn(rest || opening)));
}

/**
 * An entry's title and date: its own where it has them, otherwise from its fields, its parents or its text.
 * `monthAbove` is asked only if none of these has a day or a month.
 */
export function identify(
  body: Body,
  own: OwnWords,
  inherited: Dated | null,
  monthAbove: () => string | undefined = () => undefined,
): Pick<Entry, 'title' | 'date' | 'month' | 'idWords' | 'warnings'> {
  const value = (key: 'title' | 'wentWrong' | 'fix'): string => fieldFor(body.fields, key)?.value ?? '';
  const opening =
    proseOf(body) ||
    value('wentWrong') ||
    value('fix') ||
    (body.fields.find(({ key }) => !isHistoryKey(key))?.value ?? '');
  const field = fieldFor(body.fields, 'date');
  const stated =
    own.dated ??
    (field && dateIn(field.value, field.end - field.start === 1 ? field.span.from : null)) ??
    (inherited && { ...inherited, date: { value: inherited.date.value, span: null } });
  const dated = stated ?? dateIn(opening.slice(0, 400));
  const day = dated?.date.value ?? null;
  // A day in another month makes the month in a title part of what it says, unless the story only mentions that day.
  const isOtherMonth = own.month && day !== null && !day.startsWith(own.month.date.value);
  const month = isOtherMonth && stated ? undefined : own.month;
  const date = (month && isOtherMonth ? null : dated?.date) ?? {
    value: null,
    span: month?.date.span ?? null,
  };
  const named = oneLine(value('title'));
  const title = (month ?? own).title ?? { value: named || titleFrom(opening), span: null };
  const untidied = own.boldTitle || own.title?.value || named || firstSentence(firstColumn(opening));
  const monthIn = (text = ''): string | undefined => findMonth(text.slice(0, 400))?.month;
  return {
    title,
    date,
    month:
      date.value === null
        ? (month?.date.value ?? monthIn(field?.value) ?? monthIn(withoutBold(opening)) ?? monthAbove())
        : undefined,
    idWords: untidied === title.value && day === date.value ? undefined : { date: day, title: untidied },
    warnings: dated?.warning ? [dated.warning] : [],
  };
}
