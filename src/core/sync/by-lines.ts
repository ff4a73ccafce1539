/** Text that is none of our entries is merged line by line, as git does, wherever that is clean. */
import { diff3Merge } from 'node-diff3';
import { addTo } from '../maps.ts';
import type { Block, SplitText } from './blocks.ts';
import { splitFile, type FileKind } from './file-kinds.ts';
import { mapVersions, type Versions } from './match.ts';

/** Null if both sides changed the same lines. Each text ends in a line end. */
export function mergedLines(ours: string, base: string, theirs: string): string | null {
  const linesOf = (text: string): string[] => text.match(/[^\r\n]*(?:\r\n?|\n)/g) ?? [];
  const regions = diff3Merge(linesOf(ours), linesOf(base), linesOf(theirs));
  return regions.some(({ conflict }) => conflict) ? null : regions.flatMap(({ ok = [] }) => ok).join('');
}

/** Gives all three versions the merged text of each section that has no entries and merges cleanly. */
export function withPlainSectionsMerged(kind: FileKind, split: Versions<SplitText>): Versions<SplitText> {
  const { ours, theirs, base } = mapVersions(split, bodiesOf);
  if (!base || kind.isLog) return split;
  const rewrites = new Map<Block, string>();
  for (const [section, old] of base) {
    const bodies = [ours.get(section) ?? [], old, theirs.get(section) ?? []];
    if (bodies.some((body) => body.length === 0 || body.some(({ parts }) => parts))) continue;
    const [one = '', was = '', other = ''] = bodies.map((body) =>
      body.map(({ gap, text }) => gap + text).join(''),
    );
    const merged = one === was || other === was ? null : mergedLines(one, was, other);
    if (merged === null) continue;
    for (const body of bodies) body.forEach((block, index) => rewrites.set(block, index === 0 ? merged : ''));
  }
  if (rewrites.size === 0) return split;
  return mapVersions(split, ({ blocks, tail }) =>
    splitFile(kind, blocks.map((block) => rewrites.get(block) ?? block.gap + block.text).join('') + tail),
  );
}

function bodiesOf({ blocks }: SplitText): Map<string, Block[]> {
  const bodies = new Map<string, Block[]>();
  const lastProperty = blocks.filter(({ kind }) => kind === 'property').at(-1)?.start ?? -1;
  for (const block of blocks)
    if (block.kind !== 'heading' && block.start > lastProperty) addTo(bodies, block.section, block);
  return bodies;
}
