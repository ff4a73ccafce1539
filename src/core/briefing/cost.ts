/** What lessons cost in briefing size. */
import type { Catalog } from '../lessons/catalog/catalog.ts';
import type { Lesson } from '../lessons/lesson.ts';
import { cached } from '../maps.ts';
import type { YieldToUi } from '../steps.ts';
import { daysBetween } from '../text/dates.ts';
import { usageOf, type Usage } from '../usage/usage.ts';
import { briefingItem } from './item.ts';

/** The characters that a lesson takes in a briefing, in full and as it is worded now. */
export const briefingSize = cached((lesson: Lesson): number => briefingItem(lesson).text.length + 1);

export interface BriefingCost {
  /** Of all the active lessons together. */
  size: number;
  /** The active lessons whose size, times their deliveries, is highest. */
  costliest: Lesson[];
}

const MOST_COSTLY = 5;

export async function briefingCost(
  lessons: readonly Lesson[],
  catalog: Catalog,
  usage: Usage,
  yieldToUi: YieldToUi,
): Promise<BriefingCost> {
  const active = lessons.filter(({ status }) => status === 'active');
  let size = 0;
  for (const lesson of active) {
    size += briefingSize(lesson);
    await yieldToUi();
  }
  const spent = (lesson: Lesson): number => briefingSize(lesson) * usageOf(usage, catalog, lesson).delivered;
  const costliest = active.filter(spent).sort((a, b) => spent(b) - spent(a));
  return { size, costliest: costliest.slice(0, MOST_COSTLY) };
}

export const RECENT_DAYS = 30;

/** The characters that hooks delivered in an average run of late, in the whole vault. Null if there was no run. */
export function sizePerRun({ devices }: Usage, today: string): number | null {
  const recent = devices.flatMap(({ days }) =>
    [...days].filter(([day]) => daysBetween(day, today) < RECENT_DAYS),
  );
  const total = (key: 'runs' | 'characters'): number => recent.reduce((sum, [, day]) => sum + day[key], 0);
  return total('runs') > 0 ? Math.round(total('characters') / total('runs')) : null;
}
