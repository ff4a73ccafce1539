/** The changes that only the review queue makes: dismissing an item, redacting a secret, and changing several lessons. */
import { folderOf } from '../files/paths.ts';
import { updateIncident } from '../fleet/incidents.ts';
import { appliesIn } from '../lessons/catalog/applies-in.ts';
import { loadCatalog, type Catalog } from '../lessons/catalog/catalog.ts';
import { rulesFrom } from '../lessons/catalog/provenance.ts';
import { entryEdit } from '../lessons/changes/checked-change.ts';
import { redactSecrets } from '../lessons/changes/redact.ts';
import { retireLesson } from '../lessons/changes/retire.ts';
import { addHistory } from '../lessons/entries/edit-entry.ts';
import { isBriefed } from '../lessons/formats/index.ts';
import type { Lesson } from '../lessons/lesson.ts';
import { Refusal } from '../refusal.ts';
import type { VaultAccess } from '../vault/access.ts';
import { applyEdits } from '../vault/edits.ts';
import { changeEach } from '../vault/one-change.ts';
import { dismissalOf } from './checks/dismissal.ts';
import type { ReviewItem } from './checks/item.ts';
import { recurred } from './checks/recurred.ts';
import { reviewQueue } from './queue.ts';

/** A secret that is outside any lesson has no place for a dismissal. */
export function canDismiss({ lessons, incident }: ReviewItem): boolean {
  return lessons.length > 0 || incident !== undefined;
}

/** Records the dismissal in the item's incident, or else in its first lesson. */
export async function dismissItem(vault: VaultAccess, item: ReviewItem): Promise<void> {
  if (item.incident)
    return void (await updateIncident(vault, item.incident.id, { dismissed: dismissalOf(item) }));
  const [lesson] = item.lessons;
  if (!lesson)
    throw new Refusal('This is in no lesson that could keep a dismissal. Change the file instead.');
  // The record holds the words that were shown, so it hides nothing if the lesson has changed since.
  const record = addHistory('dismissed', dismissalOf(item));
  await applyEdits(vault, [entryEdit(vault.settings, lesson, [record], 'any-version')]);
}

/** The lesson with this id, and the rules that came from it. */
function withRules(catalog: Catalog, lessonId: string): Lesson[] {
  const lesson = catalog.lessons.find(({ id }) => id === lessonId);
  return lesson ? [lesson, ...rulesFrom(catalog, lesson)] : [];
}

/**
 * Clears a "Not working" item whose lesson has just been promoted or moved, until the mistake happens again. The item
 * may now stand on the new rule. A confirmation would also clear it, but would claim that the words were checked.
 */
export async function dismissWidened(
  vault: VaultAccess,
  catalog: Catalog,
  { state }: ReviewItem,
  widenedId: string,
): Promise<void> {
  const family = withRules(catalog, widenedId);
  for (const item of await reviewQueue(vault, catalog, { checks: [recurred] })) {
    const isSame = item.kind === 'recurred' && item.state === state;
    if (isSame && item.lessons.some((lesson) => family.includes(lesson))) await dismissItem(vault, item);
  }
}

/**
 * For lessons that have just been moved or promoted outside the queue. If one is now briefed in the folder above its
 * old one, this clears the item which said that it never reached the agent. Returns whether there was any.
 */
export async function dismissUndelivered(
  vault: VaultAccess,
  before: Catalog,
  changed: readonly Lesson[],
): Promise<boolean> {
  const items = (await reviewQueue(vault, before, { checks: [recurred] })).filter(
    ({ kind, diagnosis }) => kind === 'recurred' && diagnosis === 'not-delivered',
  );
  let wasAny = false;
  for (const lesson of changed) {
    const item = items.find(({ lessons }) => lessons.includes(lesson));
    if (!item || lesson.workflow === '') continue;
    const after = await loadCatalog(vault);
    const isWider = (each: Lesson): boolean => isBriefed(each) && appliesIn(each, folderOf(lesson.workflow));
    if (!withRules(after, lesson.id).some(isWider)) continue;
    await dismissWidened(vault, after, item, lesson.id);
    wasAny = true;
  }
  return wasAny;
}

/** Replaces the secrets in the item's lesson, or for one outside any lesson, in its whole file. */
export async function redactItem(vault: VaultAccess, { lessons, place }: ReviewItem): Promise<void> {
  if (place) await redactSecrets(vault, place.file, lessons[0]);
}

/**
 * The order in which to take lessons out of their files. Entries with one title and date get their ids by their order,
 * so taking out an earlier one would change the id of a later one.
 */
export function lastFirst(lessons: readonly Lesson[]): Lesson[] {
  return [...lessons].sort((a, b) => b.line - a.line);
}

/** Retires them all, or none. Rules go last, because retiring one writes to its sources. */
export async function retireLessons(
  vault: VaultAccess,
  catalog: Catalog,
  lessons: readonly Lesson[],
  reason: string,
): Promise<void> {
  const ordered = lastFirst(lessons).sort((a, b) => Number(a.isInstruction) - Number(b.isInstruction));
  await changeEach(vault, ordered, (rehearsal, lesson) => retireLesson(rehearsal, catalog, lesson, reason));
}
