/** Checks a change to the setting `sources`, and works out what it would do. Saving is left to the caller. */
import { loadCatalog, loadLessonFile } from '../lessons/catalog/catalog.ts';
import { isLessonPath, isReadAt, namedRule } from '../lessons/catalog/lesson-files.ts';
import type { Lesson, LessonFile } from '../lessons/lesson.ts';
import { Refusal } from '../refusal.ts';
import type { Settings } from '../settings/settings.ts';
import {
  baseOf,
  isDismissed,
  isSameSource,
  literalPath,
  ownSource,
  sourceProblem,
  type SourceSetting,
} from '../settings/sources.ts';
import type { VaultAccess } from '../vault/access.ts';
import { checkChoices, refuseInherited } from './checks.ts';
import { entryFor, withChoices, withEntry, withoutEntries, type Choices } from './choices.ts';
import { lossesBetween, lossWords, type Losses } from './losses.ts';
import { isSource, toSource, type Source } from './source.ts';
import { asSuggested, suggestionFor } from './suggest.ts';
import { findTarget, refuseUnreadable, type Target } from './target.ts';

export interface SourceChange extends Choices {
  /** A file, a folder or a glob, as typed. */
  path: string;
  /** Stop reading and suggesting it. */
  remove?: true;
}

export interface SourcePlan {
  /** The new value of the setting. */
  sources: SourceSetting[];
  /** False if the setting stays as it is. */
  isChanged: boolean;
  /** As it is spelled on disk. */
  path: string;
  kind: Target['kind'];
  /** The files under the path that are read now, and those that will be. */
  before: Source[];
  after: Source[];
  /** The files under the path that will be dismissed. */
  dismissed: string[];
  /** The other names, such as links, under which a removed file is still read. */
  otherNames: string[];
  losses: Losses;
}

/** A refusal's `field` is `path`, `section`, `as` or `workflow`. Finding links reads every lesson file. */
export async function planSourceChange(
  vault: VaultAccess,
  change: SourceChange,
  findsLinks = true,
): Promise<SourcePlan> {
  const target = await findTarget(vault, change.path, change.remove);
  const before = await readBy(vault, vault.settings, target);
  const settings = change.remove ? await removed(vault, target, before) : await added(vault, target, change);
  const after = await readBy(vault, settings, target);
  if (change.as || change.section) refuseLossInLedger(vault.settings, before, after);
  const gone = change.remove && findsLinks ? before.filter(({ path }) => !isLessonPath(settings, path)) : [];
  const links = await otherNamesOf({ ...vault, settings }, gone);
  const keptByLinks = links.flatMap(([{ path }, { lessons }]) =>
    lessons.map((each) => ({ ...each, file: path })),
  );
  return {
    sources: settings.sources,
    isChanged: JSON.stringify(settings.sources) !== JSON.stringify(vault.settings.sources),
    path: target.path,
    kind: target.kind,
    before: before.map((file) => toSource(vault.settings, file, 'read')),
    after: after.map((file) => toSource(settings, file, 'read')),
    dismissed: target.files.filter((file) => isDismissed(settings, file)),
    otherNames: [...new Set(links.map(([, { path }]) => path))],
    losses: lossesBetween(lessonsOf(before), [...keptByLinks, ...lessonsOf(after)]),
  };
}

/** The files that a change starts to read. */
export function newlyRead({ before, after }: SourcePlan): string[] {
  const read = new Set(before.map(({ file }) => file));
  return after.flatMap(({ file }) => (read.has(file) ? [] : file));
}

/** Pairs these files with each other name of theirs that gives lessons. Without a way to tell a link, the text decides. */
async function otherNamesOf(
  vault: VaultAccess,
  files: readonly LessonFile[],
): Promise<[LessonFile, LessonFile][]> {
  if (lessonsOf(files).length === 0) return [];
  const keyOf = ({ identity, text }: LessonFile): string => identity?.key ?? text;
  const byKey = new Map(files.map((file) => [keyOf(file), file]));
  return [...(await loadCatalog(vault)).files.values()].flatMap((other): [LessonFile, LessonFile][] => {
    const file = byKey.get(keyOf(other));
    return file && other.lessons.length > 0 ? [[file, other]] : [];
  });
}

/** The setting after several changes, such as the ticked suggestions. */
export async function sourcesAfter(
  vault: VaultAccess,
  changes: readonly SourceChange[],
): Promise<SourceSetting[]> {
  let { settings } = vault;
  for (const change of changes)
    settings = {
      ...settings,
      sources: (await planSourceChange({ ...vault, settings }, change, false)).sources,
    };
  return settings.sources;
}

function lessonsOf(files: readonly LessonFile[]): Lesson[] {
  return files.flatMap(({ lessons }) => lessons);
}

async function readBy(
  stored: VaultAccess,
  settings: Settings,
  { kind, files }: Target,
): Promise<LessonFile[]> {
  const vault = { ...stored, settings };
  const read: LessonFile[] = [];
  for (const path of files.filter((each) => isLessonPath(settings, each))) {
    await vault.yieldToUi();
    const file = (await isReadAt(vault, path)) ? await loadLessonFile(vault, path) : null;
    if (file && (kind === 'file' || isSource(settings, file))) read.push(file);
  }
  return read;
}

async function added(vault: VaultAccess, target: Target, typed: Choices): Promise<Settings> {
  const { path, pattern, kind } = target;
  await refuseUnreadable(vault, target);
  const checked = await checkChoices(vault, target, typed);
  const choices = kind === 'file' ? await asSuggested(vault, path, checked) : checked;
  const files = new Set(target.files.map((file) => file.normalize('NFC')));
  const comesBack = (each: SourceSetting): boolean =>
    kind !== 'file' && !!each.withFolder && files.has(baseOf(each));
  const settings = withChoices(withoutEntries(vault.settings, comesBack), pattern, choices);
  const without = withoutEntries(settings, (each) => isSameSource(each, { path: pattern }));
  const hasChoices = Object.keys(entryFor(settings, pattern) ?? {}).length > 1;
  const problem = sourceProblem(entryFor(settings, pattern));
  if (problem !== null) throw new Refusal(problem, 'path');
  if (kind !== 'file') {
    // A dismissed folder comes back as it was. An entry would have every note in it read.
    const isRestored = entryFor(vault.settings, pattern)?.dismissed && !hasChoices;
    return isRestored && (await readBy(vault, without, target)).length > 0 ? without : settings;
  }
  refuseInherited(settings, path, choices);

  // A file needs no entry if it is read in just this way without one.
  if (hasChoices) return settings;
  const [byDefault, byEntry] = [await readBy(vault, without, target), await readBy(vault, settings, target)];
  const isSame = JSON.stringify(byDefault) === JSON.stringify(byEntry);
  return isSame && byDefault.every((file) => isSource(without, file)) ? without : settings;
}

async function removed(vault: VaultAccess, target: Target, before: readonly LessonFile[]): Promise<Settings> {
  const { path, pattern, kind, files } = target;
  const old = entryFor(vault.settings, pattern);
  const settings = withoutEntries(vault.settings, (each) => isSameSource(each, { path: pattern }));
  if (old && files.length === 0) return settings;
  if (old?.dismissed && before.length === 0) return vault.settings;
  if (!old && files.length === 0) await refuseUnreadable(vault, target);
  // A dismissed file keeps its choices, for the day when it is brought back.
  if (kind === 'file') {
    const kept = withChoices(vault.settings, pattern, await asSuggested(vault, path, {}));
    return withEntry(kept, { path: pattern, ...entryFor(kept, pattern), dismissed: true });
  }

  if (!old || old.dismissed) {
    const ledger = before.find((file) => isOwnFormat(settings, file.path));
    if (ledger)
      throw new Refusal(
        `${path} was not added as a source, and it holds ${ledger.path}. Remove its files by name, or add it to the ignored paths.`,
        'path',
      );
    const own = new Set(files.map((file) => ownSource(settings, file)));
    const sources = settings.sources.map((each): SourceSetting =>
      own.has(each) && !each.dismissed ? { ...each, ...WITH_FOLDER } : each,
    );
    return { ...settings, sources: [...sources, { path: pattern, dismissed: true }] };
  }

  // An added folder is not dismissed as a whole, since that would also hide the files that are read there by default.
  const read = new Set((await readBy(vault, settings, target)).map((file) => file.path));
  const dismissals: SourceSetting[] = [];
  for (const file of files.filter((each) => !read.has(each))) {
    await vault.yieldToUi();
    if (await suggestionFor({ ...vault, settings }, file))
      dismissals.push({ path: literalPath(file), ...WITH_FOLDER });
  }
  return { ...settings, sources: [...settings.sources, ...dismissals] };
}

const WITH_FOLDER = { dismissed: true, withFolder: true } as const;

function isOwnFormat(settings: Settings, path: string): boolean {
  return namedRule(settings, path)?.isExclusive === true;
}

/** We write to ledgers and drafts, so a reading that hides what we wrote there is never what a person wants. */
function refuseLossInLedger(
  settings: Settings,
  before: readonly LessonFile[],
  after: readonly LessonFile[],
): void {
  for (const { path, lessons } of before.filter((file) => isOwnFormat(settings, file.path))) {
    const lost = lossWords(lossesBetween(lessons, lessonsOf(after.filter((file) => file.path === path))));
    if (lost)
      throw new Refusal(
        `${path} has a fixed format. If it were read in another way, ${lost} would stop being in force.`,
        'as',
      );
  }
}
