import type { Outline } from '../../markdown/outline.ts';
import { lineAt, type LineRange } from '../../markdown/sections.ts';
import type { Passage } from './entry.ts';
import { escapeText, unescapeText } from './escape.ts';

/** Reads the text that starts at a column of the range's first line. */
export function readPassage(outline: Outline, range: LineRange, column: number, indent: number): Passage {
  const first = lineAt(outline, range.start);
  const last = lineAt(outline, range.end - 1);
  let raw = first.text.slice(column);
  const inline = column > first.contentAt;
  const startsInline = inline && raw.trim() !== '';
  for (let index = range.start + 1; index < range.end; index++) {
    raw += `\n${dedent(lineAt(outline, index).text, indent)}`;
  }
  return {
    start: range.start,
    end: range.end,
    value: unescapeText(raw.trim(), startsInline),
    span: { from: first.start + column, to: last.start + last.text.length },
    indent,
    inline,
  };
}

function dedent(text: string, indent: number): string {
  if (indent > 0 && text.startsWith('\t')) return text.slice(1);
  let at = 0;
  while (at < indent && (text[at] === ' ' || text[at] === '\u00a0')) at++;
  return text.slice(at);
}

/**
 * The lines that `readPassage` reads back as `value`. The first has no indent, and is empty where a list or a
 * fence has to start on a line of its own.
 */
export function passageLines(
  value: string,
  { indent, inline }: Pick<Passage, 'indent' | 'inline'>,
  keepFences = true,
): string[] {
  const ownLine = inline && keepFences && /^(?:```|~~~|[-*+>] |1[.)] )/.test(value) && value.includes('\n');
  const lines = escapeText(value, { inline: inline && !ownLine, keepFences });
  if (ownLine) lines.unshift('');
  return lines.map((line, index) => (index === 0 || line === '' ? line : ' '.repeat(indent) + line));
}

/** The lines of a value that starts on the same line as `intro`, such as a label. */
export function linesAfter(intro: string, value: string, indent: number, keepFences = true): string[] {
  const [first = '', ...rest] = passageLines(value, { indent, inline: true }, keepFences);
  return [first === '' ? intro : `${intro} ${first}`, ...rest];
}
