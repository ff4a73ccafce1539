/** Tells what kind of block each line belongs to. It is fed one line at a time, by `scan` or the event log's reader. */
import {
  advance,
  fenceMarker,
  headingMarker,
  isBlankFrom,
  isRule,
  itemMarker,
  runLength,
  underlineLevel,
  type Cursor,
} from './cursor.ts';
import type { Line, LineKind } from './outline.ts';

/** In `containers`, a quote. Any other number is a list item, as the indent of its content. */
const QUOTE = 0;
const CODE_INDENT = 4;
/** Deeper markers are text, which bounds the work per line. */
const MAX_NESTING = 200;
const WHOLE_COMMENT = /^(?:%%[^%]*%%|<!--[^>]*-->) *$/;
const PLAIN_START = /^(?:[A-Za-z![|]|<[a-z])/;

/** A block whose lines are not read as Markdown until `closer` comes. */
interface Verbatim {
  kind: 'fence' | 'comment' | 'math';
  closer: string;
  line: Line;
}

interface Delimited extends Omit<Verbatim, 'line'> {
  opener: string;
}

const HTML_COMMENT: Delimited = { opener: '<!--', closer: '-->', kind: 'comment' };
const COMMENT: Delimited = { opener: '%%', closer: '%%', kind: 'comment' };
const MATH: Delimited = { opener: '$$', closer: '$$', kind: 'math' };

/** The scanner's state between lines: the lists, quotes and other blocks that are still open. */
export interface Blocks extends Cursor {
  containers: number[];
  /** How many of `containers` the current line is inside. */
  matched: number;
  leaf: 'none' | 'empty-item' | 'paragraph' | 'indented-code';
  /** The highest number that starts a list straight below a line of text. In CommonMark it is 1. */
  highestFirstNumber: number;
  /** The open paragraph's line, while it has just one. */
  onlyLine: Line | null;
  verbatim: Verbatim | null;
}

export function startBlocks(highestFirstNumber = 1): Blocks {
  return {
    highestFirstNumber,
    text: '',
    at: 0,
    column: 0,
    margin: 0,
    containers: [],
    matched: 0,
    leaf: 'none',
    onlyLine: null,
    verbatim: null,
  };
}

export function unclosedBlock(blocks: Blocks): Verbatim | null {
  return blocks.containers.includes(QUOTE) ? null : blocks.verbatim;
}

/** Fills in the line's kind, depth, level and content. An underline also turns the line above into a heading. */
export function readLine(blocks: Blocks, line: Line): void {
  if (blocks.containers.length === 0 && !blocks.verbatim && readPlainLine(blocks, line)) return;
  blocks.text = line.text;
  blocks.at = blocks.column = blocks.margin = 0;
  advance(blocks, 0);
  line.contentAt = blocks.at;

  matchContainers(blocks);
  const continued = blocks.matched;
  if (continued < blocks.containers.length) blocks.verbatim = null;
  const kind = blocks.verbatim ? continueVerbatim(blocks, blocks.verbatim) : openBlocks(blocks, line);

  const { containers } = blocks;
  const opened = blocks.matched > continued;
  const enclosing = opened ? continued : containers.length;
  while (line.depth < enclosing && containers[line.depth] !== QUOTE) line.depth++;

  const quoted = line.depth < blocks.matched && containers[line.depth] === QUOTE;
  if (quoted) line.kind = kindInQuote(kind);
  else line.kind = opened ? 'item' : kind;

  if (line.kind === 'heading') line.level = headingMarker(blocks);
  if (line.kind === 'heading' || line.kind === 'item') {
    blocks.at = line.contentAt;
    advance(blocks, line.level || itemMarker(blocks));
    line.contentAt = blocks.at;
  }
}

/** A shortcut for blank lines, plain text and one-line comments outside any block. False for any other line. */
function readPlainLine(blocks: Blocks, line: Line): boolean {
  const { text } = line;
  if (text === '') {
    line.kind = 'blank';
    if (blocks.leaf === 'paragraph') blocks.leaf = 'none';
  } else if (PLAIN_START.test(text)) {
    line.kind = 'text';
    blocks.onlyLine = blocks.leaf === 'paragraph' ? null : line;
    blocks.leaf = 'paragraph';
  } else if (WHOLE_COMMENT.test(text)) {
    line.kind = 'comment';
    blocks.leaf = 'none';
  } else return false;
  return true;
}

function kindInQuote(kind: LineKind): LineKind {
  if (kind === 'fence' || kind === 'code') return 'code';
  return kind === 'math' || kind === 'comment' ? kind : 'quote';
}

function matchContainers(blocks: Blocks): void {
  const { containers, text } = blocks;
  for (blocks.matched = 0; blocks.matched < containers.length; blocks.matched++) {
    const width = containers[blocks.matched] ?? QUOTE;
    const indent = blocks.column - blocks.margin;
    if (width === QUOTE) {
      if (indent >= CODE_INDENT || text[blocks.at] !== '>') return;
      passQuoteMarker(blocks);
    } else if (blocks.at === text.length) {
      if (blocks.leaf === 'empty-item' && blocks.matched === containers.length - 1) return;
    } else if (indent >= width) blocks.margin += width;
    else return;
  }
}

function passQuoteMarker(blocks: Blocks): void {
  const afterMarker = blocks.column + 1;
  advance(blocks, 1);
  blocks.margin = Math.min(blocks.column, afterMarker + 1);
}

function continueVerbatim(blocks: Blocks, { kind, closer }: Verbatim): LineKind {
  const { text, at } = blocks;
  if (kind !== 'fence') {
    if (text.includes(closer, at)) blocks.verbatim = null;
    return kind;
  }
  const closes = blocks.column - blocks.margin < CODE_INDENT && text.startsWith(closer, at);
  if (!closes || !isBlankFrom(text, at + runLength(text, at))) return 'code';
  blocks.verbatim = null;
  return 'fence';
}

/** Opens the containers that start on this line, and returns the kind of what stands inside them. */
function openBlocks(blocks: Blocks, line: Line): LineKind {
  while (blocks.at < blocks.text.length) {
    const indented = blocks.column - blocks.margin >= CODE_INDENT;
    const kind = indented ? null : openLeaf(blocks, line);
    if (kind) return closeUnmatched(blocks, 'none', kind);
    if (blocks.matched < MAX_NESTING && openContainer(blocks, indented)) continue;
    if (blocks.leaf === 'paragraph') {
      blocks.onlyLine = null;
      return 'text';
    }
    if (indented) return closeUnmatched(blocks, 'indented-code', 'code');
    blocks.onlyLine = line;
    return closeUnmatched(blocks, 'paragraph', 'text');
  }
  const ends = blocks.leaf === 'paragraph' || blocks.matched < blocks.containers.length;
  return ends ? closeUnmatched(blocks, 'none', 'blank') : 'blank';
}

/** Closes the containers that this line did not continue. Only a paragraph's next line leaves them open. */
function closeUnmatched(blocks: Blocks, leaf: Blocks['leaf'], kind: LineKind): LineKind {
  while (blocks.containers.length > blocks.matched) blocks.containers.pop();
  blocks.leaf = leaf;
  return kind;
}

function continues(blocks: Blocks, leaf: Blocks['leaf']): boolean {
  return blocks.leaf === leaf && blocks.matched === blocks.containers.length;
}

function openContainer(blocks: Blocks, indented: boolean): boolean {
  const { text, at, margin } = blocks;
  if (!indented && text[at] === '>') {
    passQuoteMarker(blocks);
    closeUnmatched(blocks, 'none', 'quote');
    blocks.matched = blocks.containers.push(QUOTE);
    return true;
  }

  const length = itemMarker(blocks);
  if (length === 0 || (indented && (continues(blocks, 'indented-code') || isRule(blocks)))) return false;
  const empty = isBlankFrom(text, at + length);
  const number = length === 1 ? 1 : Number(text.slice(at, at + length - 1));
  const startsList = number >= 1 && number <= (at === 0 ? blocks.highestFirstNumber : 1);
  if (continues(blocks, 'paragraph') && (empty || !startsList)) return false;

  const afterMarker = blocks.column + length;
  advance(blocks, length);
  blocks.margin = empty || blocks.column - afterMarker > CODE_INDENT ? afterMarker + 1 : blocks.column;
  closeUnmatched(blocks, empty ? 'empty-item' : 'none', 'item');
  blocks.matched = blocks.containers.push(blocks.margin - margin);
  return true;
}

function openLeaf(blocks: Blocks, line: Line): LineKind | null {
  switch (blocks.text[blocks.at]) {
    case '#':
      return headingMarker(blocks) > 0 ? 'heading' : null;
    case '`':
    case '~':
      return openFence(blocks, line);
    case '<':
      return openDelimited(blocks, line, HTML_COMMENT);
    case '%':
      return openDelimited(blocks, line, COMMENT);
    case '$':
      return openDelimited(blocks, line, MATH);
    case '=':
    case '-':
    case '*':
    case '_':
      return underline(blocks) ?? (isRule(blocks) ? 'rule' : null);
    default:
      return null;
  }
}

function underline(blocks: Blocks): LineKind | null {
  const above = continues(blocks, 'paragraph') ? blocks.onlyLine : null;
  const level = above ? underlineLevel(blocks) : 0;
  if (!above || level === 0) return null;
  if (above.kind === 'text') {
    above.kind = 'heading';
    above.level = level;
  }
  return 'underline';
}

function openFence(blocks: Blocks, line: Line): LineKind | null {
  const length = fenceMarker(blocks);
  if (length === 0) return null;
  blocks.verbatim = { kind: 'fence', closer: blocks.text.slice(blocks.at, blocks.at + length), line };
  return 'fence';
}

function openDelimited(blocks: Blocks, line: Line, { opener, closer, kind }: Delimited): LineKind | null {
  const { text, at } = blocks;
  if (!text.startsWith(opener, at)) return null;
  const end = text.indexOf(closer, at + 2);
  if (end < 0) blocks.verbatim = { kind, closer, line };
  // Words after a comment that closes on its own line are text, and must not be lost with it.
  return end < 0 || isBlankFrom(text, end + closer.length) ? kind : null;
}
