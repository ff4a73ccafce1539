/** What lessons cost in briefing size. */
import type { Catalog } from '../lessons/catalog/catalog.ts';
import { formatOf } from '../lessons/formats/index.ts';
import type { Lesson } from '../lessons/lesson.ts';
import { cached } from '../maps.ts';
import { daysBetween, localDay } from '../text/dates.ts';
import { usageOf, type Usage } from '../usage/usage.ts';
import type { VaultAccess } from '../vault/access.ts';
import { briefingItem } from './item.ts';

/** The characters that a lesson takes in a briefing, in full and as it is worded now. No briefing holds a skill. */
export const briefingSize = cached((lesson: Lesson): number =>
  formatOf(lesson).isLoadedOnDemand ? 0 : briefingItem(lesson).text.length + 1,
);

interface BriefingCost {
  /** Of all the active lessons together. */
  size: number;
  /** What hooks delivered in an average run of late. A run is in no one folder, so only the whole vault has it. */
  perRun: number | null;
  /** The active lessons whose size, times their deliveries, is highest. */
  costliest: Lesson[];
}

const MOST_COSTLY = 5;
const RECENT_DAYS = 30;

/** `lessons` are those of `folder` and below. */
export async function briefingCost(
  vault: VaultAccess,
  catalog: Catalog,
  usage: Usage,
  lessons: readonly Lesson[],
  folder: string,
): Promise<BriefingCost> {
  const active = lessons.filter(({ status }) => status === 'active');
  let size = 0;
  for (const lesson of active) {
    size += briefingSize(lesson);
    await vault.yieldToUi();
  }
  const spent = (lesson: Lesson): number => briefingSize(lesson) * usageOf(usage, catalog, lesson).delivered;
  const costliest = active.filter(spent).sort((a, b) => spent(b) - spent(a));
  const perRun = folder === '' ? sizePerRun(usage, localDay(vault.now())) : null;
  return { size, perRun, costliest: costliest.slice(0, MOST_COSTLY) };
}

function sizePerRun({ devices }: Usage, today: string): number | null {
  const recent = devices.flatMap(({ days }) =>
    [...days].filter(([day]) => daysBetween(day, today) < RECENT_DAYS),
  );
  const total = (key: 'runs' | 'characters'): number => recent.reduce((sum, [, day]) => sum + day[key], 0);
  return total('runs') > 0 ? Math.round(total('characters') / total('runs')) : null;
}

export function costLine({ size, perRun }: BriefingCost): string {
  const inFull = `The active lessons take ${size.toLocaleString('en')} characters in full.`;
  return perRun === null
    ? inFull
    : `${inFull} In the last ${RECENT_DAYS} days, a run was given ${perRun.toLocaleString('en')} on average.`;
}
