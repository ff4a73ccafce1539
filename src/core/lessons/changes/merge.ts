import { isWithin } from '../../files/paths.ts';
import { Refusal } from '../../refusal.ts';
import { oneLine } from '../../text/sentences.ts';
import type { VaultAccess } from '../../vault/access.ts';
import { applyEdits } from '../../vault/edits.ts';
import type { Catalog } from '../catalog/catalog.ts';
import { linkedSources, MERGED, requireSources } from '../catalog/provenance.ts';
import { addHistory } from '../entries/edit-entry.ts';
import { labelOf, STORY_KEYS } from '../fields.ts';
import type { LessonValues } from '../input.ts';
import { adviceOf, isRule, type Lesson } from '../lesson.ts';
import { linkToLesson } from '../links.ts';
import { entryEdit, lessonAfter, type Step } from './checked-change.ts';
import { editSteps, valuesOf } from './edit-fields.ts';
import { addSources } from './history.ts';
import { retireEdit, retireLesson } from './retire.ts';

/** Whether every run that reads the duplicate also reads the survivor. */
export function reachesAsFar(survivor: Lesson, duplicate: Lesson): boolean {
  return isWithin(duplicate.workflow, survivor.workflow);
}

/** Whether the survivor blocks all that the duplicate does. Only a DO NOT entry blocks by its tags. */
export function blocksAsMuch(survivor: Lesson, duplicate: Lesson): boolean {
  return survivor.section === 'do-not' || duplicate.section !== 'do-not' || duplicate.tags.length === 0;
}

export interface Merge {
  /** It is retired, and links to the survivor. */
  duplicate: Lesson;
  survivor: Lesson;
  /** Whose words the survivor has afterwards. It keeps its own title and date, so that links to it hold. */
  wording: 'survivor' | 'duplicate';
}

/**
 * Returns the survivor. It is written first and gains only what it lacks, so an interrupted merge can be run
 * again.
 */
export async function mergeLessons(
  vault: VaultAccess,
  catalog: Catalog,
  { duplicate, survivor, wording }: Merge,
): Promise<Lesson> {
  const linkTo = (lesson: Lesson): string =>
    linkToLesson(lesson, catalog.files.get(lesson.file)?.lessons ?? []);
  const reason = `${MERGED}${survivor.ownId ? `${survivor.ownId} ` : ''}${linkTo(survivor)}`;
  if (duplicate.id === survivor.id)
    throw new Refusal('A lesson cannot be merged into itself. Name two lessons.');
  if (duplicate.retired?.note === reason) return survivor;
  for (const { status, title } of [duplicate, survivor]) {
    if (status !== 'active') throw new Refusal(`"${title}" is not active. Only active lessons are merged.`);
  }
  if (!blocksAsMuch(survivor, duplicate)) {
    throw new Refusal(
      `"${duplicate.title}" blocks by its tags, which "${survivor.title}" would not. Merge them the other way round.`,
    );
  }

  const tags = [...new Set([...survivor.tags, ...duplicate.tags])].map((tag) => `#${tag}`).join(' ');
  const values: LessonValues = { tags, date: survivor.date ?? '' };
  // Rows for different roles merge into one for all, so that no role loses the lesson.
  if (survivor.scope && survivor.scope !== duplicate.scope) values.scope = 'all';
  const theirs = valuesOf(duplicate);
  if (duplicate.forbiddenBy && !theirs.fix) theirs.text = adviceOf(duplicate);
  if (wording === 'duplicate') {
    for (const key of STORY_KEYS) if (theirs[key]) values[key] = theirs[key];
    if (theirs.text && survivor.text !== null) values.text = theirs.text;
    else if (theirs.text && !theirs.fix) values.fix = theirs.text;
  }
  const ours = valuesOf(survivor);
  const replaced = ([...STORY_KEYS, 'text'] as const)
    .filter((key) => ours[key] && values[key] && values[key] !== ours[key])
    .map((key) => oneLine(`${key === 'text' ? '' : `${labelOf(key)}: `}${ours[key] ?? ''}`));
  const earlier = replaced.length > 0 ? [addHistory('earlier', replaced.join(' | '))] : [];
  // A retired lesson guards nothing, so its guards move.
  const guards = duplicate.fields
    .filter(({ key, value }) => key === 'guard' && !survivor.fields.some((field) => field.value === value))
    .map(({ value }): Step => addHistory('guard', value));
  // A surviving rule takes over the source lessons of the duplicate.
  const known = [survivor, ...linkedSources(catalog, survivor)].map(({ id }) => id);
  const sources = (isRule(survivor) || duplicate.isInstruction ? requireSources(catalog, duplicate) : [])
    .filter(({ id }) => isRule(survivor) && !known.includes(id))
    .map((source) => addSources(linkTo(source)));
  const keep = entryEdit(vault.settings, survivor, [
    ...editSteps(survivor, values),
    ...earlier,
    ...guards,
    ...sources,
  ]);

  const leavesFile = duplicate.isInstruction;
  const changes = await applyEdits(vault, leavesFile ? [keep] : [keep, retireEdit(vault, duplicate, reason)]);
  if (leavesFile) await retireLesson(vault, catalog, duplicate, reason);
  return lessonAfter(vault.settings, changes, survivor);
}
