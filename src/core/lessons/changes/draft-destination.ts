/** The lines in which a draft remembers what it was meant to be, and where. */
import { isWithin, joinPath, vaultPath } from '../../files/paths.ts';
import type { Settings } from '../../settings/settings.ts';
import { workflowOfFile } from '../catalog/lesson-files.ts';
import { fieldFor } from '../entries/entry.ts';
import type { Kind } from '../entries/format.ts';
import type { EntryValues } from '../entries/write-entry.ts';
import { DEFAULT_KIND, formatOf, kindNamed, kindOf, KINDS } from '../formats/index.ts';
import type { Lesson } from '../lesson.ts';

/**
 * The file is stored from the workflow's folder, so that the draft can be finished into another workflow.
 * A source that stands outside its workflow is stored from the root, after a slash.
 */
export function destinationValues(
  settings: Settings,
  kind: string | null,
  file: string | undefined,
): EntryValues {
  const workflow = workflowOfFile(settings, file ?? '');
  const isUsual = file === undefined || file === kindNamed(kind ?? DEFAULT_KIND.id).file(settings, workflow);
  return {
    draftKind: kind === null || (kind === DEFAULT_KIND.id && isUsual) ? '' : kind,
    draftFile: isUsual
      ? ''
      : isWithin(file, workflow)
        ? file.slice(joinPath(workflow, '').length)
        : `/${file}`,
  };
}

/** Null when the draft is meant for a file whose format has no kinds, such as a free-form one. */
export function finishedKind(draft: Lesson): Kind | null {
  const stored = KINDS.find(({ id }) => id === fieldFor(draft.fields, 'draftKind')?.value);
  // An incident's draft is a row, and stays one.
  const own = formatOf(draft).finishesOwnDrafts && kindOf(draft);
  return stored ?? own ?? (fieldFor(draft.fields, 'draftFile') ? null : DEFAULT_KIND);
}

export function finishedFile(settings: Settings, draft: Lesson, workflow: string): string {
  const folder = vaultPath(workflow, 'workflow');
  const stored = fieldFor(draft.fields, 'draftFile')?.value;
  if (stored?.startsWith('/')) return stored.slice(1);
  return stored ? joinPath(folder, stored) : (finishedKind(draft) ?? DEFAULT_KIND).file(settings, folder);
}
