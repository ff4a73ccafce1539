/** Puts merged blocks in order: each under its own heading, and after what it followed on its side. */
import { addTo } from '../maps.ts';
import type { Block } from './blocks.ts';
import { SIDES, type Match, type SideName, type Versions } from './match.ts';

/** What a side changed wins over what the other left as it was. Where both changed it, ours does. */
export function changedValue<Value>(base: Value | undefined, ours: Value, theirs: Value): Value {
  return ours === base ? theirs : ours;
}

/** A property of a block, from the side that changed it. */
export function mergedValue<Value>(
  { base, ours, theirs }: Match,
  of: (block: Block) => Value,
): Value | undefined {
  if (ours && theirs) return changedValue(base && of(base), of(ours), of(theirs));
  const only = ours ?? theirs;
  return only && of(only);
}

/**
 * What both sides have keeps its order, or takes the order of the side that changed it. `together` sorts what both
 * added in one place.
 */
function interleave<Item>(
  { ours, theirs, base }: Versions<readonly Item[]>,
  together: (items: Item[]) => Item[],
): Item[] {
  const inTheirs = new Set(theirs);
  const shared = new Set(ours.filter((item) => inTheirs.has(item)));
  const old = new Set(base?.filter((item) => shared.has(item)));
  const oldOrder = [...old];
  const isReordered = (side: readonly Item[]): boolean =>
    side.filter((item) => old.has(item)).some((item, index) => item !== oldOrder[index]);
  const [afterOurs, afterTheirs] = [ours, theirs].map((side) => {
    const following = new Map<Item | null, Item[]>();
    let anchor: Item | null = null;
    for (const item of side) {
      if (shared.has(item)) anchor = item;
      else addTo(following, anchor, item);
    }
    return following;
  });
  const added = (anchor: Item | null): Item[] => {
    const [one = [], other = []] = [afterOurs?.get(anchor), afterTheirs?.get(anchor)];
    return one.length > 0 && other.length > 0 ? together([...one, ...other]) : [...one, ...other];
  };
  const leading = isReordered(theirs) && !isReordered(ours) ? theirs : ours;
  return [
    ...added(null),
    ...leading.filter((item) => shared.has(item)).flatMap((item) => [item, ...added(item)]),
  ];
}

/** A numbered list goes by its numbers, and anything else by its dates. Without either, ours comes first. */
function inOrder<Item>(
  items: Item[],
  blockOf: (item: Item) => Block | undefined,
  isNewestFirst: boolean,
): Item[] {
  // A table's new rows come before whatever the other side added below it.
  const rows = items.filter((item) => blockOf(item)?.kind === 'row');
  if (rows.length > 0 && rows.length < items.length && !rows.some((row) => blockOf(row)?.isHeader)) {
    const rest = items.filter((item) => !rows.includes(item));
    return [...inOrder(rows, blockOf, isNewestFirst), ...rest];
  }
  const numbers = items.map((item) => blockOf(item)?.numbers?.find(({ kind }) => kind === 'list')?.value);
  const isNumbered = numbers.every(Boolean);
  const ranked = items.map((item, index) => ({
    item,
    rank: (isNumbered ? numbers[index]?.padStart(9, '0') : blockOf(item)?.order) ?? '',
  }));
  if (ranked.some(({ rank }) => rank === '')) return items;
  const direction = isNewestFirst && !isNumbered ? -1 : 1;
  ranked.sort((a, b) => direction * (Number(a.rank > b.rank) - Number(a.rank < b.rank)));
  return ranked.map(({ item }) => item);
}

export function arrange(
  kept: readonly Match[],
  versions: Versions<readonly Block[]>,
  isNewestFirst: boolean,
): Match[] {
  const matchOf = new Map(
    kept.flatMap((match) => Object.values(match).map((block) => [block, match] as const)),
  );
  const sectionOf = (match: Match): string | undefined => mergedValue(match, ({ section }) => section);
  const [ours, theirs, base] = [versions.ours, versions.theirs, versions.base ?? []].map((blocks) => {
    const sections = new Map<string, Match[]>([['', []]]);
    for (const block of blocks) {
      const match = matchOf.get(block);
      if (match && sectionOf(match) === block.section) addTo(sections, block.section, match);
    }
    return sections;
  });
  const everywhere = <Item>(of: (sections: Map<string, Match[]>) => Item[]): Versions<Item[]> => {
    const [one = [], other = [], old = []] = [ours, theirs, base].map((each) => (each ? of(each) : []));
    return { ours: one, theirs: other, base: old };
  };
  const headings = new Map(
    SIDES.flatMap((side: SideName) => versions[side].filter(({ kind }) => kind === 'heading')).map(
      (block) => [block.section, block],
    ),
  );
  const sections = interleave(
    everywhere((each) => [...each.keys()]),
    (added) => {
      const sorted = inOrder(added, (section) => headings.get(section), isNewestFirst);
      // A subsection that one side added belongs to the section above, not to a new one of the other side.
      const levelOf = (section: string | undefined): number => headings.get(section ?? '')?.level ?? 0;
      const own = added.filter((section) => ours?.has(section));
      const others = added.filter((section) => !ours?.has(section));
      return levelOf(others[0]) > Math.min(...own.map(levelOf)) ? [...others, ...own] : sorted;
    },
  );
  return sections.flatMap((section) =>
    interleave(
      everywhere((each) => each.get(section) ?? []),
      (added) => inOrder(added, (match) => match.ours ?? match.theirs, isNewestFirst),
    ),
  );
}
