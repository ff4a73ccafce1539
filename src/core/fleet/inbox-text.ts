/** The lines of the inbox file: messages, and the marks of who has read them. */
import { escapeInline, unescapeInline } from '../lessons/entries/escape.ts';
import { getOrCreate } from '../maps.ts';
import { scan } from '../markdown/scan.ts';
import { messageOf, Refusal } from '../refusal.ts';
import { findDate, timeIn } from '../text/dates.ts';
import { shortHash } from '../text/hash.ts';
import { plainSpelling } from '../text/sentences.ts';
import { oneOf, roleName, sameRole, type ReportProblem } from './files.ts';

export const PRIORITIES = ['low', 'med', 'high', 'critical'] as const;

export interface Message {
  /** Its place among the file's messages, from 1. */
  n: number;
  /** What a read mark calls it. Made from all that it says, so a message that is reworded is unread again. */
  id: string;
  line: number;
  /** Local, as `YYYY-MM-DD HH:MM`. */
  time: string;
  from: string;
  to: string;
  pri: (typeof PRIORITIES)[number];
  msg: string;
  need: string | null;
}

/** Identical messages in one minute share an id. So a mark says how many there were, and how many were read. */
export interface MessageName {
  id: string;
  read: number;
  of: number;
}

export interface ReadMark {
  line: number;
  time: string;
  role: string;
  names: MessageName[];
  /** It is written as `upto:N`, which covers other messages once one above it is deleted. */
  isCount: boolean;
}

const STAMP = /^(?:[-*+]\s)?\[([^\]]{8,40})\]\s*(?=(?:from|read)\s?:)/i;
/** The start of a message or a read mark whose time is missing or malformed. */
const HALF_STAMP = /^(?:[-*+]\s)?(?:\[\d|from:)/;
/** A line that was meant for a message, whatever is wrong with its time or the order of its keys. */
const MESSAGE_KEYS = /^[-*+\s[\]\d:./]{0,40}(?:from|to|pri):.{0,200}\smsg:/i;
const MESSAGE = /^from:\s?(\S+)\s+to:\s?(\S+)\s+pri:\s?(\S+)\s+msg:(.*)/is;
const MARK = /^read:\s?(\S+)\s+(?:upto:\s?(\d{1,9})\s*|messages:(.*))$/i;
const STARTS_MARK = new RegExp(`${STAMP.source}read`, 'i');
const NAME = /\b([0-9a-v]{10})(?::(\d{1,9})\/(\d{1,9}))?\b/g;
/** Ends a mark that takes the place of its role's `upto:N` marks above it. */
const REPLACES = ' replaces:upto';
/** Keeps a mark's line far below the limit on the length of a line. */
const NAMES_PER_MARK = 200;
export const DAY_LINE = /^(?:#+\s)?INBOX\s+(?:\d|YYYY|\w+\.?\s\d)/i;

interface Stamped {
  line: number;
  /** The last line that it wraps onto. */
  endLine: number;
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
    // A mark has one line, so whatever wrapped onto it would go unseen.
    if (open && wraps && !STARTS_MARK.test(open.text)) {
      open.text += `${gap}\n${line.replace(/^ {1,2}|^\t/, '')}`;
      open.endLine = index + 1;
    } else if (
      isStamped &&
      kind !== 'comment' &&
      (found.length > 0 || /\d:\d/.test(line) || STAMP.test(line))
    )
      found.push((open = { line: index + 1, endLine: index + 1, text: line }));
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

export function isFor({ from, to }: Message, role: string): boolean {
  return sameRole(to, role) || (sameRole(to, 'all') && !sameRole(from, role));
}

/** Splits a message or a mark into its time and the rest. `time` is null when it has none. */
function splitStamp(text: string): { time: string | null; rest: string } {
  const [stamp = '', when] = STAMP.exec(text) ?? [];
  const time = when === undefined ? null : `${findDate(when)?.day ?? when} ${timeIn(when)}`.trim();
  return { time, rest: text.slice(stamp.length) };
}

export function readInbox(text: string, report: ReportProblem): (Message | ReadMark)[] {
  const counted = countMessages();
  const replacedAbove = new Map<string, number>();
  const items = stampedLines(text, report).flatMap(({ line, text: record }): Message | ReadMark | [] => {
    const { time, rest } = splitStamp(record);
    const [, role, upto, names = ''] = MARK.exec(rest.split('\n', 1)[0] ?? '') ?? [];
    if (role) {
      if (names.includes(REPLACES)) replacedAbove.set(role, line);
      return {
        line,
        time: time ?? '',
        role,
        names: upto ? counted.nameFirst(Number(upto), role) : readNames(names),
        isCount: Boolean(upto),
      };
    }
    try {
      return counted.add({ line, ...readMessage(time, rest) });
    } catch (error) {
      // A malformed message keeps its number, so that repairing it moves no `upto:` mark.
      if (/^from/i.test(rest) || MESSAGE_KEYS.test(rest)) counted.skip();
      report(line, `This line is left out. ${messageOf(error)}`);
      return [];
    }
  });
  return items.filter(
    (item) => 'id' in item || !item.isCount || item.line > (replacedAbove.get(item.role) ?? 0),
  );
}

function readMessage(time: string | null, text: string): Omit<Message, 'n' | 'line'> {
  const [, from, to = '', pri = '', body = ''] = MESSAGE.exec(text) ?? [];
  if (!from || time === null) throw new Refusal('It must read: [time] from:A to:B pri:P msg: text');
  const [msg = '', ...need] = body.split(/\sneed:/i);
  const words = {
    time,
    from,
    to: roleName(to, 'to'),
    pri: oneOf(PRIORITIES, pri, 'pri'),
    msg: unescape(msg),
    need: unescape(need.join(' need:')) || null,
  };
  // Ids stand in people's files, so what they are made from must never change.
  const parts = [time, from, words.to, words.pri, words.msg, words.need ?? ''];
  return { id: shortHash(parts.map(plainSpelling).join('\n')), ...words };
}

function readNames(list: string): MessageName[] {
  return [...list.matchAll(NAME)].map(([, id = '', read = '1', of = '1']) => ({
    id,
    read: Number(read),
    of: Number(of),
  }));
}

interface MessageCount {
  add: (message: Omit<Message, 'n'>) => Message;
  skip: () => void;
  /** Names the role's messages among the first `upto` so far, but for those that an earlier call named. */
  nameFirst: (upto: number, role: string) => MessageName[];
}

/** Numbers the messages as they are read, to turn a mark that counts them, `upto:N`, into one that names them. */
function countMessages(): MessageCount {
  const places: ({ message: Message; copy: number } | null)[] = [];
  const copies = new Map<string, number>();
  const marked = new Map<string, { upto: number }>();
  return {
    add(unnumbered) {
      const message = { n: places.length + 1, ...unnumbered };
      const copy = (copies.get(message.id) ?? 0) + 1;
      copies.set(message.id, copy);
      places.push({ message, copy });
      return message;
    },
    skip: () => void places.push(null),
    nameFirst(upto, role) {
      const earlier = getOrCreate(marked, role, () => ({ upto: 0 }));
      const names = new Map<string, MessageName>();
      for (const place of places.slice(earlier.upto, upto)) {
        if (!place || !isFor(place.message, role)) continue;
        const { id } = place.message;
        names.set(id, { id, read: place.copy, of: copies.get(id) ?? 1 });
      }
      // The number can be too high once someone has deleted old messages.
      earlier.upto = Math.max(earlier.upto, Math.min(upto, places.length));
      return [...names.values()];
    },
  };
}

/** The marks that name these messages, each without its time. */
export function markTexts(role: string, names: readonly MessageName[]): string[] {
  const written = names.map(({ id, read, of }) => (of === 1 ? id : `${id}:${read}/${of}`));
  return Array.from({ length: Math.ceil(written.length / NAMES_PER_MARK) }, (_, index) => {
    const start = index * NAMES_PER_MARK;
    return `read:${role} messages:${written.slice(start, start + NAMES_PER_MARK).join(',')}`;
  });
}

/** The marks, without their time, that name what the text's `upto:N` marks cover now, and take their place. */
export function replacingMarks(text: string): string[] {
  if (!/upto:/i.test(text)) return [];
  const counts = readInbox(text, () => undefined).flatMap((item) =>
    'names' in item && item.isCount ? item : [],
  );
  return [...new Set(counts.map(({ role }) => role))].flatMap((role) => {
    const names = counts.flatMap((mark) => (mark.role === role ? mark.names : []));
    const [first = `read:${role} messages:`, ...more] = markTexts(role, names);
    return [first + REPLACES, ...more];
  });
}

/**
 * The text with each `upto:N` mark from this line index on rewritten to name its messages. Merging two inboxes
 * moves messages, and the count would then cover others.
 */
export function nameReleasedMarks(text: string, fromIndex: number): string {
  const { lines, eol } = scan(text);
  const pieces: string[] = [];
  let copied = 0;
  for (const mark of readInbox(text, () => undefined)) {
    const line = lines[mark.line - 1];
    if (!('names' in mark) || !line || mark.line <= fromIndex || !mark.isCount) continue;
    const stamp = STAMP.exec(line.text)?.[0] ?? '';
    const marks = mark.names.length > 0 ? markTexts(mark.role, mark.names) : [`read:${mark.role} messages:`];
    pieces.push(text.slice(copied, line.start), marks.map((each) => stamp + each).join(eol));
    copied = line.start + line.text.length;
  }
  return pieces.join('') + text.slice(copied);
}

/** `after` is `before` with a word corrected in some messages. Whoever had read one of those still has. */
export function keepMarks(before: string, after: string): string {
  const [old = [], now = []] = [before, after].map((text) =>
    readInbox(text, () => undefined).filter((item) => 'id' in item),
  );
  const ids = new Map(old.map(({ id }, index) => [id, now[index]?.id]));
  return after.replace(/\sread:\s?\S+\s+messages:.*/gi, (mark) =>
    mark.replace(NAME, (name, id: string) => name.replace(id, ids.get(id) ?? id)),
  );
}

/** Where each message or mark stands, as line indexes with `end` excluded. A malformed time is empty. */
export function inboxRecords(text: string): { start: number; end: number; time: string }[] {
  return stampedLines(text, () => undefined).map(({ line, endLine, text: record }) => ({
    start: line - 1,
    end: endLine,
    time: splitStamp(record).time ?? '',
  }));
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
