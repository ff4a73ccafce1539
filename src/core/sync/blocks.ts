/** Cuts a file into blocks, which are what a merge keeps whole: entries, log lines, messages and other text. */
import { findOtherVersions } from '../files/other-version.ts';
import { cached } from '../maps.ts';
import type { Line, Outline } from '../markdown/outline.ts';
import { contentOf } from '../markdown/scan.ts';
import type { LineRange } from '../markdown/sections.ts';

/** A number or id that no other entry of its series may have. */
export interface Numbering {
  kind: 'own-id' | 'list' | 'stored-id';
  series: string;
  value: string;
  /** Where the value starts in its block's text. */
  at: number;
}

/** What a kind of file knows about some of its lines. */
export interface Traits {
  /** `item` is an entry or a line of a list, which needs no blank line above it. A `row` is part of a table. */
  kind: 'entry' | 'item' | 'row' | 'heading' | 'property' | 'text';
  /** For a row: its cells without their padding. */
  words?: string;
  isHeader?: true;
  /** No second block of its name can be meant, however the two differ: a file has one, or a row does. */
  isOnlyOne?: true;
  /** An entry's id, whether it is stored or made from its words. */
  id?: string;
  /** Two blocks with one name are versions of each other, such as an entry's title or a field's label. */
  name?: string;
  /** What to call an entry in a message, with its secrets masked. */
  title?: () => string;
  isRetired?: boolean;
  /** A lesson's own account: its task, what went wrong, the cause and the fix, as far as it has them. */
  account?: string[];
  numbers?: Numbering[];
  /** Sorts what both sides added in one place. */
  order?: string;
  /** An entry's heading and fields, which are merged one by one. */
  parts?: () => Block[];
  /** Picks one of two versions, for a value that needs no person to choose. */
  pick?: (ours: string, theirs: string) => string;
  /** Writes its text as the other version of a block that both sides changed. */
  asOtherVersion?: (text: string) => string;
  /** Set if the block is such an other version: the text that it holds. */
  other?: string;
  /** An entry's text with no label. Under an other version it would be read as more of that. */
  isUnlabelled?: true;
}

export interface Block extends Traits {
  /** The index of its first line. */
  start: number;
  /** Its lines with their line ends. */
  text: string;
  /** The blank lines and rules above it. */
  gap: string;
  /** The headings that it stands under. A heading stands under itself. */
  section: string;
  /** The level of the last of them. */
  level: number;
}

export type Claim = LineRange & Traits;

export interface SplitText {
  blocks: Block[];
  /** The blank lines and rules after the last block. */
  tail: string;
}

/** Each other version that an earlier merge left is a block of its own. */
export const otherVersionClaims = cached((outline: Outline): Claim[] =>
  findOtherVersions(outline.text).map(({ start, end, text }) => ({ start, end, kind: 'text', other: text })),
);

/** The lines of a range as the file has them, with their line ends. */
export function rawText({ text, lines }: Outline, { start, end }: LineRange): string {
  return text.slice(lines[start]?.start ?? text.length, lines[end]?.start);
}

function isGap(line: Line | undefined): boolean {
  return line?.kind === 'rule' || line?.text.trim() === '';
}

/**
 * The claims become blocks as they are. Of the other lines, a list item with its nested lines is one block, and so
 * is fenced code. Joining every gap and text, and then the tail, gives the range back.
 */
export function splitBlocks(
  outline: Outline,
  claims: readonly Claim[],
  range: LineRange = { start: 0, end: outline.lines.length },
): SplitText {
  const { lines } = outline;
  const claimed = new Map(claims.map((claim) => [claim.start, claim]));
  const blocks: Block[] = [];
  let headings: { level: number; title: string }[] = [];
  let [section, done] = ['', range.start];
  const uses = new Map<string, number>();
  for (let start = range.start; start < range.end; start++) {
    const line = lines[start];
    if (!line || start < done || (isGap(line) && !claimed.has(start))) continue;
    const claim = claimed.get(start) ?? looseBlock(lines, start, (at) => at >= range.end || claimed.has(at));
    let end = Math.min(claim.end, range.end);
    while (end > start + 1 && isGap(lines[end - 1])) end--;
    if (claim.kind === 'heading') {
      const level = line.level || 2;
      headings = [...headings.filter((above) => above.level < level), { level, title: contentOf(line) }];
      const path = headings.map(({ title }) => title.toLowerCase()).join('\n');
      uses.set(path, (uses.get(path) ?? 0) + 1);
      section = `${path}\n${uses.get(path)}`;
    }
    const [text, gap] = [rawText(outline, { start, end }), rawText(outline, { start: done, end: start })];
    blocks.push({ ...claim, text, gap, section, level: headings.at(-1)?.level ?? 0 });
    done = end;
  }
  return { blocks, tail: rawText(outline, { start: done, end: range.end }) };
}

export function withoutBlocks({ blocks, tail }: SplitText, isLeftOut: (block: Block) => boolean): string {
  const pieces: string[] = [];
  // The blank line above a list stays when its first item goes.
  let spare = '';
  for (const block of blocks) {
    if (!isLeftOut(block)) pieces.push((block.gap || spare) + block.text);
    spare = isLeftOut(block) ? spare || block.gap : '';
  }
  return pieces.join('') + tail;
}

function looseBlock(lines: readonly Line[], start: number, stopsAt: (index: number) => boolean): Claim {
  const kind = lines[start]?.kind;
  let end = start + 1;
  const takeWhile = (belongs: (line: Line) => boolean): void => {
    for (let line = lines[end]; line && !stopsAt(end) && belongs(line); line = lines[end]) end++;
  };
  if (kind === 'item') {
    takeWhile((line) => line.depth > 0 || line.kind === 'blank');
    return { start, end, kind: 'item' };
  }
  if (kind === 'heading') {
    takeWhile((line) => line.kind === 'underline');
    // A title on the first line groups nothing, so correcting it moves no entry to another section.
    const isTitle = lines[start]?.level === 1 && lines.findIndex(({ level }) => level > 0) === start;
    return { start, end, kind: isTitle ? 'text' : 'heading' };
  }
  if (kind === 'fence' || kind === 'code') {
    takeWhile((line) => line.kind === 'code');
    if (lines[end]?.kind === 'fence' && !stopsAt(end)) end++;
  } else if (kind === 'text' || kind === 'quote' || kind === 'math') {
    takeWhile((line) => line.kind === kind);
  } else if (kind === 'comment') {
    takeWhile((line) => line.kind === kind && !/(?:-->|%%)\s*$/.test(lines[end - 1]?.text ?? ''));
  }
  return { start, end, kind: 'text' };
}

/** A text with its line ends and the spaces before them evened out, for comparing. */
export function plain(text: string): string {
  return text
    .split(/\r\n?|\n/)
    .map((line) => line.trimEnd())
    .join('\n');
}

export function withLineEnds(text: string, eol: string): string {
  return text.replace(/\r\n?|\n/g, eol);
}
