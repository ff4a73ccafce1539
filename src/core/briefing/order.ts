import { guardRecords, readGuard } from '../guards/guard.ts';
import type { Catalog } from '../lessons/catalog/catalog.ts';
import { sourcesOf } from '../lessons/catalog/provenance.ts';
import type { Lesson } from '../lessons/lesson.ts';
import { filterLessons } from '../search/search.ts';
import { buildIndex } from '../search/similarity-index.ts';
import type { VaultAccess } from '../vault/access.ts';

function isHardBlock(lesson: Lesson): boolean {
  return (
    lesson.section === 'do-not' ||
    guardRecords(lesson).some((record) => readGuard(record)?.action === 'block')
  );
}

/**
 * Sorts lessons for a briefing: hard rules first, then by the tags asked for, relevance to the task, recurrences,
 * and newest first. A promoted rule replaces the lessons that it came from, and ranks as high as they would.
 */
export async function briefingOrder(
  vault: VaultAccess,
  catalog: Catalog,
  lessons: readonly Lesson[],
  { task = '', tags = [] }: { task?: string; tags?: readonly string[] },
): Promise<{ lesson: Lesson; hard: boolean }[]> {
  const matches =
    task.trim() === ''
      ? []
      : (await buildIndex(lessons, vault.yieldToUi)).nearText({ text: task }, lessons.length);
  const relevance = new Map(matches.map(({ lesson, score }) => [lesson, score]));
  const sources = new Map(
    lessons.map((rule) => [rule, rule.sources.length > 0 ? sourcesOf(catalog, rule) : []]),
  );
  // Two lessons that name each other as source both stay.
  const replaced = new Set(
    [...sources].flatMap(([rule, own]) => own.filter((source) => !sources.get(source)?.includes(rule))),
  );

  const ranked = lessons
    .filter((lesson) => !replaced.has(lesson))
    .map((lesson) => {
      const family = [lesson, ...(sources.get(lesson) ?? []).filter(({ status }) => status === 'active')];
      const hard = family.some(isHardBlock);
      const rank = [
        Number(hard),
        tags.filter((tag) => filterLessons(family, { tag }).length > 0).length,
        Math.max(...family.map((each) => relevance.get(each) ?? 0)),
        family.reduce((sum, { seenAgain }) => sum + seenAgain.length, 0),
        Math.max(...family.map(({ date }) => Date.parse(date ?? '') || 0)),
        lesson.line,
      ];
      return { lesson, hard, rank };
    });
  return ranked.sort((a, b) => b.rank.map((value, at) => value - (a.rank[at] ?? 0)).find(Boolean) ?? 0);
}
