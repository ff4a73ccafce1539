/** Lessons that were logged by themselves, and say what a rule or one of its sources says. */
import { sharedFolder } from '../../files/paths.ts';
import type { Catalog } from '../../lessons/catalog/catalog.ts';
import { linkedFile, sourcesOf } from '../../lessons/catalog/provenance.ts';
import { workflowLabel } from '../../lessons/catalog/workflows.ts';
import { isRule, type Lesson } from '../../lessons/lesson.ts';
import { oldestFirst, type ReviewItem } from './item.ts';
import { reaches } from './promoted.ts';

/** Each item has the rule first, and then its repeats. None is a merge, which would reword an instruction file. */
export function ruleItems(catalog: Catalog, rule: Lesson, repeats: readonly Lesson[]): ReviewItem[] {
  const since = promotedOn(catalog, rule);
  const beyond = repeats.filter(({ workflow }) => !reaches(catalog, rule, workflow));
  const within = repeats.filter(({ workflow }) => reaches(catalog, rule, workflow));
  const isLater = ({ date }: Lesson): boolean => date !== null && date >= since;
  const places = (lessons: readonly Lesson[]): string => {
    const workflows = [...new Set(lessons.map(({ workflow }) => workflow))];
    return workflows.length > 1 ? `${workflows.length} workflows` : workflowLabel(workflows[0] ?? '');
  };
  const [later, earlier] = [within.filter(isLater), within.filter((lesson) => !isLater(lesson))];
  const items: ReviewItem[] = [
    {
      kind: 'recurred',
      lessons: later,
      reason: `The mistake was logged again in ${places(later)}, after it became a rule. Count that against the rule.`,
    },
    {
      kind: 'scope',
      lessons: beyond,
      reason: `The mistake was also logged in ${places(beyond)}, which its rule does not reach. Promote the rule further.`,
      folder: sharedFolder(beyond.map(({ workflow }) => workflow)),
    },
    {
      kind: 'repeat',
      lessons: earlier,
      reason: `A rule already covers what was logged in ${places(earlier)}. Add that to the rule's sources.`,
    },
  ];
  return items.flatMap((item) =>
    item.lessons.length > 0 ? { ...item, lessons: [rule, ...oldestFirst(item.lessons)] } : [],
  );
}

/** Whether `ruleItems` made this item. */
export function repeatsRule({ kind, lessons: [first, second] }: ReviewItem): boolean {
  const isKind = kind === 'recurred' || kind === 'scope' || kind === 'repeat';
  return isKind && first !== undefined && second !== undefined && isRule(first) && !isRule(second);
}

/** The day on which the first of its sources was promoted to it. Empty for a rule that was written by hand. */
function promotedOn(catalog: Catalog, rule: Lesson): string {
  const days = sourcesOf(catalog, rule).flatMap((source) => {
    // A source may have become a narrower rule before. After a rename, no line may lead to this one.
    const toRule = source.promoted.filter(({ to }) => linkedFile(catalog, source, to) === rule.file);
    return (toRule.length > 0 ? toRule : source.promoted).flatMap(({ date }) => date ?? []);
  });
  return days.sort()[0] ?? '';
}
