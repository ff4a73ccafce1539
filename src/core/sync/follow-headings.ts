/**
 * Blocks are matched and placed by the headings above them. So where one side renamed, added or removed a heading
 * over text that stayed, the other two versions get that change first. Otherwise all that text would seem new.
 */
import { diffArrays } from 'diff';
import { asFencedVersion } from '../files/other-version.ts';
import { scan } from '../markdown/scan.ts';
import { plain, withLineEnds, type Block, type SplitText } from './blocks.ts';
import { splitFile, type FileKind } from './file-kinds.ts';
import { SIDES, type Versions } from './match.ts';

/** A run of the base's blocks, and what a side has in its place. */
interface Change {
  old: Block[];
  now: Block[];
  /** The blocks that follow the run, in the base and on the side. */
  next?: [Block, Block];
}

interface Comparison {
  changes: Change[];
  /** For each block that is unchanged and in its place, the same block in the other version. */
  same: Map<Block, Block>;
}

/** What to write in the place of a block. */
type Rewrites = Map<Block, string>;

const isHeading = ({ kind }: Block): boolean => kind === 'heading';
const wording = ({ text }: Block): string => plain(text).trimEnd();
const written = (blocks: readonly Block[]): string => blocks.map(({ gap, text }) => gap + text).join('');

export function withHeadingsFollowed(kind: FileKind, texts: Versions<string>): Versions<string> {
  if (texts.base === null || kind.isLog) return texts;
  const result = { ...texts, base: texts.base };
  for (const side of SIDES) {
    const otherSide = side === 'ours' ? 'theirs' : 'ours';
    const [base, own] = [splitFile(kind, result.base), splitFile(kind, result[side])];
    const headingsOf = ({ blocks }: SplitText): string => blocks.filter(isHeading).map(wording).join('\n');
    if (headingsOf(base) === headingsOf(own)) continue;
    const other = splitFile(kind, result[otherSide]);
    const rewrites = headingRewrites(base.blocks, own.blocks, other.blocks);
    if (rewrites.size === 0) continue;
    result.base = rewritten(result.base, base, rewrites);
    result[otherSide] = rewritten(result[otherSide], other, rewrites);
  }
  return result;
}

function rewritten(text: string, { blocks, tail }: SplitText, rewrites: Rewrites): string {
  const { eol } = scan(text);
  const pieces = blocks.map((block) => {
    const now = rewrites.get(block);
    return now === undefined ? written([block]) : withLineEnds(now, eol);
  });
  return pieces.join('') + tail;
}

function compare(base: readonly Block[], side: readonly Block[]): Comparison {
  // An entry that a new RETIRED heading retires has not stayed as it was.
  const keysOf = (blocks: readonly Block[]): string[] =>
    blocks.map((block) => `${block.isRetired} ${wording(block)}`);
  const [old, now] = [[...base], [...side]];
  const { changes, same }: Comparison = { changes: [], same: new Map() };
  let open: Change | undefined;
  for (const { added, removed, count } of diffArrays(keysOf(base), keysOf(side))) {
    const [from, to] = [old.splice(0, added ? 0 : count), now.splice(0, removed ? 0 : count)];
    if (added || removed) {
      if (!open) changes.push((open = { old: [], now: [] }));
      open.old.push(...from);
      open.now.push(...to);
      continue;
    }
    from.forEach((block, index) => {
      const twin = to[index] ?? block;
      same.set(block, twin).set(twin, block);
      if (open) open.next = [block, twin];
      open = undefined;
    });
  }
  return { changes, same };
}

/** The changes that give the base and the other side the headings of `own`. */
function headingRewrites(base: readonly Block[], own: readonly Block[], other: readonly Block[]): Rewrites {
  const [ours, theirs] = [compare(base, own), compare(base, other)];
  const uses = (blocks: readonly Block[], heading: Block): number =>
    blocks.filter((block) => isHeading(block) && wording(block) === wording(heading)).length;
  // A heading that only moved takes its section along, as does one with nothing old under it.
  const changedIn = (blocks: readonly Block[], run: readonly Block[]): Block[] =>
    run.filter(
      (block) =>
        isHeading(block) &&
        uses(base, block) !== uses(own, block) &&
        blocksUnder(blocks, block).some((each) => ours.same.has(each)),
    );
  const rewrites: Rewrites = new Map();
  const putAbove = (block: Block, headings: readonly Block[]): void =>
    void rewrites.set(block, written(headings) + (rewrites.get(block) ?? written([block])));
  const replace = (blocks: readonly Block[], text: string): void =>
    blocks.forEach((block, index) => rewrites.set(block, index === 0 ? text : ''));

  for (const { old, now, next } of ours.changes) {
    const [gone, come] = [changedIn(base, old), changedIn(own, now)];
    const isOnBothSides =
      come.length > 0
        ? come.every((each) => uses(other, each) > uses(base, each))
        : gone.every((each) => uses(other, each) < uses(base, each));
    if (gone.length === 0) {
      if (come.length === 0 || !next) continue;
      const below = counterpart(theirs, next[0]);
      if (below || isOnBothSides) putAbove(next[0], come);
      if (below && !isOnBothSides) putAbove(below, come);
      continue;
    }
    const kept = gone.flatMap((heading) => theirs.same.get(heading) ?? []);
    const rivals = theirs.changes
      .filter((change) => gone.some((heading) => change.old.includes(heading)))
      .flatMap((change) => change.now.filter(isHeading));
    if (kept.length === gone.length) replace(kept, written(come));
    else if (!isOnBothSides) {
      if ([gone, come, rivals].some(({ length }) => length !== 1)) continue;
      // Both sides renamed it, so a person has to choose.
      replace(rivals, `${written(come)}\n${asFencedVersion('', '', rivals[0]?.text ?? '')}`);
    }
    replace(gone, written(come));
  }
  return rewrites;
}

function blocksUnder(blocks: readonly Block[], heading: Block): Block[] {
  const below = blocks.slice(blocks.indexOf(heading) + 1);
  const end = below.findIndex((block) => isHeading(block) && block.level <= heading.level);
  return end < 0 ? below : below.slice(0, end);
}

/** The block that a side has in the place of one of the base, if that is clear. */
function counterpart({ same, changes }: Comparison, block: Block): Block | undefined {
  const change = changes.find(({ old }) => old.includes(block));
  if (!change) return same.get(block);
  const { old, now, next } = change;
  if (now.length === 0) return next?.[1];
  return old[0] === block || old.length === now.length ? now[old.indexOf(block)] : undefined;
}
