import { findDate } from '../../text/dates.ts';
import { readFindingText } from '../finding.ts';
import { LINT_TAG, type EventLine } from './event.ts';

const BULLET = /^(?:[-*+]|\d{1,9}[.)])\s+/;
const TAG = /^(?:\*\*)?\[\s?(\p{L}[^[\]]{1,39})\](?!\()(?:\*\*)?:?\s*/u;
const REST = /^(?:…|\.{3})?\s?(?:and\s)?\+?(\d{1,9})\smore\b/i;
const COMPLETE = /(?:^|\s)completed?(?::\s*|\s+|\.?$)/i;

export const NO_FORMAT = 'This line is not an event. Write it as "- [TAG] what happened".';
const CUT_OFF = 'This line seems to be cut off. Complete it or remove it.';

interface BlockHeading {
  day: string | null;
  type: string;
  problem: string | null;
}

/** `[2026-03-14] Structural Lint`. Null for a heading that does not start with a date. */
export function readBlockHeading(content: string): BlockHeading | null {
  const date = findDate(content);
  if (!date || /[\p{L}\d]/u.test(content.slice(0, date.start))) return null;
  const type = content.slice(date.end).replace(/^[\s\])*:|–—-]+/, '');
  return { day: date.day, type: type.replace(/\s+/g, ' ') || 'Event', problem: date.warning };
}

/** `- Structural Lint complete: 2026-03-14`. Without its date, or with a tag, it must name the block's type. */
export function isClosingLine(line: string, type: string): boolean {
  if (!COMPLETE.test(line)) return false;
  const item = line.replace(BULLET, '');
  const text = item.replace(TAG, '');
  const word = COMPLETE.exec(text);
  if (!word) return false;
  const namesType = text.slice(0, word.index).trim().replace(/\s/g, ' ').toLowerCase() === type.toLowerCase();
  const rest = text.slice(word.index + word[0].length);
  return rest === '' ? namesType : (namesType || text === item) && Boolean(findDate(rest)?.day);
}

/** `- [TAG] what happened`, trimmed. Null for any other line. */
export function readEvent(line: string): Omit<EventLine, 'line' | 'category'> | null {
  const bullet = BULLET.exec(line)?.[0];
  const [marker, name] = (bullet && TAG.exec(line.slice(bullet.length))) || [];
  if (!bullet || !marker || !name) return null;
  const tag = name.trim().toUpperCase();
  const text = line.slice(bullet.length + marker.length);
  const opened = text.indexOf('[[');
  if (text === '' || (opened >= 0 && !text.includes(']]', opened) && !/\.md$/i.test(text))) {
    return { text: line, tag, finding: null, count: 0, problem: CUT_OFF };
  }
  if (tag !== LINT_TAG) return { text, tag, finding: null, count: 0, problem: null };
  const finding = readFindingText(text);
  return { text, tag, finding, count: finding ? 1 : Number(REST.exec(text)?.[1] ?? 0), problem: null };
}
