/** Reads messages and read marks from the inbox's text, and escapes a message for it. */
import { escapeInline, unescapeInline } from '../lessons/entries/escape.ts';
import { scan } from '../markdown/scan.ts';
import { messageOf, Refusal } from '../refusal.ts';
import { findDate, timeIn } from '../text/dates.ts';
import { oneOf, roleName, type ReportProblem } from './files.ts';

export const PRIORITIES = ['low', 'med', 'high', 'critical'] as const;

export interface Message {
  /** Its place among the file's messages, from 1, which is what a `read:` line counts. */
  n: number;
  line: number;
  /** Local, as `YYYY-MM-DD HH:MM`. */
  time: string;
  from: string;
  to: string;
  pri: (typeof PRIORITIES)[number];
  msg: string;
  need: string | null;
}

export function isUrgent(pri: Message['pri']): boolean {
  return pri === 'high' || pri === 'critical';
}

export interface ReadMark {
  role: string;
  upto: number;
}

const STAMP = /^(?:[-*+]\s)?\[([^\]]{8,40})\]\s*(?=(?:from|read)\s?:)/i;
/** The start of a message or a read mark whose time is missing or malformed. */
const HALF_STAMP = /^(?:[-*+]\s)?(?:\[\d|from:)/;
/** A line that was meant for a message, whatever is wrong with its time or the order of its keys. */
const MESSAGE_KEYS = /^[-*+\s[\]\d:./]{0,40}(?:from|to|pri):.{0,200}\smsg:/i;
const MESSAGE = /^from:\s?(\S+)\s+to:\s?(\S+)\s+pri:\s?(\S+)\s+msg:(.*)/is;
const MARK = /^read:\s?(\S+)\s+upto:\s?(\d{1,9})\s*$/i;
export const DAY_LINE = /^(?:#+\s)?INBOX\s+(?:\d|YYYY|\w+\.?\s\d)/i;

interface Stamped {
  line: number;
  text: string;
}

/** Each line that starts with a time or is meant for a message, joined with those that it wraps onto. */
function stampedLines(text: string, report: ReportProblem): Stamped[] {
  const found: Stamped[] = [];
  let open: Stamped | undefined;
  let gap = '';
  for (const [index, { text: line, kind }] of scan(text).lines.entries()) {
    if (line.trim() === '') {
      gap += `\n${line.slice(2)}`;
      continue;
    }
    const [isStamped, isDay] = [STAMP.test(line) || MESSAGE_KEYS.test(line), DAY_LINE.test(line)];
    const wraps = /^\s/.test(line) || (gap === '' && !isStamped && !isDay && !HALF_STAMP.test(line));
    if (open && wraps) open.text += `${gap}\n${line.replace(/^ {1,2}|^\t/, '')}`;
    else if (isStamped && kind !== 'comment' && (found.length > 0 || /\d:\d/.test(line) || STAMP.test(line)))
      found.push((open = { line: index + 1, text: line }));
    else {
      open = undefined;
      const isPreamble = found.length === 0 && !HALF_STAMP.test(line);
      if (!isPreamble && !isDay && (kind === 'text' || kind === 'item'))
        report(index + 1, 'This line is neither a message nor a read mark.');
    }
    gap = '';
  }
  return found;
}

export function readInbox(text: string, report: ReportProblem): (Message | ReadMark)[] {
  let count = 0;
  return stampedLines(text, report).flatMap(({ line, text: record }): Message | ReadMark | [] => {
    const [stamp = '', when = ''] = STAMP.exec(record) ?? [];
    const rest = record.slice(stamp.length);
    const [, role, upto] = MARK.exec(rest.split('\n', 1)[0] ?? '') ?? [];
    // A mark covers only the messages above it. Its number can be too high once someone has deleted old ones.
    if (role) return { role, upto: Math.min(Number(upto), count) };
    // A malformed message keeps its number, so that repairing it moves no read mark.
    const n = /^from/i.test(rest) || MESSAGE_KEYS.test(rest) ? ++count : 0;
    try {
      const [, from, to = '', pri = '', body = ''] = MESSAGE.exec(rest) ?? [];
      if (!from || !stamp) throw new Refusal('It must read: [time] from:A to:B pri:P msg: text');
      const [msg = '', ...need] = body.split(/\sneed:/i);
      const time = `${findDate(when)?.day ?? when} ${timeIn(when)}`.trim();
      return {
        n,
        line,
        time,
        from,
        to: roleName(to, 'to'),
        pri: oneOf(PRIORITIES, pri, 'pri'),
        msg: unescape(msg),
        need: unescape(need.join(' need:')) || null,
      };
    } catch (error) {
      report(line, `This line is left out. ${messageOf(error)}`);
      return [];
    }
  });
}

/** Indents the later lines, so that none reads as a new message, and escapes `need:`, which would end the text. */
export function escapeMessage(text: string): string {
  return text
    .replace(/(need\\*):/gi, '$1\\:')
    .split('\n')
    .map(escapeInline)
    .join('\n  ');
}

function unescape(text: string): string {
  return text
    .trim()
    .split('\n')
    .map(unescapeInline)
    .join('\n')
    .replace(/(need\\*)\\:/gi, '$1:');
}
