/** Lessons that say the same thing, as each other or as a rule, and lessons that say the opposite. */
import { sharedFolder } from '../../files/paths.ts';
import { sourcesOf } from '../../lessons/catalog/provenance.ts';
import { isBriefed } from '../../lessons/formats/index.ts';
import type { Lesson } from '../../lessons/lesson.ts';
import { addTo, distinctBy } from '../../maps.ts';
import { findFamilies } from '../repeats/families.ts';
import { findLikeness, type Likeness } from '../repeats/groups.ts';
import { areNearCopies } from '../repeats/same-lesson.ts';
import { oldestFirst, type ReviewCheck, type ReviewItem } from './item.ts';
import { reaches } from './promoted.ts';
import { ruleItems } from './rule-repeats.ts';

export const alike: ReviewCheck = async ({ vault: { yieldToUi }, catalog }) => {
  const likeness = await findLikeness(catalog, yieldToUi);
  const { topRulesOf, shareOneRule } = await findFamilies(catalog, yieldToUi);
  const items: ReviewItem[] = likeness.opposite.map(({ lessons }) => ({
    kind: 'conflict',
    lessons: oldestFirst(lessons),
    reason: 'These give opposite advice. Keep one.',
  }));

  const judgedSame = reasonsGiven(likeness);
  const repeatsOfRules = new Map<Lesson, Lesson[]>();
  for (const group of likeness.groups) {
    const lessons = oldestFirst(group.flatMap((lesson) => likeness.copies.get(lesson) ?? []));
    // A rule stands for its sources, so neither it nor they count as one more workflow.
    const rules = oldestFirst([...new Set(lessons.flatMap(topRulesOf))]);
    const loose = lessons.filter((lesson) => topRulesOf(lesson).length === 0);
    for (const lesson of loose) {
      const isTiedTo = (other: Lesson): boolean =>
        likeness.answerOn(other, lesson) === 'same' || areNearCopies(other, lesson);
      const isKeptFrom = (rule: Lesson): boolean =>
        likeness.answerOn(rule, lesson) === 'different' &&
        !lessons.some((each) => topRulesOf(each).includes(rule) && isTiedTo(each));
      const possible = rules.filter((each) => !isKeptFrom(each));
      const rule = possible.find((each) => reaches(catalog, each, lesson.workflow)) ?? possible[0];
      if (rule) addTo(repeatsOfRules, rule, lesson);
    }
    const ofLoose = proposals(loose).filter(({ kind }) => kind === 'duplicate' || rules.length === 0);
    items.push(
      ...[...proposals(rules.filter(isBriefed)), ...ofLoose].map((item) => judgedSame(item, lessons)),
    );
    await yieldToUi();
  }
  for (const [rule, repeats] of repeatsOfRules) {
    const family = [rule, ...sourcesOf(catalog, rule), ...repeats];
    for (const item of ruleItems(catalog, rule, [...new Set(repeats)])) {
      // What was said of the rule and some other lesson is no reason for this item.
      const { reason } = judgedSame({ ...item, lessons: item.lessons.slice(1) }, family);
      items.push({ ...item, reason });
    }
    await yieldToUi();
  }
  const distinct = distinctBy(items, ({ kind, lessons }) => [kind, ...lessons.map(({ id }) => id)].join());
  return distinct.filter(({ lessons }) => !shareOneRule(lessons));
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

const MOST_REASONS = 3;

/** Makes a function that adds to an item what judges said of its lessons and the others of their `group`. */
function reasonsGiven({ verdicts, copies }: Likeness): (item: ReviewItem, group: Lesson[]) => ReviewItem {
  const partners = new Map<Lesson, { other: Lesson; reason: string }[]>();
  for (const { lessons, answer, reason } of verdicts.values()) {
    const [one, other] = lessons;
    if (answer !== 'same') continue;
    for (const copy of copies.get(one) ?? []) addTo(partners, copy, { other, reason });
    for (const copy of copies.get(other) ?? []) addTo(partners, copy, { other: one, reason });
  }
  return (item, group) => {
    const among = (lessons: readonly Lesson[]): string[] =>
      item.lessons.flatMap((lesson) =>
        (partners.get(lesson) ?? []).flatMap(({ other, reason }) => (lessons.includes(other) ? reason : [])),
      );
    const direct = among(item.lessons);
    const given = direct.length > 0 ? direct : among(group);
    if (given.length === 0) return item;
    const reasons = [...new Set(given.filter(Boolean))].slice(0, MOST_REASONS).map((each) => `"${each}"`);
    const why = reasons.length > 0 ? `: ${reasons.join(' ')}` : '.';
    return { ...item, reason: `${item.reason} Judged the same${why}` };
  };
}
