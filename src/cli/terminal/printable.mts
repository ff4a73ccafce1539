/** Control characters, which a terminal would obey, and the Unicode marks that reorder or break a line. */
const UNPRINTABLE = /[\p{Cc}\u2028-\u202e\u2066-\u2069]/gu;

/** Escapes each unprintable character in the way that JSON does, as in `\u001b`. */
export function printable(line: string): string {
  return line.replace(
    UNPRINTABLE,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}
