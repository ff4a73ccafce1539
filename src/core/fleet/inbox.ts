/** Messages between agents and to the owner. Every change is an appended line. */
import { cleanText } from '../lessons/input.ts';
import { scan } from '../markdown/scan.ts';
import { replaceLines } from '../markdown/splice.ts';
import { Refusal } from '../refusal.ts';
import { findDate, localDay } from '../text/dates.ts';
import type { VaultAccess } from '../vault/access.ts';
import { applyEdits } from '../vault/edits.ts';
import { fleetPath, loadFleetFile, oneOf, roleName, sameRole, type FleetFile } from './files.ts';
import {
  DAY_LINE,
  escapeMessage,
  PRIORITIES,
  readInbox,
  type Message,
  type ReadMark,
} from './inbox-lines.ts';

export const OWNER = 'owner';
const FILE = 'inbox.md';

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
