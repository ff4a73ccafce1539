/** Works out how to settle a vault's git conflicts and conflict copies. It writes nothing. */
import { conflictLine } from '../files/conflicts.ts';
import { originalOfConflictCopy } from '../files/copy-names.ts';
import { vaultPath } from '../files/paths.ts';
import { buildCatalog, loadCatalog, type Catalog } from '../lessons/catalog/catalog.ts';
import { hiddenLessons, isLessonPath } from '../lessons/catalog/lesson-files.ts';
import { parseLessonFile } from '../lessons/catalog/parse.ts';
import { MERGED } from '../lessons/catalog/provenance.ts';
import { isMergedInCircle } from '../lessons/changes/merge-history.ts';
import type { LessonFile } from '../lessons/lesson.ts';
import { Refusal, type Problem } from '../refusal.ts';
import { isMarkdownPath } from '../settings/sources.ts';
import type { VaultAccess } from '../vault/access.ts';
import { existingSpelling, walkWith } from '../vault/walk.ts';
import { disputes } from './disputes.ts';
import {
  conflictCopies,
  copyConflict,
  gitConflicts,
  isPlainlyCopy,
  kindAt,
  noteAt,
  type Conflict,
  type Copy,
} from './find-conflicts.ts';
import { movableSides, type GitHistory } from './history.ts';
import { SIDES, type Versions } from './match.ts';
import { mergeFile } from './merge-file.ts';
import { withoutMovedEntries } from './moved-away.ts';
import { mentions, renumbered, type Renumbered } from './references.ts';
import { findRenumberings, type Renumbering } from './renumber.ts';
import { withActiveAgain, withBrokenMergesUndone } from './undo-merges.ts';

export interface Plan {
  /** Each file's text as it was read, and as it should be, in the order in which to write them. */
  texts: Map<string, { before: string | null; after: string }>;
  /** The files that were merged. */
  settled: Set<string>;
  copies: { file: string; text: string; original: string }[];
  renumbered: Renumbering[];
  /** What was decided, and needs nobody. */
  notes: string[];
  /** What a person should check. */
  problems: Problem[];
}

interface Planning extends Plan {
  vault: VaultAccess;
  /** Every note that is not ignored. */
  paths: string[];
  /** The files that have a git conflict or a conflict copy. */
  unsettled: Set<string>;
  /** Read when it is first needed. */
  catalog?: Catalog;
}

/** With no `files`, every one of ours. A file and its conflict copies go together, whichever of them is named. */
export async function planResolution(
  vault: VaultAccess,
  files: readonly string[],
  history: GitHistory | null,
): Promise<Plan> {
  const paths = (await walkWith(vault, hiddenLessons(vault.settings))).files.filter(isMarkdownPath);
  const plan: Planning = {
    vault,
    paths,
    unsettled: new Set(),
    texts: new Map(),
    settled: new Set(),
    copies: [],
    renumbered: [],
    notes: [],
    problems: [],
  };
  const named = new Set<string>();
  for (const typed of files) for (const path of await namedFiles(vault, typed)) named.add(path);
  const isWanted = (path: string): boolean => named.size === 0 || named.has(path);

  const marked = await gitConflicts(vault, paths, history);
  const copies: Copy[] = [];
  for (const copy of await conflictCopies(vault, paths)) {
    if (named.has(copy.file) || (await isPlainlyCopy(vault, copy))) copies.push(copy);
    else if (isWanted(copy.original)) {
      const message = `It shares no entry with ${copy.original}, so it was left alone. If it is a conflict copy, name it to resolve. If not, rename it.`;
      plan.problems.push({ file: copy.file, line: null, message });
    }
  }
  plan.unsettled = new Set([
    ...marked.map(({ note }) => note.path),
    ...copies.map(({ original }) => original),
  ]);
  await settle(plan, marked, isWanted, history);
  await takeInCopies(plan, copies, isWanted);
  await restoreCircles(plan, isWanted);
  return plan;
}

/** Each round takes in one copy of each file. */
async function takeInCopies(
  plan: Planning,
  copies: readonly Copy[],
  isWanted: (path: string) => boolean,
): Promise<void> {
  let waiting = copies;
  while (waiting.length > 0) {
    const round = waiting.filter(
      ({ original }, at, all) => all.findIndex((each) => each.original === original) === at,
    );
    waiting = waiting.filter((copy) => !round.includes(copy));
    const found = new Map<Conflict, Plan['copies'][number]>();
    for (const { file, original } of round) {
      try {
        const [ours, theirs] = [(await read(plan, original)) ?? '', (await read(plan, file)) ?? ''];
        found.set(copyConflict(plan.vault, { file, original }, { ours, theirs }), {
          file,
          original,
          text: theirs,
        });
      } catch (error) {
        if (isWanted(original)) throw error;
      }
    }
    const settled = await settle(plan, [...found.keys()], isWanted, null);
    plan.copies.push(...settled.flatMap((conflict) => found.get(conflict) ?? []));
  }
}

/** The file that was named, and its original if it is a conflict copy. */
async function namedFiles(vault: VaultAccess, typed: string): Promise<string[]> {
  const { files } = vault;
  const path = await existingSpelling(files, vaultPath(typed, 'file'));
  if ((await files.read(path)) === null)
    throw new Refusal(`There is no file ${path} in the vault. Paths start at the vault's folder.`, 'file');
  const original = await existingSpelling(files, originalOfConflictCopy(path) ?? path);
  if (await kindAt(vault, original)) return [path, original];
  throw new Refusal(
    `${path} is not a lesson file, a log or a fleet file. Settle its conflict by hand.`,
    'file',
  );
}

async function read({ vault, texts }: Planning, path: string): Promise<string | null> {
  return texts.get(path)?.after ?? vault.files.read(path);
}

async function write(plan: Planning, path: string, after: string): Promise<void> {
  const { before } = plan.texts.get(path) ?? { before: await read(plan, path) };
  plan.texts.set(path, { before, after });
}

/** Git sees no conflict where each side merged one of two lessons into the other, which leaves both retired. */
async function restoreCircles(plan: Planning, isWanted: (path: string) => boolean): Promise<void> {
  const { settings } = plan.vault;
  const files: LessonFile[] = [];
  for (const path of plan.paths.filter((each) => isLessonPath(settings, each))) {
    const text = (await read(plan, path).catch(() => null)) ?? '';
    if (text.includes(MERGED) && conflictLine(text) === null)
      files.push({ ...parseLessonFile(settings, path, text), text });
  }
  const catalog = buildCatalog(settings, files);
  const lost = catalog.lessons.filter((lesson) => !lesson.isInstruction && isMergedInCircle(catalog, lesson));
  for (const { path, text } of files) {
    const own = lost.filter(({ file }) => file === path);
    if (own.length === 0 || !isWanted(path)) continue;
    const undone = withActiveAgain(settings, text, own);
    await write(plan, path, undone.text);
    plan.problems.push(...undone.problems);
    plan.settled.add(path);
  }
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
  chosen.forEach(refuseOlderMarkers);
  const isChosen = (path: string): boolean => chosen.some(({ note }) => note.path === path);
  const renumberings = all.filter(({ file }) => isChosen(file));
  const record = async (file: string, { text, doubtful }: Renumbered): Promise<void> => {
    await write(plan, file, text);
    for (const { file: home, from, to } of new Set(doubtful)) {
      const message = `It mentions ${from}, a number that two entries of ${home} had. One of them is now ${to}. Check which is meant.`;
      plan.problems.push({ file, line: null, message });
    }
  };

  // The entries get their numbers last, so that a second run can finish one that was cut short.
  for (const path of renumberings.length > 0 ? plan.paths : []) {
    if (isChosen(path) || originalOfConflictCopy(path) !== null) continue;
    await plan.vault.yieldToUi();
    const text = (await read(plan, path).catch(() => null)) ?? '';
    if (renumberings.some((each) => mentions(each, path, text)))
      await record(path, renumbered(noteAt(plan.vault, path, text, history), text, renumberings));
  }
  const hasNewNumbers = ({ note }: Conflict): number =>
    Number(renumberings.some(({ file }) => file === note.path));
  for (const { note, versions } of chosen.sort((a, b) => hasNewNumbers(a) - hasNewNumbers(b))) {
    const current = await withoutMoved(plan, { note, versions });
    const merged = mergeFile(note, current, renumberings);
    const { text, problems } = withBrokenMergesUndone(plan.vault.settings, note.path, current, merged.text);
    await record(note.path, { ...merged, text });
    plan.problems.push(...disputes(note.path, note.kind, current), ...problems);
    plan.settled.add(note.path);
  }
  plan.renumbered.push(...renumberings);
  return chosen;
}

function refuseOlderMarkers({ note, versions }: Conflict): void {
  if (SIDES.every((side) => conflictLine(versions[side]) === null)) return;
  throw new Refusal(
    `${note.path} has the markers of an earlier conflict too, which were committed. Abort this merge, run resolve on the branch that has them, commit, and merge again. Or settle the file by hand.`,
  );
}

async function withoutMoved(plan: Planning, { note, versions }: Conflict): Promise<Versions<string>> {
  const { vault, unsettled } = plan;
  if (versions.base !== null || !isLessonPath(vault.settings, note.path)) return versions;
  plan.catalog ??= await loadCatalog(vault);
  const found = withoutMovedEntries(vault.settings, plan.catalog, unsettled, note, versions);
  plan.notes.push(...found.notes);
  plan.problems.push(...found.problems);
  return found.versions;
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
