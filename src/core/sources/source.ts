/** A source is a file that lessons are read from, or could be. */
import { loadLessonFile, type Catalog } from '../lessons/catalog/catalog.ts';
import { doubtAbout } from '../lessons/catalog/doubts.ts';
import {
  isOnlySkill,
  marksWorkflow,
  originalOf,
  readingOf,
  workflowOfFile,
} from '../lessons/catalog/lesson-files.ts';
import { countUnread } from '../lessons/left-out.ts';
import type { LessonFile } from '../lessons/lesson.ts';
import { isInIgnoredPaths } from '../settings/ignored-paths.ts';
import type { Settings } from '../settings/settings.ts';
import {
  namesOneFile,
  ownSource,
  shownPath,
  sourceFor,
  type Reading,
  type SourceSetting,
} from '../settings/sources.ts';
import type { VaultAccess } from '../vault/access.ts';
import { withChoices } from './choices.ts';

export interface Source {
  file: string;
  section: string | null;
  state: 'read' | 'suggested' | 'dismissed';
  /** Null where the file's layout decides. */
  as: Reading | null;
  workflow: string;
  lessons: number;
  unreadLines: number;
  /** Why a person should look at how it is read. */
  doubt: string | null;
}

export function toSource(settings: Settings, file: LessonFile, state: Source['state']): Source {
  const { section = null, as = null } = readingOf(settings, file.path);
  return {
    file: file.path,
    section,
    state,
    as,
    workflow: workflowOfFile(settings, file.path),
    lessons: file.lessons.length,
    unreadLines: countUnread(file.leftOut),
    doubt: doubtAbout(file, as !== null || sourceFor(settings, file.path)?.checked === true),
  };
}

/** A file such as AGENTS.md counts only if it holds a lesson, has a problem, or was added by name. A skill is a rule, and no source. */
export function isSource(settings: Settings, { path, lessons, problems }: LessonFile): boolean {
  if (isOnlySkill(settings, originalOf(settings, path))) return false;
  return lessons.length + problems.length > 0 || marksWorkflow(settings, path) || !!ownSource(settings, path);
}

export function readSources(settings: Settings, { files }: Catalog): Source[] {
  return [...files.values()]
    .filter((file) => isSource(settings, file))
    .map((file) => toSource(settings, file, 'read'));
}

/** The files that are read, then those that are dismissed, with the counts that they would have if they were read. */
export async function listSources(vault: VaultAccess, catalog: Catalog): Promise<Source[]> {
  const sources = readSources(vault.settings, catalog);
  for (const entry of vault.settings.sources.filter(({ dismissed }) => dismissed)) {
    await vault.yieldToUi();
    const source = await dismissedSource(vault, entry);
    if (source) sources.push(source);
  }
  return sources;
}

/** Null if the file is gone or ignored. A folder or glob has no counts. */
export async function dismissedSource(vault: VaultAccess, entry: SourceSetting): Promise<Source | null> {
  const settings = withChoices(vault.settings, entry.path, {});
  const path = shownPath(entry);
  if (isInIgnoredPaths(settings, path)) return null;
  const file = namesOneFile(entry)
    ? await loadLessonFile({ ...vault, settings }, path)
    : { path, text: '', lessons: [], leftOut: [], problems: [] };
  return file && { ...toSource(settings, file, 'dismissed'), doubt: null };
}
