/** Recognises the markers that start a line of Markdown: headings, bullets, fences and rules. */
const TAB = 9;
const SPACE = 32;
const NO_BREAK_SPACE = 160;
const HASH = 35;
const BACKTICK = 96;
const TILDE = 126;

/** A place in one line. One cursor serves a whole file, so that scanning a line allocates nothing. */
export interface Cursor {
  text: string;
  /** The next character that is not indentation. */
  at: number;
  /** The column of `at`, with tab stops every four. */
  column: number;
  /** The column at which the innermost container's content starts. It may fall inside a tab. */
  margin: number;
}

/** The character's code, or -1 past the end. Reading out of range would deoptimise the caller. */
function codeAt(text: string, at: number): number {
  return at < text.length ? text.charCodeAt(at) : -1;
}

function isGap(code: number): boolean {
  return code === SPACE || code === TAB || code === NO_BREAK_SPACE;
}

/** Moves past a marker of the given length and the white space after it. */
export function advance(cursor: Cursor, length: number): void {
  cursor.at += length;
  cursor.column += length;
  for (; ; cursor.at++) {
    const code = codeAt(cursor.text, cursor.at);
    if (code === TAB) cursor.column += 4 - (cursor.column % 4);
    else if (code === SPACE || code === NO_BREAK_SPACE) cursor.column++;
    else return;
  }
}

/** How often the character at `at` repeats. */
export function runLength(text: string, at: number): number {
  const code = codeAt(text, at);
  let end = at;
  while (end < text.length && text.charCodeAt(end) === code) end++;
  return end - at;
}

export function isBlankFrom(text: string, from: number): boolean {
  let at = from;
  while (isGap(codeAt(text, at))) at++;
  return at >= text.length;
}

function endsMarker(text: string, at: number): boolean {
  return at === text.length || isGap(text.charCodeAt(at));
}

/** The number of `#` that open a heading here, or 0. */
export function headingMarker({ text, at }: Cursor): number {
  const length = codeAt(text, at) === HASH ? runLength(text, at) : 0;
  return length <= 6 && endsMarker(text, at + length) ? length : 0;
}

/** The length of the bullet, or of the number and its `.` or `)`, that opens a list item here, or 0. */
export function itemMarker({ text, at }: Cursor): number {
  let end = at;
  while (codeAt(text, end) >= 48 && codeAt(text, end) <= 57) end++;
  const mark = text[end];
  const fits = end === at ? mark === '-' || mark === '*' || mark === '+' : mark === '.' || mark === ')';
  return fits && end - at <= 9 && endsMarker(text, end + 1) ? end + 1 - at : 0;
}

/** The number of backticks or tildes that open fenced code here, or 0. */
export function fenceMarker({ text, at }: Cursor): number {
  const code = codeAt(text, at);
  if (code !== BACKTICK && code !== TILDE) return 0;
  const length = runLength(text, at);
  return length >= 3 && (code === TILDE || !text.includes('`', at + length)) ? length : 0;
}

export function isRule({ text, at }: Cursor): boolean {
  const mark = text[at];
  if (mark !== '-' && mark !== '*' && mark !== '_') return false;
  let count = 0;
  for (let index = at; index < text.length; index++) {
    if (text[index] === mark) count++;
    else if (!isGap(text.charCodeAt(index))) return false;
  }
  return count >= 3;
}

/** The level that this line would give to a heading above it, or 0. */
export function underlineLevel({ text, at }: Cursor): number {
  const mark = text[at];
  if ((mark !== '=' && mark !== '-') || !isBlankFrom(text, at + runLength(text, at))) return 0;
  return mark === '=' ? 1 : 2;
}
