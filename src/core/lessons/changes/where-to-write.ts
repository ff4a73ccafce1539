import { foldPath, joinPath, nameOf, vaultPath } from '../../files/paths.ts';
import { Refusal } from '../../refusal.ts';
import type { Settings } from '../../settings/settings.ts';
import type { VaultAccess } from '../../vault/access.ts';
import { existingSpelling } from '../../vault/walk.ts';
import type { Catalog } from '../catalog/catalog.ts';
import {
  fleetLessonsFile,
  isLessonPath,
  LESSONS_MD,
  MEMORY_MD,
  roleOf,
  workflowOfFile,
} from '../catalog/lesson-files.ts';
import type { Kind } from '../formats/kinds.ts';
import type { Format } from '../lesson.ts';

export interface Destination {
  kind: Kind;
  file: string;
}

const OTHER_KINDS: [Kind, Format][] = [
  ['do-not', 'lessons-md'],
  ['pitfall', 'lessons-md'],
  ['success', 'lessons-md'],
  ['hard-won', 'hard-won'],
  ['row', 'row'],
];

/** Where a kind goes in a workflow that does not keep it yet. */
export function defaultFile(settings: Settings, workflow: string, kind: Kind): string {
  if (kind === 'row' && workflow === '') return fleetLessonsFile(settings);
  if (kind === 'row' || kind === 'ledger') return joinPath(workflow, settings.ledgerFile);
  return joinPath(workflow, kind === 'hard-won' ? MEMORY_MD : LESSONS_MD);
}

/** The ledger, then the other formats that the workflow already keeps or that the settings offer everywhere. */
export function destinations(catalog: Catalog, settings: Settings, workflow: string): Destination[] {
  const files = [...catalog.files.values()].filter(
    ({ path }) =>
      foldPath(workflowOfFile(settings, path)) === foldPath(workflow) && roleOf(settings, path) !== 'archive',
  );
  const others = OTHER_KINDS.flatMap(([kind, format]): Destination[] => {
    const fallback = defaultFile(settings, workflow, kind);
    const kept =
      files.find(({ lessons }) => lessons.some((lesson) => lesson.format === format)) ??
      files.find(
        ({ path, lessons }) => lessons.length === 0 && path === fallback && isOnlyFor(settings, path),
      );
    return kept || settings.offerAllFormats ? [{ kind, file: kept?.path ?? fallback }] : [];
  });
  return [{ kind: 'ledger', file: defaultFile(settings, workflow, 'ledger') }, ...others];
}

/** Whether the name alone says which format an empty file is waiting for. */
function isOnlyFor(settings: Settings, path: string): boolean {
  return nameOf(path) === LESSONS_MD || roleOf(settings, path) === 'rows';
}

/** A typed path as it is spelled on disk, if a lesson written there would be read again. */
export async function writableFile(vault: VaultAccess, typed: string, field: string): Promise<string> {
  const { settings } = vault;
  const path = await existingSpelling(vault.files, vaultPath(typed, field));
  if (isLessonPath(settings, path)) return path;
  const message =
    roleOf(settings, path) === null
      ? `${path || 'The vault root'} is not a file that lessons are read from. Choose ${settings.ledgerFile}, ${LESSONS_MD}, ` +
        `${MEMORY_MD}, AGENTS.md, CLAUDE.md or ${settings.instructionsFile}, or add its name to the lesson files in the settings.`
      : `${path} is hidden or ignored, so a lesson there would never be read. Choose another folder.`;
  throw new Refusal(message, field);
}
