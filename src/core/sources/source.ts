/** A source is a file that lessons are read from, or could be. */
import type { Catalog } from '../lessons/catalog/catalog.ts';
import { doubtAbout } from '../lessons/catalog/doubts.ts';
import { marksWorkflow, workflowOfFile } from '../lessons/catalog/lesson-files.ts';
import { countUnread } from '../lessons/left-out.ts';
import type { LessonFile } from '../lessons/lesson.ts';
import type { Settings } from '../settings/settings.ts';
import { sourceFor, type Reading } from '../settings/sources.ts';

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
  const { section = null, as = null } = sourceFor(settings, file.path) ?? {};
  return {
    file: file.path,
    section,
    state,
    as,
    workflow: workflowOfFile(settings, file.path),
    lessons: file.lessons.length,
    unreadLines: countUnread(file.leftOut),
    doubt: doubtAbout(file),
  };
}

/** The files that are read. One such as AGENTS.md is listed only if it holds a lesson or has a problem. */
export function readSources(settings: Settings, { files }: Catalog): Source[] {
  return [...files.values()]
    .filter(
      ({ path, lessons, problems }) => lessons.length + problems.length > 0 || marksWorkflow(settings, path),
    )
    .map((file) => toSource(settings, file, 'read'));
}
