/** The headings or blocks that a broken `#` link may have meant. */
import { headingIndex, type Anchors } from '../markdown/anchors.ts';
import { headingAnchor } from '../markdown/links.ts';
import { cheapest, nameDistance, toName, type Name } from './names.ts';

/** With more headings of one name than this, a list of them is no help. */
const MOST_CHOICES = 50;

interface Heading {
  index: number;
  title: string;
  level: number;
  name: Name;
  /** The headings that it stands under, outermost first. */
  parents: Heading[];
}

/** A heading, and one heading for each part of the link, of which it is the last. */
interface Match {
  heading: Heading;
  chain: Heading[];
  distance: number;
}

/** Each answer is a whole subpath, such as `#Week 2#Totals`. */
export function suggestAnchors(anchors: Anchors, subpath: string): string[] {
  const parts = subpath.split('#').filter((part) => part.trim() !== '');
  const last = parts.at(-1) ?? '';
  if (last.startsWith('^')) {
    const written = toName(last);
    const ids = cheapest([...new Set(anchors.blocks)], (id) => nameDistance(written, toName(id)));
    return ids.map((id) => `#^${id}`);
  }
  const best = cheapest(matchChain(headingTree(anchors), parts.map(toName)), ({ distance }) => distance);
  if (best.length > MOST_CHOICES) return [];
  return best.flatMap((match) => subpathTo(anchors, match, best.length > 1) ?? []);
}

function headingTree({ headings }: Anchors): Heading[] {
  let open: Heading[] = [];
  return headings.map(({ title, level }, index) => {
    const parents = open.filter((parent) => parent.level < level);
    const heading = { index, title, level, name: toName(title), parents };
    open = [...parents, heading];
    return heading;
  });
}

/** The headings that are near the last name, and stand under headings that are near each name before it. */
function matchChain(headings: readonly Heading[], names: readonly Name[]): Match[] {
  let matches: Match[] = [];
  for (const [depth, name] of names.entries()) {
    const above = new Map(matches.map((match) => [match.heading, match]));
    matches = headings.flatMap((heading) => {
      const parent = heading.parents.flatMap((each) => above.get(each) ?? []).at(-1);
      if (depth > 0 && !parent) return [];
      const distance = (parent?.distance ?? 0) + nameDistance(name, heading.name);
      return distance < Infinity ? { heading, chain: [...(parent?.chain ?? []), heading], distance } : [];
    });
    // A parent that is there as written is the one that was meant, even if the child is not under it.
    matches = cheapest(matches, ({ distance }) => distance);
  }
  return matches;
}

/**
 * The link's own chain, with as many more parents as it takes to lead to this heading and not to an earlier one of its
 * name. One of several choices always names its parent. Null when no link can reach the heading.
 */
function subpathTo(anchors: Anchors, { heading, chain }: Match, isChoice: boolean): string | null {
  const lineage = [...heading.parents, heading];
  for (let named = isChoice ? 2 : 1; named <= Math.max(lineage.length, 2); named++) {
    const subpath = lineage
      .filter((each, at) => chain.includes(each) || at >= lineage.length - named)
      .map(({ title }) => `#${headingAnchor(title)}`)
      .join('');
    if (headingIndex(anchors, subpath) === heading.index) return subpath;
  }
  return null;
}
