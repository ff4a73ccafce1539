/**
 * A file that is changed in place can be left half changed by a crash. So the CLI first keeps a copy of the old
 * and the new bytes, from which the plugin and the CLI can both make the file whole again.
 */
import { withoutMd } from '../files/paths.ts';
import { shortHash } from '../text/hash.ts';

/** One is enough, because writers take turns, and each begins by mending what the last one left. */
export const RECOVERY_COPY = '.mistake-ledger/unfinished-write';

/** The write lays `after` over `before`. Padding makes the shorter of the two as long as the other. */
export interface UnfinishedWrite {
  file: string;
  before: Uint8Array;
  after: Uint8Array;
  padding: Uint8Array;
}

const HEADER = /^(\d+) (\d+) (\d+) (.+)$/s;
const NEWLINE = 0x0a;

function joinBytes(...parts: Uint8Array[]): Uint8Array {
  const joined = new Uint8Array(parts.reduce((sum, { length }) => sum + length, 0));
  let at = 0;
  for (const part of parts) {
    joined.set(part, at);
    at += part.length;
  }
  return joined;
}

export function startsWith(bytes: Uint8Array, start: Uint8Array): boolean {
  return start.length <= bytes.length && start.every((byte, at) => byte === bytes[at]);
}

/** A line with the three lengths and the file's path, then the bytes as they are, so that a person can read them. */
export function recoveryCopy({ file, before, after, padding }: UnfinishedWrite): Uint8Array {
  const header = `${before.length} ${after.length} ${padding.length} ${file}\n`;
  return joinBytes(new TextEncoder().encode(header), before, after, padding);
}

/** Null for bytes that are not such a copy. */
export function readRecoveryCopy(bytes: Uint8Array): UnfinishedWrite | null {
  let at = bytes.indexOf(NEWLINE) + 1;
  const [, before, after, padding, file] =
    HEADER.exec(new TextDecoder().decode(bytes.subarray(0, at - 1))) ?? [];
  if (!file || file.split(/[/\\]/).some((part) => part === '' || part === '..')) return null;
  const take = (length: string | undefined): Uint8Array => bytes.subarray(at, (at += Number(length)));
  const write = { file, before: take(before), after: take(after), padding: take(padding) };
  return at === bytes.length ? write : null;
}

/**
 * What the file should hold: the finished write, or else the old bytes, and whatever scripts have appended since.
 * Null when it was edited in some other way, so that we cannot tell whether it is whole.
 */
export function wholeBytes(
  { before, after, padding }: UnfinishedWrite,
  current: Uint8Array,
): Uint8Array | null {
  const grows = after.length >= before.length;
  if (grows && startsWith(current, after)) return current;
  const [from, to] = grows ? [joinBytes(before, padding), after] : [before, joinBytes(after, padding)];
  // A power cut can leave zeros where the disk had not been written yet.
  const isHalfWritten = current
    .subarray(0, to.length)
    .every((byte, at) => [from[at], to[at], 0].includes(byte));
  if (isHalfWritten && current.length >= before.length) return joinBytes(before, current.subarray(to.length));
  return startsWith(current, before) || startsWith(current, after) ? current : null;
}

/** Where the old text is put for a person to compare, when the file itself cannot be mended. */
export function recoveredPath({ file, before }: UnfinishedWrite): string {
  return `${withoutMd(file)} (before an interrupted write ${shortHash(new TextDecoder().decode(before))}).md`;
}
