/** Lessons that say the same thing, in one workflow or in several, and lessons that say the opposite. */
import { sharedFolder } from '../../files/paths.ts';
import { sourcesOf } from '../../lessons/catalog/provenance.ts';
import type { Lesson } from '../../lessons/lesson.ts';
import { addTo, getOrCreate } from '../../maps.ts';
import type { YieldToUi } from '../../steps.ts';
import { findPairs, type Pair } from '../repeats/pairs.ts';
import { oldestFirst, type ReviewCheck, type ReviewContext, type ReviewItem } from './item.ts';

export const alike: ReviewCheck = async (context) => {
  const { yieldToUi } = context.vault;
  const copies = await copiesOf(context);
  const { same, opposite } = await findPairs([...copies.keys()], yieldToUi);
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

  const groups = await groupsOf(same.filter(isOneKind), opposite, yieldToUi);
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
    const first = getOrCreate(firsts, words, () => lesson);
    addTo(copies, first, lesson);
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

/** A pair with this score is nearly a copy, and joins two groups by itself. */
const CERTAIN = 0.55;

/** Whoever filed two entries under different sections of a LESSONS.md meant two things, unless they are near copies. */
function isOneKind({ lessons: [one, other], score }: Pair): boolean {
  return score >= CERTAIN || one.file !== other.file || one.section === other.section;
}

/**
 * Joins pairs, surest first, into groups of lessons that say the same. A less sure pair joins two groups only if most
 * of their members are paired too, so that one look-alike cannot link unrelated groups. Opposites never share a group.
 */
async function groupsOf(
  same: readonly Pair[],
  opposite: readonly Pair[],
  yieldToUi: YieldToUi,
): Promise<Lesson[][]> {
  const [linked, opposed] = [await partners(same, yieldToUi), await partners(opposite, yieldToUi)];
  const groups = new Map<Lesson, Lesson[]>();
  for (const { lessons, score } of same) {
    const [small = [], large = []] = lessons
      .map((lesson) => groups.get(lesson) ?? [lesson])
      .sort((a, b) => a.length - b.length);
    if (small === large) continue;
    const across = (links: Map<Lesson, Lesson[]>): number =>
      small
        .flatMap((lesson) => links.get(lesson) ?? [])
        .filter((other) => (groups.get(other)?.[0] ?? other) === large[0]).length;
    // A lesson is paired only with its nearest few, so three pairs for each newcomer are enough to join a large group.
    const needed = score >= CERTAIN ? 1 : Math.min((small.length * large.length + 1) / 2, 3 * small.length);
    if (across(linked) >= needed && across(opposed) === 0) {
      for (const lesson of small) large.push(lesson);
      for (const lesson of [...small, ...lessons]) groups.set(lesson, large);
    }
    await yieldToUi();
  }
  return [...new Set(groups.values())];
}

async function partners(pairs: readonly Pair[], yieldToUi: YieldToUi): Promise<Map<Lesson, Lesson[]>> {
  const found = new Map<Lesson, Lesson[]>();
  for (const { lessons } of pairs) {
    const [one, other] = lessons;
    addTo(found, one, other);
    addTo(found, other, one);
    await yieldToUi();
  }
  return found;
}
