/**
 * Retiring can move an entry under a RETIRED heading. To git's merge by lines, it is the headings that moved up, so
 * what the other side added below that entry ends up retired too, with the headings repeated after it.
 */
import type { Block } from './blocks.ts';
import { splitFile, type FileKind } from './file-kinds.ts';
import { sameBlocks } from './match.ts';

const isHeading = ({ kind }: Block): boolean => kind === 'heading';

/** A section's headings, without the count that tells apart sections that have the same ones. */
const pathOf = ({ section }: Block): string => section.replace(/\d+$/, '');

function isRetiredOnlyByPlace({ isRetired, section, parts }: Block): boolean {
  return !!isRetired && section.includes('retired') && !parts?.().some(({ name }) => name === 'status');
}

/** One side of a git conflict, with such entries back at the end of the section that they were added to. */
export function withMisplacedEntriesBack(kind: FileKind, side: string, otherSide: string): string {
  if (kind.isLog || !/retired/i.test(side)) return side;
  const { blocks, tail } = splitFile(kind, side);
  const shared = sameBlocks(blocks, splitFile(kind, otherSide).blocks);
  const misplaced = blocks.filter((block) => !shared.has(block) && isRetiredOnlyByPlace(block));
  const [first] = misplaced;
  if (!first) return side;

  const firstHeading = (like: Block): Block | undefined =>
    blocks.find((block) => isHeading(block) && pathOf(block) === pathOf(like));
  const isRepeat = (block: Block): boolean =>
    isHeading(block) && block.start > first.start && firstHeading(block) !== block;
  const isEmptyRepeat = (block: Block, index: number): boolean =>
    isRepeat(block) && (blocks[index + 1]?.kind ?? 'heading') === 'heading';
  const below = firstHeading(blocks.find(isRepeat) ?? first);
  if (!below) return side;
  const arranged = blocks
    .filter((block, index) => !misplaced.includes(block) && !isEmptyRepeat(block, index))
    .flatMap((block) => (block === below ? [...misplaced, block] : block));
  const mark = side.startsWith('\uFEFF') ? '\uFEFF' : '';
  return mark + arranged.map(({ gap, text }) => gap + text).join('') + tail;
}
