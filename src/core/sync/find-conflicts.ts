/** Finds the files that two machines left in two versions, and reads those versions. */
import { conflictLine, conflictSides } from '../files/conflicts.ts';
import { isNumberedCopy, originalOfConflictCopy } from '../files/copy-names.ts';
import { folderOf, foldPath } from '../files/paths.ts';
import { isPossibleNote } from '../lessons/catalog/lesson-files.ts';
import { addTo } from '../maps.ts';
import { scan } from '../markdown/scan.ts';
import { Refusal } from '../refusal.ts';
import type { VaultAccess } from '../vault/access.ts';
import { existingSpelling } from '../vault/walk.ts';
import { plain, withLineEnds, withoutBlocks, type Block } from './blocks.ts';
import { kindOf, PLAIN_NOTE, splitFile, type FileKind } from './file-kinds.ts';
import type { GitHistory } from './history.ts';
import { mapVersions, ownNumber, sameBlocks, SIDES, wordsOf, type Versions } from './match.ts';
import { withMisplacedEntriesBack } from './misplaced.ts';
import type { Note } from './references.ts';

/** Two versions of a file that are to become one. */
export interface Conflict {
  note: Note;
  versions: Versions<string>;
}

export interface Copy {
  file: string;
  original: string;
}

async function readIfPossible({ files }: VaultAccess, path: string): Promise<string> {
  return (await files.read(path).catch(() => null)) ?? '';
}

/** The kind of a file as it is now. Only a possible note has to be read for that. */
export async function kindAt(vault: VaultAccess, path: string): Promise<FileKind | null> {
  const { settings } = vault;
  return kindOf(settings, path, isPossibleNote(settings, path) ? await readIfPossible(vault, path) : '');
}

export async function gitConflicts(
  vault: VaultAccess,
  paths: readonly string[],
  history: GitHistory | null,
): Promise<Conflict[]> {
  const conflicts: Conflict[] = [];
  for (const path of paths) {
    if (!(await kindAt(vault, path))) continue;
    await vault.yieldToUi();
    const text = await readIfPossible(vault, path);
    const conflict =
      markedConflict(vault, path, text, history) ??
      deletionConflict(vault, path, text, history) ??
      twinConflict(vault, path, text);
    if (conflict) conflicts.push(conflict);
  }
  return conflicts;
}

export async function conflictCopies(vault: VaultAccess, paths: readonly string[]): Promise<Copy[]> {
  const copies: Copy[] = [];
  for (const file of paths) {
    const original = originalOfConflictCopy(file);
    if (original !== null && (await kindAt(vault, original)))
      copies.push({ file, original: await existingSpelling(vault.files, original) });
  }
  return copies;
}

/** A numbered file is taken for a copy if it has more than headings in common with its original. */
export async function isPlainlyCopy(vault: VaultAccess, { file, original }: Copy): Promise<boolean> {
  if (!isNumberedCopy(file)) return true;
  const kind = (await kindAt(vault, original)) ?? PLAIN_NOTE;
  const blocksOf = async (path: string): Promise<Block[]> =>
    splitFile(kind, await readIfPossible(vault, path)).blocks;
  return [...sameBlocks(await blocksOf(file), await blocksOf(original)).keys()].some(
    ({ kind: own, parts, text }) =>
      parts ?? (own !== 'property' && own !== 'heading' && !text.startsWith('#')),
  );
}

/** Git knows what each side wrote. Failing that, the markers tell it for the lines between them. */
export function noteAt(
  { settings }: VaultAccess,
  path: string,
  text: string,
  history: GitHistory | null,
): Note {
  const kind = kindOf(settings, path, text) ?? PLAIN_NOTE;
  const [ours = null, theirs = null] = SIDES.map((side) => history?.read(side, path));
  if (ours !== null && theirs !== null) return { path, kind, sides: { ours, theirs }, areSidesExact: true };
  const marked = conflictSides(text);
  const sides = { ours: marked?.ours.text ?? text, theirs: marked?.theirs.text ?? text };
  return { path, kind, sides, areSidesExact: false };
}

function markedConflict(
  vault: VaultAccess,
  path: string,
  text: string,
  history: GitHistory | null,
): Conflict | null {
  if (!text.includes('<<<<<<<')) return null;
  const note = noteAt(vault, path, text, history);
  const base = history?.read('base', path) ?? null;
  const isFromGit = (markers: string): boolean =>
    base !== null && SIDES.every((side) => !plain(note.sides[side]).includes(plain(markers)));
  const sides = conflictSides(text, isFromGit);
  if (!sides) return null;
  // The markers show each side with what git's merge by lines made of the rest, so git's own versions are better.
  if (base !== null && note.areSidesExact && isAsGitLeftIt(text, base, note.sides))
    return { note, versions: asCheckedOut(text, { ...note.sides, base }) };
  const marked = mapVersions(sides, (side) => side.text);
  const versions = {
    ...marked,
    ours: withMisplacedEntriesBack(note.kind, marked.ours, marked.theirs),
    theirs: withMisplacedEntriesBack(note.kind, marked.theirs, marked.ours),
  };
  return { note, versions: base === null ? { ...versions, isBaseRough: true } : { ...versions, base } };
}

/** Git may store a file with other line ends than it checks out. */
function asCheckedOut(text: string, versions: Versions<string>): Versions<string> {
  const { eol } = scan(text);
  return mapVersions(versions, (each) => (scan(each).eol === eol ? each : withLineEnds(each, eol)));
}

/** Whether nobody has added a line to a conflicted file, or removed one that the merge should keep. */
function isAsGitLeftIt(text: string, base: string, sides: Note['sides']): boolean {
  const linesOf = (each: string): Set<string> => new Set(plain(each).split('\n').filter(Boolean));
  const [now, old, ours, theirs] = [linesOf(text), linesOf(base), linesOf(sides.ours), linesOf(sides.theirs)];
  const isKnown = (line: string): boolean =>
    /^[<|=>]{7}/.test(line) || [old, ours, theirs].some((lines) => lines.has(line));
  const isOwed = (line: string): boolean => !old.has(line) || (ours.has(line) && theirs.has(line));
  return [...now].every(isKnown) && [...ours, ...theirs].filter(isOwed).every((line) => now.has(line));
}

/** Where one side deleted a file and the other changed it, git leaves the changed one, with no markers. */
function deletionConflict(
  vault: VaultAccess,
  path: string,
  text: string,
  history: GitHistory | null,
): Conflict | null {
  const base = history?.unmerged?.includes(path) && history.read('base', path);
  if (!base) return null;
  const note = noteAt(vault, path, text, history);
  const [deleted] = SIDES.filter((side) => note.sides[side] === '');
  const isUntouched = SIDES.some((side) => plain(note.sides[side]) === plain(text));
  if (!deleted || !isUntouched) return null;
  // The entries are gone on that side, but the rest of the file stays around those that the other side keeps.
  const emptied = withoutBlocks(splitFile(note.kind, base), ({ parts }) => parts !== undefined);
  return { note, versions: asCheckedOut(text, { base, ours: text, theirs: text, [deleted]: emptied }) };
}

/**
 * Git's own merge sees no conflict if two rows with one id stand apart. Each is then taken for the addition of one
 * side. Outside the fleet's folder such twins are more often a writer's own numbering.
 */
function twinConflict({ settings }: VaultAccess, path: string, text: string): Conflict | null {
  const kind = kindOf(settings, path);
  if (!kind || kind.isLog || foldPath(folderOf(path)) !== foldPath(settings.fleetFolder)) return null;
  const split = splitFile(kind, text);
  const holders = new Map<string, Block[]>();
  for (const block of split.blocks) {
    const id = ownNumber(block);
    if (id && /\d$/.test(id)) addTo(holders, id, block);
  }
  const twins = [...holders.values()].filter(
    ([one, other, third]) => one && other && !third && wordsOf(one) !== wordsOf(other),
  );
  if (twins.length === 0) return null;
  const without = (blocks: (Block | undefined)[]): string =>
    (text.startsWith('\uFEFF') ? '\uFEFF' : '') + withoutBlocks(split, (block) => blocks.includes(block));
  return {
    note: { path, kind, sides: { ours: text, theirs: text }, areSidesExact: false },
    versions: {
      base: without(twins.flat()),
      ours: without(twins.map(([, later]) => later)),
      theirs: without(twins.map(([earlier]) => earlier)),
    },
  };
}

/** The original is our side, and the copy theirs. */
export function copyConflict(
  vault: VaultAccess,
  { file: copy, original: path }: Copy,
  sides: Note['sides'],
): Conflict {
  if (SIDES.some((side) => conflictLine(sides[side]) !== null))
    throw new Refusal(`${copy} has git conflict markers of its own. Remove them, then try again.`);
  const kind = kindOf(vault.settings, path, sides.ours) ?? PLAIN_NOTE;
  return { note: { path, kind, sides, areSidesExact: true }, versions: { ...sides, base: null } };
}
