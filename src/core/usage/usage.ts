/** What the hooks did with each lesson, on all devices together. */
import type { Catalog } from '../lessons/catalog/catalog.ts';
import { hasAliasId } from '../lessons/catalog/linked-files.ts';
import { withDuplicates } from '../lessons/changes/merge-history.ts';
import type { Lesson } from '../lessons/lesson.ts';
import { addTo, cached, getOrCreate } from '../maps.ts';
import type { Problem } from '../refusal.ts';
import { countOf } from '../text/sentences.ts';
import type { VaultAccess } from '../vault/access.ts';
import { readUsageFiles, type UsageFile } from './files.ts';
import { readRecordsPath, wordsKey } from './record.ts';
import { addRecords, copyOf, emptyTally, neverUsed, sumOf, type LessonTally, type Tally } from './tally.ts';

export interface Device extends Tally {
  /** Its records are on this computer, so nothing has yet to sync. */
  isHere?: true;
}

export interface Usage {
  devices: Device[];
  problems: Problem[];
}

/** A file that cannot be read becomes a problem. */
export async function loadUsage(vault: VaultAccess): Promise<Usage> {
  return usageIn(await readUsageFiles(vault));
}

/** Takes the files in the order of `findUsageFiles`, and leaves them as they are. */
export function usageIn(files: readonly UsageFile[]): Usage {
  const devices = new Map<string, Device>();
  for (const { device, day, summary, records } of files) {
    if (summary) devices.set(device, copyOf(summary));
    if (!records || day === null) continue;
    const tally = getOrCreate(devices, device, emptyTally);
    tally.isHere = true;
    addRecords(tally, day, records);
  }
  return { devices: [...devices.values()], problems: files.flatMap(({ problem }) => problem ?? []) };
}

/** The day of each file that was not read whole, and undefined for a summary. */
export function daysWithProblems({ problems }: Usage): (string | undefined)[] {
  return problems.map(({ file }) => readRecordsPath(file)?.day);
}

const NEVER_USED = neverUsed();
const talliesIn = cached((usage: Usage) => cached((catalog: Catalog) => talliesById(usage, catalog)));

export function usageOf(usage: Usage, catalog: Catalog, lesson: Lesson): LessonTally {
  return talliesIn(usage)(catalog).get(lesson.id) ?? NEVER_USED;
}

/**
 * The counts that a lesson shows. A merge brings a duplicate's guards, and with them their blocks and warnings. Runs
 * are not added up, since one may have been given both lessons.
 */
export function usageWithMerged(usage: Usage, catalog: Catalog, lesson: Lesson): LessonTally {
  const { blocked, warned } = sumOf(
    withDuplicates(catalog, lesson).map((each) => usageOf(usage, catalog, each)),
  );
  return { ...usageOf(usage, catalog, lesson), blocked, warned };
}

/** What was counted under an id that no lesson has any more goes to the lesson that had it, if that can be told. */
function talliesById({ devices }: Usage, { lessons }: Catalog): Map<string, LessonTally> {
  const parts = new Map<string, LessonTally[]>();
  for (const device of devices) for (const [id, tally] of device.lessons) addTo(parts, id, tally);
  const tallies = new Map([...parts].map(([id, each]) => [id, sumOf(each)]));

  const ids = new Set(lessons.map(({ id }) => id));
  const orphans = [...tallies].filter(([id]) => !ids.has(id));
  if (orphans.length === 0) return tallies;
  const byKey = new Map<string, Lesson[]>();
  for (const lesson of lessons) addTo(byKey, wordsKey(lesson), lesson);
  const before = new Map(tallies);
  for (const [id, orphan] of orphans) {
    const namesakes = byKey.get(devices.map(({ keys }) => keys.get(id)).find(Boolean) ?? '') ?? [];
    const heirs = namesakes.filter((each) => hasAliasId(each, id) || !overlap(orphan, before.get(each.id)));
    const [heir] = heirs;
    if (heir && heirs.length === 1) tallies.set(heir.id, sumOf([orphan, tallies.get(heir.id) ?? NEVER_USED]));
  }
  return tallies;
}

/** A namesake that was in use before the orphan's last day is another lesson, and not the same one moved. */
function overlap(orphan: LessonTally, namesake = NEVER_USED): boolean {
  const lastDay = [...orphan.days.keys()].sort().at(-1) ?? '';
  return [...namesake.days.keys()].some((day) => day < lastDay);
}

/** Such as "Delivered 14 times, named 3, blocked 2". Null for a lesson that no hook has used. */
export function usageLine({ delivered, answered, named, blocked, warned }: LessonTally): string | null {
  if (delivered + named + blocked + warned === 0) return null;
  return [
    `Delivered ${countOf(delivered, 'time')}`,
    // Where no answer was read, "named 0" would claim too much.
    ...(answered + named > 0 ? [`named ${named}`] : []),
    ...(blocked > 0 ? [`blocked ${blocked}`] : []),
    ...(warned > 0 ? [`warned ${warned}`] : []),
  ].join(', ');
}
