import { joinPath } from '../files/paths.ts';
import { parseLessonFile } from '../lessons/catalog/parse.ts';
import { sourceWords } from '../lessons/catalog/provenance.ts';
import { insertEntry } from '../lessons/changes/insert.ts';
import { writableFile } from '../lessons/changes/where-to-write.ts';
import { redact } from '../text/secrets.ts';
import { firstSentence } from '../text/sentences.ts';
import type { VaultAccess } from '../vault/access.ts';
import { applyEdits } from '../vault/edits.ts';
import type { Incident } from './incidents.ts';

/**
 * Drafts a lesson from an incident, and returns a message for the user. It is only a draft, because no person has
 * yet checked that the incident's rule holds for other runs.
 */
export async function draftIncidentLesson(
  vault: VaultAccess,
  { id, what, root_cause, fix, permanent_rule }: Incident,
): Promise<string> {
  const { settings } = vault;
  const path = await writableFile(vault, joinPath(settings.fleetFolder, settings.draftsFile), 'file');
  const rule = redact(permanent_rule || fix || `Prevent this: ${what}`);
  const values = {
    title: firstSentence(rule),
    fix: rule,
    cause: redact(root_cause),
    source: id,
    status: '',
  };
  const change = (text: string | null): string | null =>
    parseLessonFile(settings, path, text ?? '')
      .lessons.flatMap(sourceWords)
      .includes(id.toLowerCase())
      ? null
      : insertEntry(vault, text, { path, values, kind: 'row' }).file.outline.text;
  const changes = await applyEdits(vault, [{ path, change }]);
  return changes.length > 0
    ? `Drafted its lesson in ${path}.`
    : `${path} has a draft for it already, which was left as it is.`;
}
