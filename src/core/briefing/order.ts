/** Which lessons come first in a briefing. */
import { guardRecords, readGuard } from '../guards/guard.ts';
import type { Catalog } from '../lessons/catalog/catalog.ts';
import { linkedSources } from '../lessons/catalog/provenance.ts';
import { adviceOf, type Lesson } from '../lessons/lesson.ts';
import { distinctBy } from '../maps.ts';
import { matchTask } from '../recall/match.ts';
import { cardOf } from '../recall/read-cards.ts';
import { filterLessons } from '../search/search.ts';
import { sameWords } from '../text/sentences.ts';

export interface RankedLesson {
  lesson: Lesson;
  isHard: boolean;
  /** It has a tag that was asked for, or bears on the task. */
  isAskedFor: boolean;
  hasRecurred: boolean;
}

/**
 * Hard rules first, then by the tags asked for, relevance to the task, recurrences, and newest first. A promoted
 * rule ranks as high as the lessons that it came from.
 */
export function briefingOrder(
  catalog: Catalog,
  lessons: readonly Lesson[],
  { task = '', tags = [] }: { task?: string; tags?: readonly string[] },
): RankedLesson[] {
  const matches = task.trim() === '' ? [] : matchTask(task, lessons.map(cardOf));
  const matchOf = new Map(matches.map((match) => [match.card, match]));
  const sources = new Map(
    lessons.map((rule) => [rule, rule.sources.length > 0 ? linkedSources(catalog, rule) : []]),
  );
  const replaced = replacedByRules(sources);

  // A source says all that a rule in the same words does, and also when and why.
  const here = new Set(lessons);
  const originOf = (rule: Lesson, passed: readonly Lesson[] = []): Lesson => {
    const isOrigin = (each: Lesson): boolean =>
      here.has(each) && !passed.includes(each) && sameWords(adviceOf(each), adviceOf(rule));
    const source = sources.get(rule)?.find((each) => replaced.has(each) && isOrigin(each));
    return source ? originOf(source, [...passed, rule]) : rule;
  };

  const ranked = lessons
    .filter((lesson) => !replaced.has(lesson))
    .map((lesson) => {
      const own = (sources.get(lesson) ?? []).filter(({ status }) => status === 'active');
      const family = [lesson, ...own];
      const found = matches.length > 0 ? family.flatMap((each) => matchOf.get(cardOf(each)) ?? []) : [];
      const isHard = family.some(isHardBlock);
      const tagged = tags.filter((tag) => filterLessons(family, { tag }).length > 0).length;
      const recurrences = family.reduce((sum, { seenAgain }) => sum + seenAgain.length, 0);
      return {
        lesson: originOf(lesson),
        isHard,
        isAskedFor: tagged > 0 || found.some(({ strength }) => strength !== 'faint'),
        hasRecurred: recurrences > 0,
        rank: [
          Number(isHard),
          tagged,
          Math.max(0, ...found.map(({ score }) => score)),
          recurrences,
          Math.max(...family.map(({ date, month }) => Date.parse(date ?? month ?? '') || 0)),
          lesson.line,
        ],
      };
    });
  ranked.sort((a, b) => b.rank.map((value, at) => value - (a.rank[at] ?? 0)).find(Boolean) ?? 0);
  return distinctBy(ranked, ({ lesson }) => lesson);
}

export function isHardBlock(lesson: Lesson): boolean {
  return (
    lesson.section === 'do-not' ||
    guardRecords(lesson).some((record) => readGuard(record)?.action === 'block')
  );
}

/** The lessons whose advice a rule repeats. Any other source still has something to say in its own workflow. */
function replacedByRules(sources: ReadonlyMap<Lesson, readonly Lesson[]>): Set<Lesson> {
  // Rules that come from each other in a circle all stay.
  const comesFrom = (lesson: Lesson, rule: Lesson): boolean => {
    const origins = new Set(sources.get(lesson));
    for (const origin of origins) for (const further of sources.get(origin) ?? []) origins.add(further);
    return origins.has(rule);
  };
  return new Set(
    [...sources].flatMap(([rule, own]) =>
      own.filter((each) => sameWords(adviceOf(each), adviceOf(rule)) && !comesFrom(each, rule)),
    ),
  );
}
