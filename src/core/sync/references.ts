/** Keeps each mention of a renumbered entry pointing at the entry that its writer meant. */
import { nameOf, withoutMd } from '../files/paths.ts';
import { termsOf } from '../search/terms.ts';
import { plain, type Block } from './blocks.ts';
import { splitFile, type FileKind } from './file-kinds.ts';
import { sameBlocks, SIDES, type SideName } from './match.ts';
import type { EntryNumber, Renumbering } from './renumber.ts';

export interface Note {
  path: string;
  kind: FileKind;
  /** The note as each side had it, which tells who wrote a mention. */
  sides: Record<SideName, string>;
  /** False if `sides` may already hold what the other side wrote, so that a mention in both may be either's. */
  areSidesExact: boolean;
}

export interface Renumbered {
  text: string;
  /** Those whose old number is mentioned where nothing tells which entry is meant. It was left as it is. */
  doubtful: Renumbering[];
}

/** A bare number is a mention only after words such as these, or in a link to its heading. */
const BEFORE_LIST_NUMBER =
  /\b(?:lessons?|hard-won)\s#?|\b(?:see|also|rule|and|or|like|in|to|of|as|with|than)\s#|\(#|\[\[[^[\]#]{0,200}#/
    .source;

/** Finds a number in a line of this note. Its first group is what stands before the number. */
function mentionPattern({ file, kind, from }: EntryNumber, path: string, line: string): RegExp | null {
  const number = `${from.replace(/[^\p{L}\d_-]/gu, '\\$&')}(?![\\w-]|[.,]\\d)`;
  if (kind !== 'list') return new RegExp(`(^|[^\\w-])${number}`, 'gi');
  const namesList = path === file || line.includes(withoutMd(nameOf(file))) || /hard.?won/i.test(line);
  return namesList ? new RegExp(`(${BEFORE_LIST_NUMBER})${number}`, 'gi') : null;
}

export function mentions(number: EntryNumber, path: string, text: string): boolean {
  const spelling = number.from.toLowerCase();
  return text
    .split('\n')
    .some((line) => line.toLowerCase().includes(spelling) && mentionPattern(number, path, line)?.test(line));
}

interface Replacement {
  at: number;
  from: string;
  to: string;
}

/**
 * Writes the new numbers into one version of a note: into the mentions that the renumbered side wrote and, if
 * `side` says whose version this is, into that side's entries.
 */
export function renumbered(
  note: Note,
  text: string,
  all: readonly Renumbering[],
  side?: SideName,
): Renumbered {
  const doubtful = new Set<Renumbering>();
  if (!all.some((each) => each.file === note.path || mentions(each, note.path, text)))
    return { text, doubtful: [] };
  const { blocks, tail } = splitFile(note.kind, text);
  const writersOf = writerFinder(note, blocks);
  const ownNumbers = new Set(blocks.flatMap(({ numbers = [] }) => numbers.map(({ value }) => value)));
  // Every file counts for itself, so in one that has a lesson-0004 of its own, that is the one meant.
  const candidates = all.filter(({ file, from }) => file === note.path || !ownNumbers.has(from));

  const mentionsIn = (block: Block, line: string, lineAt: number): Replacement[] =>
    candidates.flatMap((renumbering) => {
      const { from, to } = renumbering;
      const pattern = mentionPattern(renumbering, note.path, line);
      const found = [...(pattern ? line.matchAll(pattern) : [])]
        .map(({ index, 1: before = '' }) => lineAt + index + before.length)
        .filter((at) => !block.numbers?.some((own) => own.at === at));
      if (found.length === 0) return [];
      const namesakes = candidates.filter((each) => each.from === from && mentions(each, note.path, line));
      const isElsewhere = renumbering.file !== note.path;
      if (isElsewhere && namesakes.some(({ file }) => file === note.path)) return [];
      const writers = writersOf(block, line);
      if (!writers.includes(renumbering.side) || (writers.length > 1 && note.areSidesExact)) return [];
      const isSure =
        writers.length === 1 && !(isElsewhere && namesakes.some(({ file }) => file !== renumbering.file));
      const isMeant = isSure || speaksOf(block.text, renumbering);
      if (isMeant === null) doubtful.add(renumbering);
      return isMeant ? found.map((at) => ({ at, from, to })) : [];
    });

  const own = all.filter((each) => each.file === note.path && each.side === side);
  const texts = blocks.map((block) => {
    const numbers = (block.numbers ?? []).flatMap(({ at, value }): Replacement | [] => {
      const renumbering = own.find(({ from, entry }) => from === value && entry === block.text);
      return renumbering ? { at, from: value, to: renumbering.to } : [];
    });
    const lines = [...block.text.matchAll(/[^\r\n]+/g)];
    const mentioned = lines.flatMap(({ 0: line, index }) => mentionsIn(block, line, index));
    return block.gap + replaced(block.text, [...numbers, ...mentioned]);
  });
  const mark = text.startsWith('\uFEFF') ? '\uFEFF' : '';
  const reworded = mark + texts.join('') + tail;
  return { text: note.kind.followRewording?.(text, reworded) ?? reworded, doubtful: [...doubtful] };
}

function replaced(text: string, replacements: readonly Replacement[]): string {
  return [...new Map(replacements.map((each) => [each.at, each])).values()]
    .sort((a, b) => b.at - a.at)
    .reduce((result, { at, from, to }) => result.slice(0, at) + to + result.slice(at + from.length), text);
}

/** Tells which sides have a line. Two entries may well have the same line, so it must be in the same entry. */
function writerFinder(note: Note, blocks: readonly Block[]): (block: Block, line: string) => SideName[] {
  const sides = SIDES.map((side) => {
    const text = note.sides[side];
    return { side, text, partners: sameBlocks(blocks, splitFile(note.kind, text).blocks) };
  });
  return (block, line) =>
    sides.flatMap(({ side, text, partners }) => {
      const place = partners.get(block)?.text ?? (block.parts ? '' : text);
      return plain(place).split('\n').includes(line.trimEnd()) ? side : [];
    });
}

/** Whether a text is plainly about the renumbered entry, or plainly about its rival. Null if its words do not tell. */
function speaksOf(text: string, { entry, rival }: Renumbering): boolean | null {
  const [words, one, other] = [text, entry, rival].map((each) => new Set(termsOf(each)));
  const sharedOnlyWith = (wanted = new Set<string>(), unwanted = new Set<string>()): number =>
    [...(words ?? [])].filter((word) => wanted.has(word) && !unwanted.has(word)).length;
  const [forEntry, forRival] = [sharedOnlyWith(one, other), sharedOnlyWith(other, one)];
  return forEntry > forRival * 2 ? true : forRival > forEntry * 2 ? false : null;
}
