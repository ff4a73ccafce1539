import { findDate } from '../../text/dates.ts';
import { firstSentence, oneLine } from '../../text/sentences.ts';
import { isHistoryKey } from '../fields.ts';
import { fieldFor, proseOf, type Entry, type Span, type Written } from './entry.ts';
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
  let lead = leadingDate(text, offset);
  const number = lead ? 0 : (NUMBER.exec(text)?.[0].length ?? 0);
  if (number > 0) lead = leadingDate(text.slice(number), offset + number);
  const from = number + (lead?.length ?? 0);
  const dated = lead?.dated ?? dateIn(text, offset);
  const to = lead ? text.length : Math.max(from, beforeTrailingDate(text, dated?.date.span ?? null, offset));
  return {
    title: text.slice(from, to),
    span: { from: offset + from, to: offset + to },
    dated,
    numbered: number > 0,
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

/** An entry's title and date: its own where it has them, otherwise from its fields, its parents or its text. */
export function identify(
  body: Body,
  own: { title: Written<string> | null; dated: Dated | null },
  inherited: Dated | null,
): Pick<Entry, 'title' | 'date' | 'warnings'> {
  const value = (key: 'title' | 'wentWrong' | 'fix'): string => fieldFor(body.fields, key)?.value ?? '';
  const opening =
    proseOf(body) ||
    value('wentWrong') ||
    value('fix') ||
    (body.fields.find(({ key }) => !isHistoryKey(key))?.value ?? '');
  const title = own.title ?? {
    value: oneLine(value('title')) || firstSentence(firstColumn(opening)),
    span: null,
  };
  const field = fieldFor(body.fields, 'date');
  const dated =
    own.dated ??
    (field && dateIn(field.value, field.end - field.start === 1 ? field.span.from : null)) ??
    (inherited && { ...inherited, date: { value: inherited.date.value, span: null } }) ??
    dateIn(opening.slice(0, 400));
  return {
    title,
    date: dated?.date ?? { value: null, span: null },
    warnings: dated?.warning ? [dated.warning] : [],
  };
}
