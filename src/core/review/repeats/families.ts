/** A promoted rule and its sources are alike by design, and need no review. */
import type { Catalog } from '../../lessons/catalog/catalog.ts';
import { sourcesOf } from '../../lessons/catalog/provenance.ts';
import { isBriefed } from '../../lessons/formats/index.ts';
import { isRule, type Lesson } from '../../lessons/lesson.ts';
import { addTo } from '../../maps.ts';
import type { YieldToUi } from '../../steps.ts';

export interface Families {
  /** The active rules in which the lesson's promotions end. A rule that was not promoted further has itself. */
  topRulesOf: (lesson: Lesson) => Lesson[];
  /** Whether the lessons all belong to one promoted rule or skill. */
  shareOneRule: (lessons: readonly Lesson[]) => boolean;
  /** Whether the queue has nothing to propose if the two are the same. A skill is never merged with another rule. */
  areCovered: (lessons: readonly [Lesson, Lesson]) => boolean;
}

export async function findFamilies(catalog: Catalog, yieldToUi: YieldToUi): Promise<Families> {
  const rules = new Map<string, Lesson[]>();
  for (const rule of catalog.lessons) {
    if (rule.status !== 'active' || !isRule(rule)) continue;
    for (const { id } of [rule, ...sourcesOf(catalog, rule)]) addTo(rules, id, rule);
    await yieldToUi();
  }
  /** The lesson itself if it is a rule, the rules that came from it, and those that came from these. */
  const rulesOf = ({ id }: Lesson): Lesson[] => {
    const found = new Set(rules.get(id));
    for (const rule of found) for (const wider of rules.get(rule.id) ?? []) found.add(wider);
    return [...found];
  };
  const familiesOf = (lesson: Lesson): string[] => [
    ...rulesOf(lesson).map(({ id }) => id),
    ...lesson.promoted.flatMap(({ to }) => (/\/SKILL(?:\.md)?$/.test(to.path) ? to.path : [])),
  ];
  const topRulesOf: Families['topRulesOf'] = (lesson) =>
    rulesOf(lesson).filter(({ id }) => rules.get(id)?.length === 1);
  const shareOneRule: Families['shareOneRule'] = (lessons) => {
    const [first = [], ...others] = lessons.map(familiesOf);
    return first.some((family) => others.every((families) => families.includes(family)));
  };
  const areCovered: Families['areCovered'] = (lessons) => {
    const tops = lessons.map(topRulesOf);
    const mergeable = new Set(tops.flat().filter(isBriefed));
    return shareOneRule(lessons) || (tops.every(({ length }) => length > 0) && mergeable.size < 2);
  };
  return { topRulesOf, shareOneRule, areCovered };
}
