/** Opens the vault of a verb. In a worktree, a verb reads the lessons that the hooks read, and writes the worktree. */
import { isWithin } from '../../core/files/paths.ts';
import { findLesson, loadCatalog } from '../../core/lessons/catalog/catalog.ts';
import { isLessonPath } from '../../core/lessons/catalog/lesson-files.ts';
import { locate } from '../../core/lessons/changes/checked-change.ts';
import { cutEntry } from '../../core/lessons/changes/move.ts';
import type { Lesson } from '../../core/lessons/lesson.ts';
import { Refusal } from '../../core/refusal.ts';
import { jobsProblem } from '../../core/settings/jobs.ts';
import { driveMerge } from '../../core/sync/driver.ts';
import { RECORDS_FOLDER } from '../../core/usage/record.ts';
import type { Files, VaultAccess } from '../../core/vault/access.ts';
import { applyEdits } from '../../core/vault/edits.ts';
import { LockUnwritable, withLock } from '../../core/vault/lock.ts';
import { withoutIgnoredLinks } from '../disk/by-settings.mts';
import { ifPossible } from '../disk/file-errors.mts';
import { nodeFiles } from '../disk/node-files.mts';
import {
  checkedVaultFolder,
  defaultVault,
  findVault,
  openVault,
  type OpenVault,
} from '../disk/open-vault.mts';
import { inMainCheckout } from '../disk/worktrees.mts';
import { mainVault, worktreeCopy } from './checkouts.mts';
import { joinedLessons } from './joined-lessons.mts';
import { joinedVault } from './joined-vault.mts';

/** These change no note. A verb of two words goes by its first. */
const READING = ['brief', 'list', 'show', 'similar', 'guard', 'doctor', 'sources', 'usage', 'outcomes'];
/** These take a lesson's id first. */
const CHANGING = [
  'again',
  'confirm',
  'retire',
  'restore',
  'merge',
  'promote',
  'edit',
  'move',
  'add-guard',
  'judge',
];
/** How many ids they take, if more than one. */
const ID_COUNTS: Partial<Record<string, number>> = { judge: 2, promote: Infinity };
/** These add lessons, and take no id. */
const ADDING = ['add', 'corrections'];

interface VerbsVault extends OpenVault {
  /** What to tell the user once the verb has succeeded. */
  note?: string;
}

export async function openForVerb(
  verb: string,
  args: readonly string[],
  typed: string | undefined,
  platform: Pick<VaultAccess, 'now' | 'parseYaml'>,
): Promise<VerbsVault> {
  const found = typed === undefined ? defaultVault() : checkedVaultFolder(typed);
  if (![...READING, ...CHANGING, ...ADDING].includes(verb)) return openVault(found, platform, jobsProblem);
  const copy = (typed === undefined ? copyAround(process.cwd()) : null) ?? found;
  const root = mainVault(copy);
  const main = await openVault(root, platform, jobsProblem);
  if (root === copy) return main;

  const { vault } = main;
  // The settings are the main checkout's, as for the hooks: they are often not committed.
  const files = withoutIgnoredLinks(nodeFiles(copy), vault.settings);
  if (READING.includes(verb)) {
    const joined = joinedVault(vault, { root, copy }, () => Promise.resolve({ joinedLessons }));
    // `doctor` has to find the agent's settings where an agent that starts here finds them.
    const read: typeof files.read = (path) =>
      (verb !== 'doctor' || isLessonPath(vault.settings, path) ? joined.files : files).read(path);
    return { ...main, root: copy, vault: { ...joined, files: { ...joined.files, read } } };
  }
  const worktree = { ...main, root: copy, vault: { ...vault, files: withRecordsOf(vault.files, files) } };
  if (ADDING.includes(verb) || main.doubt !== null) return worktree;
  let [id = ''] = args;
  // With several lessons, it is the first that the worktree lacks.
  for (const next of args.slice(1, ID_COUNTS[verb] ?? 1)) if (await lessonIn(worktree.vault, id)) id = next;
  if (await lessonIn(worktree.vault, id)) {
    const note = 'Until this worktree is merged, the lesson also applies where the main checkout has it.';
    return verb === 'move' && (await lessonIn(vault, id)) ? { ...worktree, note } : worktree;
  }
  const lesson = await lessonIn(vault, id);
  if (!lesson) return worktree;

  const where = `Lesson ${lesson.id} is in the main checkout, ${root},`;
  if (verb !== 'again') throw new Refusal(`${where} and not in this worktree. Run the command there.`);
  if (await isWritable(vault)) return { ...main, note: `${where} so the recurrence was recorded there.` };
  await copyLesson(vault, worktree.vault, lesson);
  return {
    ...worktree,
    note: `${where} which cannot be written from here. So it was copied to this worktree.`,
  };
}

/** The hooks of every worktree record usage in the main checkout. */
function withRecordsOf(main: Files, own: Files): Files {
  const holder = (path: string): Files => (isWithin(path, RECORDS_FOLDER) ? main : own);
  return { ...own, list: (folder) => holder(folder).list(folder), read: (path) => holder(path).read(path) };
}

/** A worktree may lack the config folder by which a vault is found, or lie inside the vault itself. */
function copyAround(cwd: string): string | null {
  const twin = inMainCheckout(cwd);
  const root = twin === null ? null : findVault([twin]);
  const copy = root === null ? null : worktreeCopy(root, cwd);
  return copy !== null && mainVault(copy) !== copy ? copy : null;
}

async function lessonIn(vault: VaultAccess, id: string): Promise<Lesson | null> {
  const catalog = await loadCatalog(vault);
  return ifPossible(() => findLesson(catalog, id));
}

/** An agent's sandbox may end at the worktree. */
function isWritable(vault: VaultAccess): Promise<boolean> {
  return withLock(vault, () => Promise.resolve(true)).catch((error: unknown) => {
    if (error instanceof LockUnwritable) return false;
    throw error;
  });
}

/** Merges the adding of this one lesson into the other file, which puts it in its section in any format. */
async function copyLesson(from: VaultAccess, to: VaultAccess, lesson: Lesson): Promise<void> {
  const { settings } = from;
  const { file: path } = lesson;
  const without = (text: string, each: Lesson): string =>
    cutEntry(settings, locate(settings, each, text, 'any-version')).outline.text;
  const { text = '', lessons = [] } = (await loadCatalog(from)).files.get(path) ?? {};
  const theirs = lessons.filter(({ entryId }) => entryId !== lesson.entryId).reduceRight(without, text);
  const change = (ours: string | null): string => {
    if (ours === null) return theirs;
    const merged = driveMerge(settings, path, { base: without(theirs, lesson), ours, theirs }, null);
    if ('text' in merged) return merged.text;
    throw new Refusal(
      `${path} has another ${merged.stuck} in this worktree. Run the command in the main checkout.`,
    );
  };
  await applyEdits(to, [{ path, change }]);
}
