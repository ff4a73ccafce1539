/** A promoted rule and its sources are alike by design, and need no review. */
import type { Catalog } from '../../lessons/catalog/catalog.ts';
import { sourcesOf } from '../../lessons/catalog/provenance.ts';
import type { Lesson } from '../../lessons/lesson.ts';
import { addTo } from '../../maps.ts';
import type { YieldToUi } from '../../steps.ts';

export interface Families {
  /** The active rules that were promoted from the lesson, and the lesson itself if it is such a rule. */
  rulesOf: (lesson: Lesson) => Lesson[];
  /** Whether the lessons all belong to one promoted rule or skill. */
  shareOneRule: (lessons: readonly Lesson[]) => boolean;
}

export async function findFamilies(catalog: Catalog, yieldToUi: YieldToUi): Promise<Families> {
  const rules = new Map<string, Lesson[]>();
  for (const rule of catalog.lessons) {
    if (rule.status !== 'active' || rule.sources.length === 0) continue;
    for (const { id } of [rule, ...sourcesOf(catalog, rule)]) addTo(rules, id, rule);
    await yieldToUi();
  }
  const rulesOf = ({ id }: Lesson): Lesson[] => rules.get(id) ?? [];
  const familiesOf = (lesson: Lesson): string[] => [
    ...rulesOf(lesson).map(({ id }) => id),
    ...lesson.promoted.flatMap(({ to }) => (/\/SKILL(?:\.md)?$/.test(to.path) ? to.path : [])),
  ];
  return {
    rulesOf,
    shareOneRule: (lessons) => {
      const [first = [], ...others] = lessons.map(familiesOf);
      return first.some((family) => others.every((families) => families.includes(family)));
    },
  };
}
