/** Lessons that say the same thing, in one workflow or in several, and lessons that say the opposite. */
import { sharedFolder } from '../../files/paths.ts';
import type { Lesson } from '../../lessons/lesson.ts';
import { findFamilies } from '../repeats/families.ts';
import { findLikeness } from '../repeats/groups.ts';
import { oldestFirst, type ReviewCheck, type ReviewItem } from './item.ts';

export const alike: ReviewCheck = async ({ vault: { yieldToUi }, catalog }) => {
  const { copies, groups, opposite } = await findLikeness(catalog, yieldToUi);
  const { shareOneRule } = await findFamilies(catalog, yieldToUi);
  const items: ReviewItem[] = [];
  for (const { lessons } of opposite) {
    if (!shareOneRule(lessons))
      items.push({
        kind: 'conflict',
        lessons: oldestFirst(lessons),
        reason: 'These give opposite advice. Keep one.',
      });
    await yieldToUi();
  }
  for (const group of groups) {
    const lessons = oldestFirst(group.flatMap((lesson) => copies.get(lesson) ?? []));
    for (const item of proposals(lessons)) if (!shareOneRule(item.lessons)) items.push(item);
    await yieldToUi();
  }
  return items;
};

/**
 * For lessons that say the same, given oldest first: proposes a merge within each workflow, and a promotion
 * across them.
 */
function proposals(lessons: readonly Lesson[]): ReviewItem[] {
  const items: ReviewItem[] = [];
  const oldest = new Map<string, Lesson>();
  for (const lesson of lessons) {
    const older = oldest.get(lesson.workflow);
    const reason = `These say the same in ${lesson.workflow || 'the vault root'}. Merge the newer into the older.`;
    if (older) items.push({ kind: 'duplicate', lessons: [older, lesson], reason });
    else oldest.set(lesson.workflow, lesson);
  }
  if (oldest.size > 1) {
    const folder = sharedFolder([...oldest.keys()]) || 'the whole vault';
    const reason = `The same lesson was learned in ${oldest.size} workflows. Promote it to ${folder}.`;
    items.push({ kind: 'repeat', lessons: [...oldest.values()], reason });
  }
  return items;
}
