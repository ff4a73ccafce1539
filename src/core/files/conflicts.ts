/** Recognises what two machines leave when both change a file: git's markers, or a sync tool's second copy. */
import { isObject } from '../json.ts';
import { addTo } from '../maps.ts';
import type { Line, Outline } from '../markdown/outline.ts';
import { scan } from '../markdown/scan.ts';
import { textIn } from '../markdown/sections.ts';
import type { Problem } from '../refusal.ts';
import { isNumberedCopy, originalOfConflictCopy } from './copy-names.ts';

const ROW_KEYWORD = /^(?:LESSON|INCIDENT|TASK)\s*$/;
export const HOW_TO_KEEP_BOTH = 'Choose "Keep both" in Obsidian, or run: mistake-ledger resolve';
const IN_CONFLICT = `Git conflict markers. Both sides are read until the conflict is settled. ${HOW_TO_KEEP_BOTH}`;

/** One git conflict, as the indexes of its marker lines. */
interface Hunk {
  open: number;
  /** Only the diff3 and zdiff3 styles have this marker. */
  base: number | null;
  divider: number;
  close: number;
}

/** Settles whether markers that look like a quotation, given with the lines between them, are a conflict. */
export type IsFromGit = (marked: string) => boolean;

/** A file as one side of its conflicts has it, without their markers. */
export interface Side {
  text: string;
  /** Where a line of `text` stands in the conflicted file. Both count from 1. */
  fileLine: (line: number) => number;
}

export interface Sides {
  ours: Side;
  theirs: Side;
  /**
   * What both started from, if the markers say. It is rough: the zdiff3 style moves lines that both sides added
   * out of the conflict, and they then seem to have been there before.
   */
  base: Side | null;
}

/** Every complete set of markers. One that stands inside another belongs to a side's text. */
function markedHunks(lines: readonly Line[]): Hunk[] {
  const hunks: Hunk[] = [];
  const unclosed: { open: number; base: number | null; dividers: number[] }[] = [];
  const underlinesTitle = (index: number): boolean => /^\p{L}.{6}$/u.test(lines[index - 1]?.text ?? '');
  lines.forEach(({ text }, index) => {
    const inner = unclosed.at(-1);
    if (/^<{7}(\s|$)/.test(text)) unclosed.push({ open: index, base: null, dividers: [] });
    else if (!inner) return;
    else if (/^\|{7}(\s|$)/.test(text) && inner.base === null)
      Object.assign(inner, { base: index, dividers: [] });
    else if (/^={7}\s*$/.test(text)) inner.dividers.push(index);
    else if (/^>{7}(\s|$)/.test(text)) {
      const { open, base, dividers } = inner;
      const divider = dividers.find((each) => !underlinesTitle(each)) ?? dividers[0];
      unclosed.pop();
      if (divider === undefined) return;
      while ((hunks.at(-1)?.open ?? -1) > open) hunks.pop();
      hunks.push({ open, base, divider, close: index });
    }
  });
  return hunks;
}

/**
 * Markers that lie wholly inside a code fence are taken for a quotation, since a lesson may well be about a bad
 * merge. They do count in a row, which is read in a fence too, and if they name the same branches as others that
 * count. `isFromGit` gets the text of any that are left.
 */
function conflictHunks(outline: Outline, isFromGit?: IsFromGit): Hunk[] {
  const { lines } = outline;
  const hunks = markedHunks(lines);
  const branches = ({ open, close }: Hunk): string => `${lines[open]?.text}\n${lines[close]?.text}`;
  const isQuoted = ({ open, close }: Hunk): boolean => {
    for (let at = close; at >= open || lines[at]?.kind === 'code'; at--) {
      if (lines[at]?.kind !== 'code' || ROW_KEYWORD.test(lines[at]?.text ?? '')) return false;
      if (at < open && lines[at]?.text.startsWith('>>>>>>>')) break;
    }
    return !isFromGit?.(textIn(outline, { start: open, end: close + 1 }));
  };
  const merged = new Set(hunks.filter((hunk) => !isQuoted(hunk)).map(branches));
  return hunks.filter((hunk) => merged.has(branches(hunk)));
}

function hunksIn(text: string, isFromGit?: IsFromGit): Hunk[] {
  return text.includes('<<<<<<<') ? conflictHunks(scan(text), isFromGit) : [];
}

/** The line, from 1, on which the first git conflict starts. */
export function conflictLine(text: string, isFromGit?: IsFromGit): number | null {
  const [first] = hunksIn(text, isFromGit);
  return first ? first.open + 1 : null;
}

/** Whether all of the text's markers look like a quotation, so that only git can tell if they are a conflict. */
export function onlyQuotesConflict(text: string): boolean {
  return conflictLine(text) === null && conflictLine(text, () => true) !== null;
}

/** Where to insert a line that belongs at this index so that both sides have it: above any conflict around it. */
export function outsideConflict(text: string, index: number): number {
  return hunksIn(text).find(({ open, close }) => open < index && index <= close)?.open ?? index;
}

/** The whole file as each side has it, or null when it has no git conflict. A side may have an older one of its own. */
export function conflictSides(text: string, isFromGit?: IsFromGit): Sides | null {
  if (!text.includes('<<<<<<<')) return null;
  const outline = scan(text);
  const { lines } = outline;
  const hunks = conflictHunks(outline, isFromGit);
  if (hunks.length === 0) return null;
  const side = (markers: (hunk: Hunk) => [above: number, below: number]): Side => {
    const kept: number[] = [];
    const keep = (from: number, to: number): void => {
      for (let index = from; index < to; index++) kept.push(index);
    };
    let next = 0;
    for (const hunk of hunks) {
      const [above, below] = markers(hunk);
      keep(next, hunk.open);
      keep(above + 1, below);
      next = hunk.close + 1;
    }
    keep(next, lines.length);
    const body = kept.map((index) => text.slice(lines[index]?.start, lines[index + 1]?.start));
    return {
      text: text.slice(0, lines[0]?.start) + body.join(''),
      fileLine: (line) => (kept[line - 1] ?? lines.length - 1) + 1,
    };
  };
  return {
    ours: side(({ open, base, divider }) => [open, base ?? divider]),
    theirs: side(({ divider, close }) => [divider, close]),
    base: hunks.every(({ base }) => base !== null) ? side(({ base, divider }) => [base ?? 0, divider]) : null,
  };
}

/**
 * What `read` finds in a text. During a git conflict it reads each side whole, and gives what either has in the
 * file's order, with the file's own number as each `line`. What both have comes once: by default, items that differ in
 * nothing but their line.
 */
export function readBothSides<Item>(
  text: string,
  read: (text: string) => readonly Item[],
  identity: (item: Item) => string = (item) => JSON.stringify(hasLine(item) ? { ...item, line: 0 } : item),
): Item[] {
  const sides = conflictSides(text);
  if (!sides) return [...read(text)];
  const readSide = ({ text: own, fileLine }: Side): Item[] =>
    readBothSides(own, read, identity).map((item) =>
      hasLine(item) ? { ...item, line: fileLine(item.line) } : item,
    );
  const ours = readSide(sides.ours);
  const unmatched = new Map<string, Item[]>();
  for (const item of ours) addTo(unmatched, identity(item), item);
  const onlyTheirs = readSide(sides.theirs).filter((item) => !unmatched.get(identity(item))?.pop());
  const lineOf = (item: Item): number => (hasLine(item) ? item.line : 0);
  return [...ours, ...onlyTheirs].sort((a, b) => lineOf(a) - lineOf(b));
}

function hasLine(item: unknown): item is { line: number } {
  return isObject(item) && typeof item.line === 'number';
}

/** The problem to report for a text that has a git conflict, or none. */
export function conflictProblems(file: string, text: string, isFromGit?: IsFromGit): Problem[] {
  const line = conflictLine(text, isFromGit);
  return line === null ? [] : [{ file, line, message: IN_CONFLICT }];
}

/** The problem to report for a sync tool's conflict copy. */
export function conflictCopyProblem(copy: string, original: string): Problem {
  const what = isNumberedCopy(copy) ? 'Named like an iCloud' : 'A sync';
  const message = `${what} conflict copy of ${original}. What only this copy holds is not read. ${HOW_TO_KEEP_BOTH}`;
  return { file: copy, line: null, message };
}

/** Whether the problem is git's markers, which hide nothing from a reader. */
export function isMarkedConflict({ message }: Problem): boolean {
  return message === IN_CONFLICT;
}

/** Whether "Keep both" and `resolve` settle this problem. */
export function isConflict(problem: Problem): boolean {
  return isMarkedConflict(problem) || originalOfConflictCopy(problem.file) !== null;
}
