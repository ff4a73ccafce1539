/** Lessons that say the same thing, in one workflow or in several, and lessons that say the opposite. */
import { sharedFolder } from '../../files/paths.ts';
import { sourcesOf } from '../../lessons/catalog/provenance.ts';
import type { Lesson } from '../../lessons/lesson.ts';
import { addTo, getOrCreate } from '../../maps.ts';
import { groupsOf } from '../repeats/groups.ts';
import { findPairs } from '../repeats/pairs.ts';
import { oldestFirst, type ReviewCheck, type ReviewContext, type ReviewItem } from './item.ts';

export const alike: ReviewCheck = async (context) => {
  const { yieldToUi } = context.vault;
  const copies = await copiesOf(context);
  const { same, opposite } = await findPairs([...copies.keys()], yieldToUi, context.memory);
  const shareOneRule = await sameRuleTest(context);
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

  const groups = await groupsOf(same, opposite, yieldToUi);
  const grouped = new Set(groups.flat());
  for (const [lesson, all] of copies) if (all.length > 1 && !grouped.has(lesson)) groups.push([lesson]);
  for (const group of groups) {
    const lessons = oldestFirst(group.flatMap((lesson) => copies.get(lesson) ?? []));
    for (const item of proposals(lessons)) if (!shareOneRule(item.lessons)) items.push(item);
    await yieldToUi();
  }
  return items;
};

/**
 * Groups word-for-word copies under the first. Only that one is compared, or its copies would be all its
 * nearest matches.
 */
async function copiesOf({ vault, active }: ReviewContext): Promise<Map<Lesson, Lesson[]>> {
  const firsts = new Map<string, Lesson>();
  const copies = new Map<Lesson, Lesson[]>();
  for (const lesson of active) {
    const words = [lesson.title, lesson.wentWrong, lesson.cause, lesson.fix, lesson.text].join('\n');
    addTo(
      copies,
      getOrCreate(firsts, words, () => lesson),
      lesson,
    );
    await vault.yieldToUi();
  }
  return copies;
}

/**
 * Makes a test of whether lessons belong to one promoted rule or skill. Those are alike by design, and need
 * no review.
 */
async function sameRuleTest({
  vault,
  catalog,
  active,
}: ReviewContext): Promise<(lessons: readonly Lesson[]) => boolean> {
  const rules = new Map<string, string[]>();
  for (const rule of active) {
    if (rule.sources.length === 0) continue;
    for (const { id } of [rule, ...sourcesOf(catalog, rule)]) addTo(rules, id, rule.id);
    await vault.yieldToUi();
  }
  const familiesOf = ({ id, promoted }: Lesson): string[] => [
    ...(rules.get(id) ?? []),
    ...promoted.flatMap(({ to }) => (/\/SKILL(?:\.md)?$/.test(to.path) ? to.path : [])),
  ];
  return (lessons) => {
    const [first = [], ...others] = lessons.map(familiesOf);
    return first.some((family) => others.every((families) => families.includes(family)));
  };
}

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
