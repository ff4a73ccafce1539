import { atOnce, STEP_LINES, type Steps } from '../steps.ts';
import { readLine, startBlocks, unclosedBlock, type Blocks } from './blocks.ts';
import { frontmatterBlock } from './frontmatter-block.ts';
import type { Line, Outline } from './outline.ts';

const ESCAPE = '\u001b';
/** The pattern of a terminal's colour code, which comes along with pasted output. */
export const COLOUR = `(?:${ESCAPE}\\[[\\d;]*m)`;
const COLOURS_BEFORE_HEADING = new RegExp(`^${COLOUR}+(?=#)`);
const COLOURS_AT_END = new RegExp(`${COLOUR}{1,4}$`);

/**
 * A file's block structure, in one pass. It follows CommonMark, except where people mean something else:
 * a list item indented too far is still an item, `---` under several lines of text is a rule, and HTML
 * other than a comment is text.
 */
export function scan(text: string, highestFirstNumber = 1): Outline {
  return atOnce(scanInSteps(text, highestFirstNumber));
}

export function* scanInSteps(text: string, highestFirstNumber = 1): Steps<Outline> {
  const frontmatter = frontmatterBlock(text);
  const frontmatterEnd = typeof frontmatter === 'string' ? -1 : frontmatter.end;
  let lineFeed = -1;
  let carriageReturn = -1;
  const blocks = startBlocks(highestFirstNumber);
  const lines: Line[] = [];
  let eol = '';

  for (let start = text.startsWith('\uFEFF') ? 1 : 0; start < text.length;) {
    if (lineFeed < start) lineFeed = indexOrEnd(text, '\n', start);
    if (carriageReturn < start) carriageReturn = indexOrEnd(text, '\r', start);
    const end = lineFeed < carriageReturn ? lineFeed : carriageReturn;
    const line: Line = {
      text: text.slice(start, end),
      start,
      kind: 'text',
      depth: 0,
      level: 0,
      contentAt: 0,
    };
    if (start <= frontmatterEnd) line.kind = 'frontmatter';
    else if (text[start] === ESCAPE) readColoured(blocks, line);
    else readLine(blocks, line);
    if (lines.push(line) % STEP_LINES === 0) yield;
    start = lineFeed === end + 1 ? end + 2 : end + 1;
    // A lone CR is the file's line end only if it has no other: written before an LF, the two would join.
    if (eol === '' || (eol === '\r' && lineFeed < Math.min(start, text.length))) eol = text.slice(end, start);
  }

  const open = unclosedBlock(blocks);
  const unclosed = open && { kind: open.kind, index: lines.lastIndexOf(open.line) };
  return { text, lines, eol: eol || '\n', unclosed };
}

/** A heading that was pasted from a terminal is still a heading. */
function readColoured(blocks: Blocks, line: Line): void {
  const length = COLOURS_BEFORE_HEADING.exec(line.text)?.[0].length ?? 0;
  const { text } = line;
  line.text = text.slice(length);
  readLine(blocks, line);
  line.text = text;
  line.contentAt += length;
}

function indexOrEnd(text: string, mark: string, from: number): number {
  const index = text.indexOf(mark, from);
  return index < 0 ? text.length : index;
}

/** The index of the line that holds an offset. It looks on from `from`, so asking in order is linear. */
export function lineIndexAt(lines: readonly Line[], offset: number, from: number): number {
  let index = from;
  while (index + 1 < lines.length && (lines[index + 1]?.start ?? 0) <= offset) index++;
  return index;
}

/** The column at which the line's content starts, with tab stops every four. */
export function contentColumn({ text, contentAt }: Line): number {
  let column = 0;
  for (let at = 0; at < contentAt; at++) column += text[at] === '\t' ? 4 - (column % 4) : 1;
  return column;
}

/** The line without its indent and marker, and a heading without its closing `#`s. */
export function contentOf(line: Line): string {
  const content = line.text.slice(line.contentAt).trim();
  if (line.kind !== 'heading' || !line.text.slice(0, line.contentAt).includes('#')) return content;
  if (line.text.startsWith(ESCAPE)) return content.replace(COLOURS_AT_END, '');
  let end = content.length;
  while (content[end - 1] === '#') end--;
  const words = content.slice(0, end).trimEnd();
  return end === 0 || words.length < end ? words : content;
}
