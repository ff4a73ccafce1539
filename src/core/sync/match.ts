/** Finds which blocks of two sides, and of the version that both started from, are the same block. */
import { addTo, cached } from '../maps.ts';
import { oneLine } from '../text/sentences.ts';
import { plain, type Block } from './blocks.ts';

export type SideName = 'ours' | 'theirs';
export const SIDES = ['ours', 'theirs'] as const;

export interface Versions<Text> {
  ours: Text;
  theirs: Text;
  /** What both started from, if that is known. */
  base: Text | null;
  /** The base came from conflict markers, so it may hold pieces of what both sides added. */
  isBaseRough?: boolean;
}

export function mapVersions<From, To>(versions: Versions<From>, change: (each: From) => To): Versions<To> {
  const { ours, theirs, base } = versions;
  return {
    ...versions,
    ours: change(ours),
    theirs: change(theirs),
    base: base === null ? null : change(base),
  };
}

/** One block in each version that has it. */
export type Match = Partial<Record<SideName | 'base', Block>>;

type Pairs = Map<Block, Block>;
type Key = (block: Block) => string | undefined;

/** A block's text without its numbers, which a merge may have changed. */
export const wordsOf = cached(
  ({ text, numbers = [], words }: Block): string =>
    words ??
    plain(
      [...numbers]
        .filter(({ kind }) => kind !== 'stored-id')
        .sort((a, b) => b.at - a.at)
        .reduce(
          (rest, { at, value }) =>
            rest.slice(0, at) + value.replace(/-?\d+$/, '') + rest.slice(at + value.length),
          text,
        ),
    ),
);

/** Signs that two blocks are one, the surest first. Only an entry is followed into another section. */
const SURE_KEYS: Key[] = [
  (block) => `${block.section}\n${plain(block.text)}`,
  (block) => (block.parts ? wordsOf(block) : block.words),
  (block) => block.id,
  (block) => block.name,
  (block) => (block.kind === 'heading' ? block.section : undefined),
];

export const ownNumber: Key = ({ numbers }) =>
  numbers?.find(({ kind }) => kind === 'own-id')?.value.toLowerCase();

/** Signs that hold only between a side and the base: both sides may have taken the same number. */
const LATER_VERSION_KEYS: Key[] = [
  ownNumber,
  (block) => (block.parts && /\n.*\S/s.test(block.text) ? plain(block.text).replace(/.*/, '') : undefined),
];

function storedId({ numbers }: Block): string | undefined {
  return numbers?.find(({ kind }) => kind === 'stored-id')?.value;
}

/** Pairs each block of `from` with the first free one of `to` that has its key, one key after the other. */
function pair(
  from: readonly Block[],
  to: readonly Block[],
  keys: readonly Key[],
  pairs: Pairs = new Map(),
  accepts: (one: Block, other: Block) => boolean = () => true,
): Pairs {
  const taken = new Set(pairs.values());
  for (const key of keys) {
    const free = new Map<string | undefined, Block[]>();
    for (const block of to) if (!taken.has(block)) addTo(free, key(block), block);
    free.delete(undefined);
    for (const block of from) {
      const candidates = pairs.has(block) ? [] : (free.get(key(block)) ?? []);
      const id = storedId(block);
      const at = candidates.findIndex(
        (other) => (!id || id === (storedId(other) ?? id)) && accepts(block, other),
      );
      const [other] = at < 0 ? [] : candidates.splice(at, 1);
      if (!other) continue;
      pairs.set(block, other);
      taken.add(other);
    }
  }
  return pairs;
}

/** Pairs what is left where one block stands in the place of another, such as a paragraph that was reworded. */
function pairByPlace(
  from: readonly Block[],
  to: readonly Block[],
  pairs: Pairs,
  mayReplace: (one: Block, other: Block) => boolean,
): void {
  const taken = new Set(pairs.values());
  const indexes = new Map(to.map((block, index) => [block, index]));
  let next = 0;
  for (const block of from) {
    const other = to[next];
    const isFree = other && !pairs.has(block) && !taken.has(other);
    if (isFree && other.kind === block.kind && !block.name === !other.name && mayReplace(block, other)) {
      pairs.set(block, other);
      taken.add(other);
    }
    const partner = pairs.get(block);
    if (partner) next = (indexes.get(partner) ?? next) + 1;
  }
}

/** Whether most words of the shorter block are in the other. */
function areAlike(one: Block, other: Block): boolean {
  const [a = [], b = []] = [one, other].map((block) => [...new Set(wordsOf(block).match(/[\p{L}\d]+/gu))]);
  const inB = new Set(b);
  return a.filter((word) => inB.has(word)).length * 2 > Math.min(a.length, b.length);
}

function isProse({ kind, name, asOtherVersion, other, text }: Block): boolean {
  return kind === 'text' && !name && !asOtherVersion && other === undefined && !/^\s*(?:<!--|%%)/.test(text);
}

/** The two blocks in the same place must both be prose, or be much alike. A field or a log line has no place. */
function isRewording(one: Block, other: Block): boolean {
  if (isProse(one) && isProse(other)) return true;
  return (
    (one.kind === 'item' || one.kind === 'row' || !!one.parts) &&
    !one.isOnlyOne &&
    !one.parts === !other.parts &&
    !storedId(other) &&
    areAlike(one, other)
  );
}

/** For each block of one text, the block of the other that is plainly the same. */
export function sameBlocks(from: readonly Block[], to: readonly Block[]): Pairs {
  return pair(from, to, SURE_KEYS);
}

export function matchBlocks(versions: Versions<readonly Block[]>, isLog: boolean): Match[] {
  const { ours, theirs, base, isBaseRough } = versions;
  const isBaseExact = base !== null && !isBaseRough;
  const matches = new Map((base ?? []).map((block): [Block, Match] => [block, { base: block }]));
  const [newOurs = [], newTheirs = []] = SIDES.map((side) => {
    const blocks = versions[side];
    const pairs = pair(blocks, base ?? [], isBaseExact ? [...SURE_KEYS, ...LATER_VERSION_KEYS] : SURE_KEYS);
    if (base && !isLog) pairByPlace(blocks, base, pairs, isBaseExact ? isRewording : bothProse);
    for (const [block, old] of pairs) matches.set(old, { ...matches.get(old), [side]: block });
    return blocks.filter((block) => !pairs.has(block));
  });

  const pairs = pair(newOurs, newTheirs, SURE_KEYS, new Map(), (a, b) => mayBeOneEntry(a, b, isBaseExact));
  if (base === null) {
    pair(ours, theirs, [ownNumber], pairs, predatesSharedEntry(pairs));
    if (!isLog) pairByPlace(ours, theirs, pairs, bothProse);
  }
  const paired = new Set(pairs.values());
  return [
    ...matches.values(),
    ...newOurs.map((block) => ({ ours: block, theirs: pairs.get(block) })),
    ...newTheirs.filter((block) => !paired.has(block)).map((block) => ({ theirs: block })),
  ];
}

function bothProse(one: Block, other: Block): boolean {
  return isProse(one) && isProse(other);
}

/**
 * Two machines may each add an entry with the same date and title, such as a draft called "todo". They are two
 * entries if both are known to be new and any field differs, or else if most fields do and they have no
 * common origin.
 */
function mayBeOneEntry(one: Block, other: Block, areBothNew: boolean): boolean {
  if (one.isOnlyOne || wordsOf(one) === wordsOf(other)) return true;
  if (!one.parts || !other.parts) return one.kind !== 'row' || !areBothNew;
  const numbers = (one.numbers ?? []).map(({ value }) => value);
  const [own, others] = [one.parts(), other.parts()];
  const lackedBy = (parts: Block[], rest: Block[]): number =>
    parts.filter(({ name, pick }) => name && !pick && rest.every((each) => each.name !== name)).length;
  // Where each has fields that the other lacks, as a pitfall and a success do, those differ too.
  const apart = Math.min(lackedBy(own, others), lackedBy(others, own));
  const fields = [...sameBlocks(own, others)].filter(
    ([{ name, pick, text }], index) =>
      name && !pick && (index === 0 || !numbers.some((value) => text.trimEnd().endsWith(` ${value}`))),
  );
  const unnumbered = ({ text }: Block, index: number): string =>
    plain(index === 0 ? text.replace(/\d+/g, '') : text);
  const differing =
    apart + fields.filter(([a, b], index) => unnumbered(a, index) !== unnumbered(b, index)).length;
  if (areBothNew) return differing === 0;
  return differing < 2 || differing * 2 < fields.length + apart || (apart < 2 && haveOneOrigin(one, other));
}

/** Whether two entries of one name have one number too, or one still holds a part of the other's account. */
function haveOneOrigin(one: Block, other: Block): boolean {
  const quotes = ({ text }: Block, { account = [] }: Block): boolean =>
    account.some((words) => oneLine(text).includes(oneLine(words)));
  if (ownNumber(one) !== undefined && ownNumber(one) === ownNumber(other)) return true;
  return quotes(one, other) || quotes(other, one);
}

/** Numbers only grow. So if both sides share an entry with a higher one, this number was given before they parted. */
function predatesSharedEntry(pairs: Pairs): (block: Block) => boolean {
  const shared = [...pairs].flatMap(
    ([one, other]) => (ownNumber(one) === ownNumber(other) && ownNumber(one)) || [],
  );
  const seriesOf = (number: string): string => number.replace(/\d+$/, '');
  return (block) => {
    const own = ownNumber(block) ?? '';
    return shared.some(
      (number) => seriesOf(number) === seriesOf(own) && number.length >= own.length && number > own,
    );
  };
}

/** Whether one side removed the block, and the other left it as it was and where it was. */
export function isRemoved({ base, ours, theirs }: Match): boolean {
  const left = ours ?? theirs;
  if (!left) return true;
  return !!base && !(ours && theirs) && wordsOf(left) === wordsOf(base) && left.section === base.section;
}
