/** A month with no day, such as "2026-03". It is a date only where it stands apart from the words around it. */
import { MONTH, spell, YEAR } from './dates.ts';

export interface FoundMonth {
  /** `YYYY-MM`. */
  month: string;
  start: number;
  end: number;
  /** The offsets of the text without the month, if that opens or closes it. Otherwise of the whole text. */
  rest: { from: number; to: number };
}

const SPELLING = new RegExp(
  String.raw`${YEAR}[-/](\d\d)|${YEAR}\s?[年년]\s?(\d\d?)\s?[月월]|\b${MONTH},?\s${YEAR}`,
  'gi',
);
const OPENS = /^\s?(?:[:：|·—–]|--?(?=\s)|$)\s*/;
const NAMES_VERSION = /\b(?:v|version|release|build|api|model|spec|draft|edition)\b/;
const VERSION_BEFORE = new RegExp(String.raw`${NAMES_VERSION.source}\W*$`, 'i');
const VERSION_AFTER = new RegExp(String.raw`^\s${NAMES_VERSION.source}`, 'i');

/** The first month that opens the text, closes it after a dash, or stands in brackets. */
export function findMonth(text: string): FoundMonth | null {
  if (!/\d{4}/.test(text)) return null;
  for (const match of text.matchAll(SPELLING)) {
    const { 0: written, index: start } = match;
    const parts = match.slice(1).filter(Boolean);
    const month = spell(match[5] ? 'my' : 'ym', parts).slice(0, 7);
    const end = start + written.length;
    const [before, after] = [text.slice(0, start), text.slice(end)];
    const isYearRange = /\d$/.test(written) && !match[5] && (Number(parts[0]) + 1) % 100 === Number(parts[1]);
    if (!/-(?:0[1-9]|1[0-2])$/.test(month) || isYearRange) continue;
    if (match[1] && (VERSION_BEFORE.test(before) || VERSION_AFTER.test(after))) continue;
    const rest = restAround(text, before, after, !match[5]);
    if (rest) return { month, start, end, rest };
  }
  return null;
}

function restAround(
  text: string,
  before: string,
  after: string,
  isNumeric: boolean,
): FoundMonth['rest'] | null {
  const isEnclosed = /(?:^|[^\]\w[`])[[(（]$/.test(before) && /^(?:[)）]|\](?![([]))/.test(after);
  const [left, right] = isEnclosed ? [before.slice(0, -1), after.slice(1)] : [before, after];
  if (left === '') {
    // "March 2026 Invoices" names its subject, and "2026-03 Invoices" dates it.
    const space = isEnclosed ? /^\s*/ : isNumeric ? /^\s(?!\p{Ll})/u : null;
    const gap = OPENS.exec(right) ?? space?.exec(right);
    return gap ? { from: text.length - right.length + gap[0].length, to: text.length } : null;
  }
  if (/^[.。]?$/.test(right) && (isEnclosed || /\s[—–-]\s$/.test(left)))
    return { from: 0, to: left.trimEnd().replace(/\s[—–-]$/, '').length };
  return isEnclosed ||
    (/\s[(（]$/.test(left) && /^[,，]/.test(right)) ||
    (left === '(' && right.startsWith(','))
    ? { from: 0, to: text.length }
    : null;
}
