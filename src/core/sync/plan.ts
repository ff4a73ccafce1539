/** Works out how to settle a vault's git conflicts and conflict copies. It writes nothing. */
import { conflictLine, conflictSides, originalOfConflictCopy } from '../files/conflicts.ts';
import { isNotePath, vaultPath } from '../files/paths.ts';
import { DOT_FOLDERS } from '../lessons/catalog/lesson-files.ts';
import { Refusal } from '../refusal.ts';
import type { VaultAccess } from '../vault/access.ts';
import { existingSpelling, walkVault } from '../vault/walk.ts';
import { plain } from './blocks.ts';
import { kindOf, PLAIN_NOTE } from './file-kinds.ts';
import { movableSides, type GitHistory } from './history.ts';
import { SIDES, type Versions } from './match.ts';
import { mergeFile } from './merge-file.ts';
import { mapVersions } from './merge-text.ts';
import { mentions, renumbered, type Note, type Renumbered } from './references.ts';
import { findRenumberings, type Renumbering } from './renumber.ts';

export interface Plan {
  /** Each file's text as it was read, and as it should be, in the order in which to write them. */
  texts: Map<string, { before: string | null; after: string }>;
  /** The files that were merged. */
  settled: Set<string>;
  copies: { file: string; text: string; original: string }[];
  renumbered: Renumbering[];
  doubts: { file: string; renumbering: Renumbering }[];
}

interface Planning extends Plan {
  vault: VaultAccess;
  /** Every note that is not ignored. */
  notes: string[];
}

/** Two versions of a file that are to become one. */
interface Conflict {
  note: Note;
  versions: Versions<string>;
}

/** With no `files`, every one of ours. A file and its conflict copies go together, whichever of them is named. */
export async function planResolution(
  vault: VaultAccess,
  files: readonly string[],
  history: GitHistory | null,
): Promise<Plan> {
  const notes = (await walkVault(vault, DOT_FOLDERS)).files.filter(isNotePath);
  const plan: Planning = {
    vault,
    notes,
    texts: new Map(),
    settled: new Set(),
    copies: [],
    renumbered: [],
    doubts: [],
  };
  const named = new Set<string>();
  for (const typed of files) named.add(await namedOriginal(vault, typed));
  const isWanted = (path: string): boolean => named.size === 0 || named.has(path);

  const marked: Conflict[] = [];
  for (const path of notes.filter((each) => kindOf(vault.settings, each))) {
    await vault.yieldToUi();
    const conflict = markedConflict(vault, path, (await readIfPossible(plan, path)) ?? '', history);
    if (conflict) marked.push(conflict);
  }
  await settle(plan, marked, isWanted, history);

  let waiting: { file: string; original: string }[] = [];
  for (const file of notes) {
    const original = originalOfConflictCopy(file);
    if (original !== null && kindOf(vault.settings, original))
      waiting.push({ file, original: await existingSpelling(vault.files, original) });
  }
  // Each round takes in one copy of each file.
  while (waiting.length > 0) {
    const round = waiting.filter(
      ({ original }, at, all) => all.findIndex((each) => each.original === original) === at,
    );
    waiting = waiting.filter((copy) => !round.includes(copy));
    const found = new Map<Conflict, Plan['copies'][number]>();
    for (const { file, original } of round) {
      try {
        const conflict = await copyConflict(plan, file, original);
        found.set(conflict, { file, original, text: conflict.versions.theirs });
      } catch (error) {
        if (isWanted(original)) throw error;
      }
    }
    const settled = await settle(plan, [...found.keys()], isWanted, null);
    plan.copies.push(...settled.flatMap((conflict) => found.get(conflict) ?? []));
  }
  return plan;
}

async function namedOriginal({ files, settings }: VaultAccess, typed: string): Promise<string> {
  const path = await existingSpelling(files, vaultPath(typed, 'file'));
  if ((await files.read(path)) === null)
    throw new Refusal(`There is no file ${path} in the vault. Paths start at the vault's folder.`, 'file');
  const original = await existingSpelling(files, originalOfConflictCopy(path) ?? path);
  if (kindOf(settings, original)) return original;
  throw new Refusal(
    `${path} is not a lesson file, a log or a fleet file. Settle its conflict by hand.`,
    'file',
  );
}

async function read({ vault, texts }: Planning, path: string): Promise<string | null> {
  return texts.get(path)?.after ?? vault.files.read(path);
}

function readIfPossible(plan: Planning, path: string): Promise<string | null> {
  return read(plan, path).catch(() => null);
}

/** Git knows what each side wrote. Failing that, the markers tell it for the lines between them. */
function noteAt({ settings }: VaultAccess, path: string, text: string, history: GitHistory | null): Note {
  const kind = kindOf(settings, path) ?? PLAIN_NOTE;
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
  const versions = mapVersions(sides, (side) => side.text);
  return { note, versions: base === null ? { ...versions, isBaseRough: true } : { ...versions, base } };
}

async function copyConflict(plan: Planning, copy: string, path: string): Promise<Conflict> {
  const sides = { ours: (await read(plan, path)) ?? '', theirs: (await read(plan, copy)) ?? '' };
  if (SIDES.some((side) => conflictLine(sides[side]) !== null))
    throw new Refusal(`${copy} has git conflict markers of its own. Remove them, then try again.`);
  const kind = kindOf(plan.vault.settings, path) ?? PLAIN_NOTE;
  return { note: { path, kind, sides, areSidesExact: true }, versions: { ...sides, base: null } };
}

/** Merges the wanted conflicts, corrects the mentions in other notes, and gives the conflicts that it merged. */
async function settle(
  plan: Planning,
  conflicts: readonly Conflict[],
  isWanted: (path: string) => boolean,
  history: GitHistory | null,
): Promise<Conflict[]> {
  const all = conflicts.flatMap(({ note, versions }) =>
    findRenumberings(note.path, note.kind, versions, (number) => movableSides(number, history)[0]),
  );
  const chosen = withTied(conflicts, isWanted, all);
  const isChosen = (path: string): boolean => chosen.some(({ note }) => note.path === path);
  const renumberings = all.filter(({ file }) => isChosen(file));
  const record = async (file: string, { text, doubtful }: Renumbered): Promise<void> => {
    const before = plan.texts.has(file) ? (plan.texts.get(file)?.before ?? null) : await read(plan, file);
    plan.texts.set(file, { before, after: text });
    plan.doubts.push(...[...new Set(doubtful)].map((renumbering) => ({ file, renumbering })));
  };

  // The entries get their numbers last, so that a second run can finish one that was cut short.
  for (const path of renumberings.length > 0 ? plan.notes : []) {
    if (isChosen(path) || originalOfConflictCopy(path) !== null) continue;
    await plan.vault.yieldToUi();
    const text = (await readIfPossible(plan, path)) ?? '';
    if (renumberings.some((each) => mentions(each, path, text)))
      await record(path, renumbered(noteAt(plan.vault, path, text, history), text, renumberings));
  }
  const hasNewNumbers = ({ note }: Conflict): number =>
    Number(renumberings.some(({ file }) => file === note.path));
  for (const { note, versions } of chosen.sort((a, b) => hasNewNumbers(a) - hasNewNumbers(b))) {
    await record(note.path, mergeFile(note, versions, renumberings));
    plan.settled.add(note.path);
  }
  plan.renumbered.push(...renumberings);
  return chosen;
}

/**
 * The wanted conflicts, and those that a clashing number ties to them. Once a file is merged, nothing in it tells
 * which side wrote a mention.
 */
function withTied(
  conflicts: readonly Conflict[],
  isWanted: (path: string) => boolean,
  renumberings: readonly Renumbering[],
): Conflict[] {
  const refersTo = ({ note, versions }: Conflict, other: Conflict): boolean =>
    renumberings.some(
      (each) => each.file === other.note.path && mentions(each, note.path, versions[each.side]),
    );
  const chosen = new Set(conflicts.filter(({ note }) => isWanted(note.path)));
  for (const one of chosen)
    for (const other of conflicts) if (refersTo(one, other) || refersTo(other, one)) chosen.add(other);
  return [...chosen];
}
