/** The offsets of the YAML between the two `---` lines. */
type FrontmatterBlock = { start: number; end: number } | 'absent' | 'unclosed';

const OPENING = /^\uFEFF?---[ \t\u00a0]*(?:\r\n|\n|\r)/;
const CLOSING = /[\r\n]---[ \t\u00a0]*(?:[\r\n]|$)/g;

export function frontmatterBlock(text: string): FrontmatterBlock {
  const start = OPENING.exec(text)?.[0].length;
  if (start === undefined) return 'absent';
  CLOSING.lastIndex = start - 1;
  const closing = CLOSING.exec(text);
  return closing ? { start, end: closing.index + 1 } : 'unclosed';
}
