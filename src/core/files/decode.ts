import { Refusal } from '../refusal.ts';
import { checkLines, checkSize } from '../text/limits.ts';
import { isNotePath } from './paths.ts';

/** Bytes 0x80 to 0x9F. Some versions of Node decode Windows-1252 as Latin-1, which has controls there. */
const WINDOWS_1252 = '€\u0081‚ƒ„…†‡ˆ‰Š‹Œ\u008dŽ\u008f\u0090‘’“”•–—˜™š›œ\u009džŸ';

const STRICT_UTF8 = new TextDecoder('utf-8', { fatal: true, ignoreBOM: true });

/**
 * Reads UTF-8, UTF-16 or Windows-1252. A byte order mark stays in the text. Every file that we read passes
 * through here, so this is where one that is past the limits is refused.
 */
export function decode(path: string, bytes: Uint8Array): string {
  checkSize(path, bytes.length);
  const utf16 = utf16Encoding(bytes);
  const text = utf16
    ? new TextDecoder(utf16, { ignoreBOM: true }).decode(bytes)
    : (validUtf8(bytes) ?? damagedUtf8(bytes) ?? windows1252(bytes));
  if (isNotePath(path)) checkLines(path, text);
  return text;
}

/** We write UTF-8, so only valid UTF-8 can be written back with every other byte the same. */
export function decodeForEdit(path: string, bytes: Uint8Array): string {
  checkSize(path, bytes.length);
  const isUtf16 = utf16Encoding(bytes) !== null;
  const text = isUtf16 ? null : validUtf8(bytes);
  if (text !== null) return text;
  const cause = isUtf16 ? 'is saved as UTF-16' : 'is not valid UTF-8 (it may be Windows-1252)';
  throw new Refusal(`${path} ${cause}, and an edit would damage it. Save it as UTF-8, then try again.`);
}

function utf16Encoding(bytes: Uint8Array): 'utf-16le' | 'utf-16be' | null {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return 'utf-16le';
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return 'utf-16be';
  // With no mark, the zero half of each ASCII character gives the byte order away.
  const start = bytes.subarray(0, 256);
  if (!start.includes(0)) return null;
  const zerosAt = (parity: number): number =>
    start.filter((byte, index) => byte === 0 && index % 2 === parity).length;
  const lead = (zerosAt(1) - zerosAt(0)) / start.length;
  if (Math.abs(lead) < 0.2) return null;
  return lead > 0 ? 'utf-16le' : 'utf-16be';
}

function validUtf8(bytes: Uint8Array): string | null {
  try {
    return STRICT_UTF8.decode(bytes);
  } catch {
    return null;
  }
}

/** One cut-off character should not garble all the others. */
function damagedUtf8(bytes: Uint8Array): string | null {
  const text = new TextDecoder('utf-8', { ignoreBOM: true }).decode(bytes);
  let soundOverBroken = 0;
  for (const character of text) {
    if (character > '\u007f') soundOverBroken += character === '\ufffd' ? -1 : 1;
  }
  return soundOverBroken >= 0 ? text : null;
}

function windows1252(bytes: Uint8Array): string {
  return new TextDecoder('windows-1252')
    .decode(bytes)
    .replace(/[\u0080-\u009f]/g, (control) => WINDOWS_1252.charAt(control.charCodeAt(0) - 0x80));
}
