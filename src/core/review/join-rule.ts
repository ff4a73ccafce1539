/** The remedy for lessons that repeat a rule which applies to them. */
import type { Catalog } from '../lessons/catalog/catalog.ts';
import { isObeyedWhole } from '../lessons/catalog/obeyed-whole.ts';
import { sourcesOf } from '../lessons/catalog/provenance.ts';
import { entryEdit, storeId } from '../lessons/changes/checked-change.ts';
import { addSources } from '../lessons/changes/history.ts';
import { addHistory } from '../lessons/entries/edit-entry.ts';
import { linkToFile, linkToSource } from '../lessons/links.ts';
import { asWritten } from '../lessons/masking.ts';
import { Refusal } from '../refusal.ts';
import { localDay } from '../text/dates.ts';
import type { VaultAccess } from '../vault/access.ts';
import { applyEdits, previewEdits } from '../vault/edits.ts';
import type { ReviewItem } from './checks/item.ts';
import { repeatsRule } from './checks/rule-repeats.ts';
import { holderOfRecurrence, reportRecurrence } from './report-recurrence.ts';

export function canJoinRule(item: ReviewItem): boolean {
  return repeatsRule(item) && item.kind !== 'scope';
}

/**
 * Makes the item's lessons sources of its rule. Each keeps its words, status and guards. One that came after the
 * rule is also recorded as a recurrence of it, with its own day and workflow.
 */
export async function joinRule(vault: VaultAccess, catalog: Catalog, item: ReviewItem): Promise<void> {
  const [rule, ...repeats] = item.lessons;
  if (!rule || !canJoinRule(item)) throw new Refusal('These lessons repeat no rule that applies to them.');
  const today = localDay(vault.now());
  const backLink = addHistory('promoted', `${today} to ${linkToFile(rule.file, asWritten(rule).heading)}`);
  const edits = [
    ...repeats.map((lesson) => entryEdit(vault.settings, lesson, [backLink, storeId])),
    entryEdit(vault.settings, rule, [addSources(repeats.map(linkToSource).join(', '))], 'any-version'),
  ];
  // Called for its refusals, so that nothing is counted for a lesson that has changed.
  await previewEdits(vault, edits);

  // Either way a source gets the line, if there is one.
  const source = sourcesOf(catalog, rule).find(({ status }) => status === 'active');
  const reported = isObeyedWhole(vault.settings, rule) ? rule : (source ?? rule);
  const holder = holderOfRecurrence(vault.settings, catalog, reported);
  for (const { id, date, workflow } of item.kind === 'recurred' ? repeats : []) {
    const note = `Logged as lesson ${id}.`;
    // An interrupted run may have counted it.
    if (holder.seenAgain.some((each) => each.note === note)) continue;
    await reportRecurrence(vault, catalog, reported, {
      note,
      workflow,
      date: date && date < today ? date : today,
    });
  }
  await applyEdits(vault, edits);
}
