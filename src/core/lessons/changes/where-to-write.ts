/** Which file a new lesson can go into. */
import { foldPath, vaultPath } from '../../files/paths.ts';
import { Refusal } from '../../refusal.ts';
import type { Settings } from '../../settings/settings.ts';
import type { VaultAccess } from '../../vault/access.ts';
import { existingSpelling } from '../../vault/walk.ts';
import type { Catalog } from '../catalog/catalog.ts';
import { fileRule, isLessonPath, roleOf, workflowOfFile } from '../catalog/lesson-files.ts';
import { MEMORY_MD } from '../formats/hard-won.ts';
import { DEFAULT_KIND, formatOf, KINDS } from '../formats/index.ts';
import { LESSONS_MD } from '../formats/lessons-md.ts';

export interface Destination {
  /** The id of a kind. */
  kind: string;
  file: string;
}

/** The ledger, then the other formats that the workflow already keeps or that the settings offer everywhere. */
export function destinations(catalog: Catalog, settings: Settings, workflow: string): Destination[] {
  const files = [...catalog.files.values()].filter(
    ({ path }) =>
      foldPath(workflowOfFile(settings, path)) === foldPath(workflow) && roleOf(settings, path) !== 'archive',
  );
  const others = KINDS.filter((kind) => kind !== DEFAULT_KIND).flatMap(
    ({ id, format, file }): Destination[] => {
      const usual = file(settings, workflow);
      const rule = fileRule(settings, usual);
      // An empty file counts only if its name says which format it is waiting for.
      const isNamedForIt = rule?.format === format && rule.role === 'lessons';
      const kept =
        files.find(({ lessons }) => lessons.some((lesson) => formatOf(lesson) === format)) ??
        files.find(({ path, lessons }) => lessons.length === 0 && path === usual && isNamedForIt);
      return kept || settings.offerAllFormats ? [{ kind: id, file: kept?.path ?? usual }] : [];
    },
  );
  return [{ kind: DEFAULT_KIND.id, file: DEFAULT_KIND.file(settings, workflow) }, ...others];
}

/** The typed path as it is spelled on disk. It is refused if a lesson written there would never be read. */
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
