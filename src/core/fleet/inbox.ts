/** Messages between agents and to the owner, and the marks of who has read them. Every change is an appended line. */
import { escapeInline, unescapeInline } from '../lessons/entries/escape.ts';
import { cleanText } from '../lessons/input.ts';
import { scan } from '../markdown/scan.ts';
import { replaceLines } from '../markdown/splice.ts';
import { messageOf, Refusal } from '../refusal.ts';
import { findDate, localDay, timeIn } from '../text/dates.ts';
import type { VaultAccess } from '../vault/access.ts';
import { applyEdits } from '../vault/edits.ts';
import {
  fleetPath,
  loadFleetFile,
  oneOf,
  roleName,
  sameRole,
  type FleetFile,
  type ReportProblem,
} from './files.ts';

const FILE = 'inbox.md';
export const OWNER = 'owner';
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

interface ReadMark {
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
const DAY_LINE = /^(?:#+\s)?INBOX\s+(?:\d|YYYY|\w+\.?\s\d)/i;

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

export interface Inbox extends Omit<FleetFile<never>, 'items'> {
  messages: Message[];
  marks: ReadMark[];
}

type Contents = Pick<Inbox, 'messages' | 'marks'>;

function split(items: readonly (Message | ReadMark)[]): Contents {
  return { messages: items.filter((item) => 'n' in item), marks: items.filter((item) => 'upto' in item) };
}

export async function loadInbox(vault: VaultAccess): Promise<Inbox> {
  const { items, ...loaded } = await loadFleetFile(vault, FILE, readInbox);
  return { ...loaded, ...split(items) };
}

export function readUpTo({ marks }: Pick<Inbox, 'marks'>, role: string): number {
  return marks.reduce((most, mark) => (sameRole(mark.role, role) ? Math.max(most, mark.upto) : most), 0);
}

/** A role's messages: unread first, then by priority, then the oldest unread or the newest read. */
export function messagesFor(inbox: Inbox, role: string): (Message & { unread: boolean })[] {
  const upto = readUpTo(inbox, role);
  const rank = ({ n, pri }: Message): number => (n > upto ? PRIORITIES.indexOf(pri) + 1 : 0);
  return inbox.messages
    .filter(({ from, to }) => sameRole(to, role) || (sameRole(to, 'all') && !sameRole(from, role)))
    .map((message) => ({ ...message, unread: message.n > upto }))
    .sort((a, b) => rank(b) - rank(a) || (a.unread ? a.n - b.n : b.n - a.n));
}

/**
 * Appends a line with the time. `entry` gets the inbox as it is under the lock, and gives the line's text, or
 * null for none.
 */
async function append(vault: VaultAccess, entry: (inbox: Contents) => string | null): Promise<Contents> {
  const path = await fleetPath(vault, FILE);
  const day = localDay(vault.now());
  const read = (text: string): Contents => split(readInbox(text, () => undefined));
  let after = '';
  const change = (before: string | null): string | null => {
    const outline = scan((after = before ?? ''));
    const text = entry(read(after));
    if (text === null) return null;
    if (outline.unclosed?.kind === 'comment')
      throw new Refusal(
        `${path}:${outline.unclosed.index + 1} opens a comment that is never closed. Close it.`,
      );
    const { length } = outline.lines;
    const lastDay = outline.lines.filter((line) => DAY_LINE.test(line.text)).at(-1)?.text ?? '';
    const head = findDate(lastDay)?.day === day ? [] : [...(length > 0 ? [''] : []), `INBOX ${day}`];
    return (after = replaceLines(outline, length, length, [
      ...head,
      ...`[${day} ${vault.now().toTimeString().slice(0, 5)}] ${text}`.split('\n'),
    ]));
  };
  await applyEdits(vault, [{ path, change }]);
  return read(after);
}

export async function sendMessage(
  vault: VaultAccess,
  typed: Record<'from' | 'to' | 'pri' | 'msg', string> & { need?: string },
): Promise<Message> {
  const [msg, need] = [
    cleanText(typed.msg, 'The message', 'msg'),
    cleanText(typed.need ?? '', 'The need', 'need'),
  ];
  const head = `from:${roleName(typed.from, 'from')} to:${roleName(typed.to, 'to')} pri:${oneOf(PRIORITIES, typed.pri, 'pri')}`;
  if (msg === '') throw new Refusal('The message is empty.', 'msg');
  const sent = (
    await append(vault, () => `${head} msg: ${escapeMessage(msg)}${need && ` need: ${escapeMessage(need)}`}`)
  ).messages.at(-1);
  if (!sent) throw new Error('The message was not appended.');
  return sent;
}

/** Marks the file's first `upto` messages, by default all, as read by a role. Returns how far it has now read. */
export async function markRead(vault: VaultAccess, typed: string, upto?: number): Promise<number> {
  const role = roleName(typed, 'for');
  const inbox = await append(vault, (before) => {
    const count = before.messages.at(-1)?.n ?? 0;
    if (upto !== undefined && upto > count)
      throw new Refusal(`The inbox has only ${count} messages, so ${upto} cannot have been read.`);
    return (upto ?? count) > readUpTo(before, role) ? `read:${role} upto:${upto ?? count}` : null;
  });
  return readUpTo(inbox, role);
}
