import { entryEdit, type Step } from '../lessons/changes/checked-change.ts';
import { replaceSpan } from '../lessons/entries/edit-entry.ts';
import { lineAt } from '../markdown/sections.ts';
import { redact } from '../text/secrets.ts';
import type { VaultAccess } from '../vault/access.ts';
import { applyEdits } from '../vault/edits.ts';
import type { ReviewItem } from './checks/item.ts';

const redactEntry: Step = ({ file: { outline }, entry }) => {
  const last = lineAt(outline, entry.end - 1);
  const span = { from: lineAt(outline, entry.start).start, to: last.start + last.text.length };
  return replaceSpan(outline, span, redact(outline.text.slice(span.from, span.to)));
};

/** Replaces the secrets in the item's lesson, or for one outside any lesson, in its whole file. */
export async function redactItem(vault: VaultAccess, { lessons, place }: ReviewItem): Promise<void> {
  const edits = lessons.map((lesson) => entryEdit(vault.settings, lesson, [redactEntry], 'any-version'));
  if (edits.length === 0 && place) edits.push({ path: place.file, change: (text) => text && redact(text) });
  await applyEdits(vault, edits);
}
