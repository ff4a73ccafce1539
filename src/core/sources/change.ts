/** Checks a change to the setting `sources`, and works out what it would do. Saving is left to the caller. */
import { foldPath } from '../files/paths.ts';
import { matchesPattern } from '../files/patterns.ts';
import { loadLessonFile } from '../lessons/catalog/catalog.ts';
import { fileRule, isLessonPath } from '../lessons/catalog/lesson-files.ts';
import type { LessonFile } from '../lessons/lesson.ts';
import { Refusal } from '../refusal.ts';
import type { Settings } from '../settings/settings.ts';
import { sourceFor, type SourceSetting } from '../settings/sources.ts';
import type { VaultAccess } from '../vault/access.ts';
import { checkChoices, findTarget, refuseUnreadable, type Target } from './checks.ts';
import { entryFor, withChoices, withEntry, withoutEntry, type Choices } from './choices.ts';
import { lossesBetween, lossWords, type Losses } from './losses.ts';
import { isSource, toSource, type Source } from './source.ts';
import { suggestionFor } from './suggest.ts';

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
  losses: Losses;
}

/** A refusal's `field` is `path`, `section`, `as` or `workflow`. */
export async function planSourceChange(vault: VaultAccess, change: SourceChange): Promise<SourcePlan> {
  const target = await findTarget(vault, change.path);
  const settings = change.remove ? await removed(vault, target) : await added(vault, target, change);
  const [before, after] = [
    await readBy(vault, vault.settings, target),
    await readBy(vault, settings, target),
  ];
  if (!change.remove && (change.as || change.section)) refuseLossInLedger(settings, before, after);
  return {
    sources: settings.sources,
    isChanged: JSON.stringify(settings.sources) !== JSON.stringify(vault.settings.sources),
    path: target.path,
    kind: target.kind,
    before: before.map((file) => toSource(vault.settings, file, 'read')),
    after: after.map((file) => toSource(settings, file, 'read')),
    losses: lossesBetween(lessonsOf(before), lessonsOf(after)),
  };
}

/** The setting after several changes, such as the ticked suggestions. */
export async function sourcesAfter(
  vault: VaultAccess,
  changes: readonly SourceChange[],
): Promise<SourceSetting[]> {
  let { settings } = vault;
  for (const change of changes)
    settings = { ...settings, sources: (await planSourceChange({ ...vault, settings }, change)).sources };
  return settings.sources;
}

function lessonsOf(files: readonly LessonFile[]): LessonFile['lessons'] {
  return files.flatMap(({ lessons }) => lessons);
}

async function readBy(vault: VaultAccess, settings: Settings, { files }: Target): Promise<LessonFile[]> {
  const read: LessonFile[] = [];
  for (const path of files.filter((each) => isLessonPath(settings, each))) {
    await vault.yieldToUi();
    const file = await loadLessonFile({ ...vault, settings }, path);
    if (file && isSource(settings, file)) read.push(file);
  }
  return read;
}

async function added(vault: VaultAccess, target: Target, typed: Choices): Promise<Settings> {
  const { path, kind } = target;
  await refuseUnreadable(vault, target);
  const choices = await checkChoices(vault, target, typed);
  let { settings } = vault;
  const old = entryFor(settings, path);
  if (kind !== 'file' && (!old || old.dismissed)) {
    const isDismissedBelow = (each: SourceSetting): boolean =>
      each !== old && each.dismissed === true && matchesPattern(path, each.path);
    settings = { ...settings, sources: settings.sources.filter((each) => !isDismissedBelow(each)) };
  }
  settings = withChoices(settings, path, choices);

  // A file needs no entry if it is read in just this way without one.
  const without = withoutEntry(settings, path);
  const reading = async (by: Settings): Promise<string> =>
    JSON.stringify([{ ...sourceFor(by, path), path }, lessonsOf(await readBy(vault, by, target))]);
  const isNeedless =
    kind === 'file' && isLessonPath(without, path) && (await reading(without)) === (await reading(settings));
  return isNeedless ? without : settings;
}

async function removed(vault: VaultAccess, target: Target): Promise<Settings> {
  const { path, kind, files } = target;
  const old = entryFor(vault.settings, path);
  if (old && files.length === 0) return withoutEntry(vault.settings, path);
  if (old?.dismissed) return vault.settings;
  if (!old) await refuseUnreadable(vault, target);
  if (kind === 'file')
    return withEntry(vault.settings, { ...sourceFor(vault.settings, path), path, dismissed: true });

  // Its files are dismissed one by one. A dismissed folder would also hide any ledger that is made there later.
  let settings = withoutEntry(vault.settings, path);
  const read = new Set((await readBy(vault, settings, target)).map((file) => foldPath(file.path)));
  for (const file of files) {
    const isDismissed = read.has(foldPath(file)) ? !old : await suggestionFor({ ...vault, settings }, file);
    if (isDismissed)
      settings = withEntry(settings, { ...sourceFor(settings, file), path: file, dismissed: true });
  }
  return settings;
}

/** We write to ledgers and drafts, so a reading that hides what we wrote there is never what a person wants. */
function refuseLossInLedger(
  settings: Settings,
  before: readonly LessonFile[],
  after: readonly LessonFile[],
): void {
  for (const { path, lessons } of before) {
    if (fileRule(settings, path)?.format !== 'ledger') continue;
    const lost = lossWords(lossesBetween(lessons, lessonsOf(after.filter((file) => file.path === path))));
    if (lost)
      throw new Refusal(
        `${path} is in the ledger's own format. Read in this way, it would lose ${lost}.`,
        'as',
      );
  }
}
