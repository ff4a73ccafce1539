import { Refusal } from '../refusal.ts';
import { checkLines, checkSize } from '../text/limits.ts';
import { isNotePath } from './paths.ts';

/** Despite its name, `ignoreBOM` keeps a byte order mark in the text, so that an edit writes it back. */
const UTF8 = new TextDecoder('utf-8', { fatal: true, ignoreBOM: true });

/**
 * UTF-16 without a byte order mark can be valid UTF-8, with a NUL beside each ASCII character. A single NUL is
 * allowed, and so is the run of them that a power cut leaves in a log.
 */
export const ALTERNATING_NULS = /\0[^\0]\0/;

/** Follows the name of a file that is refused. */
export const NOT_UTF8 = 'is not valid UTF-8. To use it, save it as UTF-8.';

/** The one place where bytes become text. `source` is the file or stream that a refusal names. */
export function decode(source: string, bytes: Uint8Array): string {
  try {
    const text = UTF8.decode(bytes);
    if (!text.includes('\0') || !ALTERNATING_NULS.test(text)) return text;
  } catch {
    // Refused below.
  }
  throw new Refusal(`${source} ${NOT_UTF8}`);
}

/** The text of a file in the vault, which must also be within the limits. */
export function decodeFile(path: string, bytes: Uint8Array): string {
  checkSize(path, bytes.length);
  const text = decode(path, bytes);
  if (isNotePath(path)) checkLines(path, text);
  return text;
}
