/** Merges two versions of a file block by block. The numbers of their entries must no longer clash. */
import { asFencedVersion } from '../files/other-version.ts';
import { scan } from '../markdown/scan.ts';
import { Refusal } from '../refusal.ts';
import { arrange, changedValue, mergedValue } from './arrange.ts';
import { plain, withLineEnds, type Block, type SplitText } from './blocks.ts';
import { mergedLines, withPlainSectionsMerged } from './by-lines.ts';
import { splitFile, type FileKind } from './file-kinds.ts';
import { withHeadingsFollowed } from './follow-headings.ts';
import { isRemoved, mapVersions, matchBlocks, SIDES, type Match, type Versions } from './match.ts';
import { mergedRow } from './table-claims.ts';

const BOM = '\uFEFF';

interface Merging {
  eol: string;
  isLog: boolean;
  isNewestFirst: boolean;
}

/** The result has our line ends. Refuses rather than give a text in which an entry would not read back. */
export function mergeText(path: string, kind: FileKind, texts: Versions<string>): string {
  const { eol } = scan(/[\r\n]/.test(texts.ours) ? texts.ours : texts.theirs);
  const parting = partingLine(texts);
  const whole = mapVersions(withHeadingsFollowed(kind, texts), (text): SplitText => {
    const movable = kind.makeMovable?.(text, parting) ?? text;
    const lines = (scan(movable).eol === eol ? movable : withLineEnds(movable, eol)).replace(BOM, '');
    return splitFile(kind, lines === '' || /[\r\n]$/.test(lines) ? lines : lines + eol);
  });
  const split = withPlainSectionsMerged(kind, whole);
  const versions = mapVersions(split, ({ blocks }) => blocks);
  const merging = { eol, isLog: kind.isLog ?? false, isNewestFirst: runsNewestFirst(kind, versions) };
  const { text, kept } = mergeBlocks(versions, merging);
  const merged = text + changedValue(split.base?.tail, split.ours.tail, split.theirs.tail);

  const entries = kept.filter(({ ours, theirs }) => (ours ?? theirs)?.parts).length;
  if (splitFile(kind, merged).blocks.filter(({ parts }) => parts).length < entries) {
    throw new Refusal(
      `${path} was left as it is: merged, some of its entries would no longer be read. Look for a code fence or comment that is never closed.`,
    );
  }
  const sides = SIDES.map((side) => texts[side]);
  const ended = sides.some((side) => /[\r\n]$/.test(side)) ? merged : merged.replace(/\r?\n$|\r$/, '');
  return (sides.some((side) => side.startsWith(BOM)) ? BOM : '') + ended;
}

/** The index of the first line in which the sides differ. */
function partingLine({ ours, theirs }: Versions<string>): number {
  const [one = [], other = []] = [ours, theirs].map((text) => plain(text).split('\n'));
  const at = one.findIndex((line, index) => line !== other[index]);
  return at < 0 ? one.length : at;
}

function runsNewestFirst(kind: FileKind, versions: Versions<readonly Block[]>): boolean {
  for (const blocks of [versions.base ?? [], versions.ours, versions.theirs]) {
    const orders = blocks.flatMap(({ order }) => order ?? []);
    const [first = '', last = ''] = [orders[0], orders.at(-1)];
    if (first !== last) return first > last;
  }
  return kind.isNewestFirst ?? false;
}

function mergeBlocks(
  versions: Versions<readonly Block[]>,
  merging: Merging,
): { text: string; kept: Match[] } {
  const matches = matchBlocks(versions, merging.isLog);
  const isHeading = ({ ours, theirs }: Match): boolean => (ours ?? theirs)?.kind === 'heading';
  const sectionOf = (match: Match): string | undefined => mergedValue(match, ({ section }) => section);
  const inUse = new Set(matches.filter((match) => !isRemoved(match)).map(sectionOf));
  // A heading that one side removed stays for what the other side put under it.
  const staying = matches.filter(
    (match) => !isRemoved(match) || (isHeading(match) && inUse.has(sectionOf(match))),
  );
  const kept = arrange(staying, versions, merging.isNewestFirst);
  return { text: joined(kept, versions, merging), kept };
}

/** Each other version follows the text in use, and stands there once however often the same sides are merged. */
function joined(kept: readonly Match[], versions: Versions<readonly Block[]>, merging: Merging): string {
  const gapAbove = gapFinder(versions, merging.eol);
  const blockOf = (match: Match | undefined): Block | undefined => match?.ours ?? match?.theirs;
  const merged = kept.map((match) => ({ match, ...mergeMatch(match, versions.isBaseRough, merging) }));
  const inUse = new Set(merged.flatMap(({ text, other }) => (other ? plain(text) : [])));
  const marked = new Set(kept.map((match) => plain(blockOf(match)?.other ?? '')));
  const pieces: string[] = [];
  let waiting: Block[] = [];
  merged.forEach(({ match, text, other }, index) => {
    const [gap, next, held] = [gapAbove(match, kept[index - 1]), kept[index + 1], blockOf(match)?.other];
    if (held === undefined || !inUse.has(plain(held))) pieces.push(gap + text);
    if (other && !marked.has(plain(other.text))) waiting.push(other);
    if (blockOf(next)?.isUnlabelled && !blockOf(next)?.isHeader) return;
    for (const { asOtherVersion, text: own } of waiting) {
      if (!asOtherVersion) pieces.push(merging.eol + asFencedVersion('', '', own));
      else pieces.push((index === 0 && next ? gapAbove(next, match) : gap) + asOtherVersion(own));
    }
    waiting = [];
  });
  return pieces.join('');
}

/** Two blocks keep the gap that they had on a side. New neighbours get the one that is usual between their kinds. */
function gapFinder(
  versions: Versions<readonly Block[]>,
  eol: string,
): (match: Match, above?: Match) => string {
  const previous = new Map<Block, Block | undefined>();
  const usual = new Map<string, string>();
  const kinds = (above: Block | undefined, block: Block | undefined): string =>
    `${above?.kind} ${block?.kind}`;
  for (const blocks of [versions.theirs, versions.ours]) {
    blocks.forEach((block, index) => {
      previous.set(block, blocks[index - 1]);
      usual.set(kinds(blocks[index - 1], block), block.gap);
    });
  }
  return (match, above) => {
    const neighbours = SIDES.filter((side) => {
      const block = match[side];
      return block && previous.get(block) === above?.[side] && (!above || above[side]);
    });
    const [side] = neighbours;
    if (side) return (neighbours.length > 1 ? mergedValue(match, ({ gap }) => gap) : match[side]?.gap) ?? '';
    const [block, upper] = [match.ours ?? match.theirs, above?.ours ?? above?.theirs];
    if (!block || !upper) return '';
    if (block.kind === 'row' && !block.isHeader) return upper.kind === 'row' ? '' : eol;
    if (block.isHeader) return block.gap || eol;
    // A field has the gap of its own entry's style, and must not run into a paragraph above it.
    if (block.asOtherVersion || block.other !== undefined) return block.gap;
    if (block.kind === 'item' && upper.kind === 'item') return usual.get(kinds(upper, block)) ?? '';
    return usual.get(kinds(upper, block)) || block.gap || eol;
  };
}

/** `other` is their block, if both changed it and a person has to choose. */
function mergeMatch(
  { base, ours, theirs }: Match,
  isBaseRough: boolean | undefined,
  merging: Merging,
): { text: string; other?: Block } {
  if (!ours || !theirs) return { text: (ours ?? theirs)?.text ?? '' };
  const [was, one, other] = [base && plain(base.text), plain(ours.text), plain(theirs.text)];
  if (other === was || (one === other && one !== was)) return { text: ours.text };
  if (one === was) return { text: theirs.text };
  if (ours.kind === 'row') {
    if (theirs.words === ours.words || theirs.words === base?.words) return { text: ours.text };
    if (ours.words === base?.words) return { text: theirs.text };
    const row = base && !ours.isHeader ? mergedRow(ours.text, base.text, theirs.text) : null;
    // The other version is marked with the name of the row that stays.
    return row === null ? { text: ours.text, other: { ...ours, text: theirs.text } } : { text: row };
  }
  if (ours.parts && theirs.parts) {
    const parts = { ours: ours.parts(), theirs: theirs.parts(), base: base?.parts?.() ?? null, isBaseRough };
    return { text: mergeBlocks(parts, { ...merging, isNewestFirst: false }).text };
  }
  // Two headings are one block only if they say the same, but for letter case and marks.
  if (ours.kind === 'heading') return { text: ours.text };
  const text =
    ours.pick?.(ours.text, theirs.text) ??
    (ours.asOtherVersion || !base ? null : mergedLines(ours.text, base.text, theirs.text));
  return text === null ? { text: ours.text, other: theirs } : { text };
}
