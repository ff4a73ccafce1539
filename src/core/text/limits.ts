import { Refusal } from '../refusal.ts';

const MEGABYTE = 1024 * 1024;

/** Each is far above real use: a ledger of 10,000 lessons is about 6 MB. */
export const LIMITS = {
  fileBytes: 16 * MEGABYTE,
  lineLength: 200_000,
  /** Characters of YAML that needs the full parser, whose search for repeated keys is quadratic. */
  frontmatter: 100_000,
  /** Lists and quotes within each other, and folders within each other. */
  nesting: 100,
  /** In one lesson file. An entry costs far more to read than its few bytes suggest. */
  entries: 50_000,
  lessonFileLines: 500_000,
};

export function checkSize(path: string, bytes: number): void {
  if (bytes <= LIMITS.fileBytes) return;
  throw new Refusal(
    `${path} is over the size limit of ${LIMITS.fileBytes / MEGABYTE} MB. Split it, or add it to the ignored paths.`,
  );
}

/** Refuses a lesson file that has too many lines, before any of it is parsed. */
export function checkLineCount(path: string, text: string): void {
  if (text.length <= LIMITS.lessonFileLines) return;
  const lineEnd = /\r\n?|\n/g;
  for (let count = 0; lineEnd.test(text); count++) {
    if (count === LIMITS.lessonFileLines) {
      throw overLimit(path, `${LIMITS.entries} entries or ${LIMITS.lessonFileLines} lines`);
    }
  }
}

export function checkEntryCount(path: string, count: number): void {
  if (count > LIMITS.entries) throw overLimit(path, `${LIMITS.entries} entries`);
}

function overLimit(path: string, limit: string): Refusal {
  return new Refusal(
    `${path} is over the limit of ${limit} in a lesson file. Split it, or add it to the ignored paths.`,
  );
}

/** Refuses a text that is too large, has too long a line, or nests too deeply. */
export function checkLimits(path: string, text: string): void {
  // A UTF-16 unit takes at most three bytes, so most texts need no encoding to be measured.
  if (text.length * 3 > LIMITS.fileBytes) checkSize(path, new TextEncoder().encode(text).length);
  checkLines(path, text);
}

/** A line that starts with a long run of indentation and markers. A text with none cannot nest too deeply. */
const MANY_MARKERS = new RegExp(`^[-*+>\\d.) \\t]{${LIMITS.nesting}}`, 'm');

/** A quick test that visits few lines: it jumps ahead by the longest allowed line, then looks back for a line feed. */
function mayHaveLongLine(text: string): boolean {
  for (let start = 0; start + LIMITS.lineLength < text.length;) {
    const next = text.lastIndexOf('\n', start + LIMITS.lineLength) + 1;
    if (next <= start) return true;
    start = next;
  }
  return false;
}

/** Refuses a text that has too long a line, or nests too deeply. */
export function checkLines(path: string, text: string): void {
  if (!mayHaveLongLine(text) && !MANY_MARKERS.test(text)) return;
  const openColumns: number[] = [];
  text.split(/\r\n?|\n/).forEach((line, index) => {
    if (line.length > LIMITS.lineLength) {
      throw new Refusal(
        `${path}:${index + 1} is over the limit of ${LIMITS.lineLength} characters in a line. Break the line, or add the file to the ignored paths.`,
      );
    }
    trackNesting(line, openColumns);
    if (openColumns.length > LIMITS.nesting) {
      throw new Refusal(
        `${path}:${index + 1} is over the limit of ${LIMITS.nesting} levels of nested lists and quotes. Flatten it, or add the file to the ignored paths.`,
      );
    }
  });
}

const MARKER = /[ \t]*(>|(?:[-*+]|\d{1,9}[.)])[ \t])/y;

/** Updates the columns at which lists and quotes are open, for the markers that lead this line. */
function trackNesting(line: string, openColumns: number[]): void {
  MARKER.lastIndex = 0;
  for (let match = MARKER.exec(line); match !== null; match = MARKER.exec(line)) {
    const column = MARKER.lastIndex - (match[1] ?? '').length;
    while ((openColumns.at(-1) ?? -1) >= column) openColumns.pop();
    openColumns.push(column);
  }
}
