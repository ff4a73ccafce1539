/**
 * A script that shortens its message by bytes, or is killed as it writes, leaves half a character in the heartbeat.
 * One such line must not hide every job's state, so the half is read as U+FFFD and written back as it was.
 */
import { decodeFile } from '../files/decode.ts';
import { foldPath, nameOf } from '../files/paths.ts';
import { checkSize } from '../text/limits.ts';

/** The start of a UTF-8 character, where its line ends or the next line was appended. It matches one byte a letter. */
const CUT = /(?:[\xc2-\xdf]|[\xe0-\xef][\x80-\xbf]?|[\xf0-\xf4][\x80-\xbf]{0,2})(?=$|[\r\n[]|- \[)/g;
const REPLACEMENT_BYTES = '\xef\xbf\xbd';
const LINE = /[^\r\n]+/g;

const toLetters = (bytes: Uint8Array): string =>
  Array.from(bytes, (byte) => String.fromCharCode(byte)).join('');
const toBytes = (letters: string): Uint8Array<ArrayBuffer> =>
  Uint8Array.from(letters, (letter) => letter.charCodeAt(0));
const isHeartbeat = (path: string): boolean => foldPath(nameOf(path)) === 'heartbeat.md';

/** `decodeFile`, which in the heartbeat also accepts cut characters. Any other bad byte is still refused. */
export function decodeWithCuts(path: string, bytes: Uint8Array): string {
  try {
    return decodeFile(path, bytes);
  } catch (error) {
    if (!isHeartbeat(path)) throw error;
    checkSize(path, bytes.length);
    return decodeFile(path, toBytes(toLetters(bytes).replace(CUT, REPLACEMENT_BYTES)));
  }
}

export function mayHaveCuts(path: string, text: string): boolean {
  return isHeartbeat(path) && text.includes('\ufffd');
}

/** The new text as UTF-8, in which each line that had a cut character in `original` has its old bytes. */
export function encodeWithCuts(text: string, original: Uint8Array): Uint8Array<ArrayBuffer> {
  const oldLines = toLetters(original).match(LINE) ?? [];
  const asWritten = new Map(oldLines.map((line) => [line.replace(CUT, REPLACEMENT_BYTES), line]));
  const encoded = toLetters(new TextEncoder().encode(text));
  return toBytes(encoded.replace(LINE, (line) => asWritten.get(line) ?? line));
}
