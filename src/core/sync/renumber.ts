/** Finds the numbers that both sides gave to different entries, and gives one of the entries a new one. */
import { addTo } from '../maps.ts';
import { shortHash } from '../text/hash.ts';
import { changedValue } from './arrange.ts';
import type { Block, Numbering } from './blocks.ts';
import { splitFile, type FileKind } from './file-kinds.ts';
import { withHeadingsFollowed } from './follow-headings.ts';
import {
  isRemoved,
  mapVersions,
  matchBlocks,
  SIDES,
  type Match,
  type SideName,
  type Versions,
} from './match.ts';

/** A number as the file that holds its entry spells it. */
export interface EntryNumber {
  file: string;
  kind: Numbering['kind'];
  from: string;
}

export interface Renumbering extends EntryNumber {
  to: string;
  /** The side whose entry gets the new number. What that side wrote about `from` now means `to`. */
  side: SideName;
  title: string;
  /** The text of that entry, and of the one that keeps the number. */
  entry: string;
  rival: string;
}

/** `choose` gives the side whose entry is renumbered, where either could be. */
export function findRenumberings(
  file: string,
  kind: FileKind,
  texts: Versions<string>,
  choose: (number: EntryNumber) => SideName,
): Renumbering[] {
  if (kind.isLog) return [];
  const versions = mapVersions(withHeadingsFollowed(kind, texts), (text) => splitFile(kind, text).blocks);
  const matches = matchBlocks(versions, false).filter((match) => !isRemoved(match));
  const nextFree = numberSource([...versions.ours, ...versions.theirs, ...(versions.base ?? [])]);
  const renumberings: Renumbering[] = [];
  const renumber = (side: SideName, block: Block, number: Numbering, to: string, rival = ''): void =>
    void renumberings.push({
      file,
      kind: number.kind,
      from: number.value,
      to,
      side,
      title: block.title?.() ?? '',
      entry: block.text,
      rival,
    });

  const holders = new Map<string, Holder[]>();
  for (const match of matches) {
    for (const kind of ['own-id', 'list', 'stored-id'] as const) {
      const all = holdersOf(match, kind);
      const [ours, theirs] = all;
      const old = match.base?.numbers?.find((number) => number.kind === kind)?.value;
      const value = changedValue(old, ours?.number.value, (theirs ?? ours)?.number.value);
      const holder = all.find(({ number }) => number.value === value);
      if (!holder) continue;
      // One side renumbered this entry earlier, and the other still knows it by its old number. An id that was
      // changed in more than its number is merged like any other field.
      for (const { side, block, number } of all)
        if (number.value !== value && number.series === holder.number.series)
          renumber(side, block, number, holder.number.value);
      addTo(holders, `${seriesOf(holder.block, holder.number)} ${value?.toLowerCase()}`, holder);
    }
  }
  for (const [one, other, ...more] of holders.values()) {
    // More than two, or two that one side already had, are the writer's own, as in a list that is all "1.".
    if (!one || !other || more.length > 0) continue;
    const movable = [one, other].filter(({ isNew }) => isNew);
    const hadBoth = SIDES.some((side) => [one, other].every(({ sides }) => sides.includes(side)));
    if (hadBoth || movable.length === 0) continue;
    const side = choose({ file, kind: one.number.kind, from: one.number.value });
    const moving = movable.find((holder) => holder.side === side) ?? movable[0] ?? other;
    const { block, number } = moving;
    renumber(moving.side, block, number, nextFree(block, number), (moving === one ? other : one).block.text);
  }
  return renumberings;
}

/** A renumbering as it is reported. */
export type NewNumber = Pick<Renumbering, 'file' | 'title' | 'from' | 'to'>;

export function newNumbers(renumberings: readonly Renumbering[]): NewNumber[] {
  return renumberings.map(({ file, title, from, to }) => ({ file, title, from, to }));
}

export function renumberingNote({ file, title, from, to }: NewNumber): string {
  return `Two entries of ${file} had ${from}, so "${title}" becomes ${to}.`;
}

interface Holder {
  side: SideName;
  block: Block;
  number: Numbering;
  /** The sides on which the entry has this number. */
  sides: SideName[];
  /** Whether only one side has the entry. */
  isNew: boolean;
}

function holdersOf(match: Match, kind: Numbering['kind']): Holder[] {
  const numberOn = (side: SideName): Numbering | undefined =>
    match[side]?.numbers?.find((number) => number.kind === kind);
  return SIDES.flatMap((side) => {
    const [block, number] = [match[side], numberOn(side)];
    const sides = SIDES.filter((each) => numberOn(each)?.value === number?.value);
    return block && number ? { side, block, number, sides, isNew: !match.ours || !match.theirs } : [];
  });
}

/** Each list counts for itself. */
function seriesOf({ section }: Block, { kind, series }: Numbering): string {
  return kind === 'list' ? `${series} ${section}` : series;
}

/** Hands out numbers that no version of the file has used. */
function numberSource(blocks: readonly Block[]): (block: Block, number: Numbering) => string {
  const highest = new Map<string, number>();
  const countIn = (value: string): number => Number(/\d{1,15}$/.exec(value)?.[0] ?? 0);
  for (const block of blocks) {
    for (const number of block.numbers ?? []) {
      const series = seriesOf(block, number);
      highest.set(series, Math.max(highest.get(series) ?? 0, countIn(number.value)));
    }
  }
  return (block, number) => {
    if (number.kind === 'stored-id') return shortHash(block.text.replace(/\s+/g, ' '));
    const series = seriesOf(block, number);
    const digits = /\d{1,15}$/.exec(number.value)?.[0];
    const next = Math.max(highest.get(series) ?? 0, digits ? 0 : 1) + 1;
    highest.set(series, next);
    if (!digits) return `${number.value}-${next}`;
    return number.value.slice(0, -digits.length) + String(next).padStart(digits.length, '0');
  };
}
