/** Blocks, such as `LESSON` rows, may stand anywhere. The text around them is read as if they were not there. */
import type { Outline } from '../../markdown/outline.ts';
import type { LineRange } from '../../markdown/sections.ts';
import type { Entry } from '../entries/entry.ts';
import { isStory } from '../fields.ts';

/** The outline as the other formats see it: blocks, and the fences around them, are comments. */
export function withoutBlocks(outline: Outline, blocks: readonly LineRange[]): Outline {
  if (blocks.length === 0) return outline;
  const lines = [...outline.lines];
  for (const block of blocks) {
    const start = lines[block.start - 1]?.kind === 'fence' ? block.start - 1 : block.start;
    const end = lines[block.end]?.kind === 'fence' ? block.end + 1 : block.end;
    lines.slice(start, end).forEach((line, offset) => (lines[start + offset] = { ...line, kind: 'comment' }));
  }
  return { ...outline, lines };
}

/** A heading above blocks only groups them. It is a lesson itself only if it has a lesson's fields. */
export function withoutBlockHeadings(
  { lines }: Outline,
  entries: readonly Entry[],
  blocks: readonly LineRange[],
): Entry[] {
  const blockStarts = new Set(blocks.map(({ start }) => start));
  const isOverBlock = ({ start, end }: Entry): boolean => {
    for (let at = start; at < end || (at < lines.length && lines[at]?.kind !== 'heading'); at++) {
      if (blockStarts.has(at)) return true;
    }
    return false;
  };
  return entries.filter(
    (entry) => entry.heading === null || entry.fields.some(isStory) || !isOverBlock(entry),
  );
}
