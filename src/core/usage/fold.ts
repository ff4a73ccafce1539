/** The nightly step that folds the hooks' records into each device's summary, and deletes the old ones. */
import { addTo } from '../maps.ts';
import type { Problem } from '../refusal.ts';
import { daysBetween, localDay } from '../text/dates.ts';
import type { VaultAccess } from '../vault/access.ts';
import { applyEdits } from '../vault/edits.ts';
import { existingSpelling } from '../vault/walk.ts';
import { readUsageFiles, type UsageFile } from './files.ts';
import { readSummary, summaryPath, summaryText } from './summary.ts';
import { addRecords, emptyTally } from './tally.ts';

/** Folded records stay this long, so that a summary which is reverted or lost in a merge can be made again. */
const DAYS_AFTER_FOLDING = 14;
/**
 * A vault that was copied or moved holds another device's records. That device gets this long to fold them itself,
 * since two writers of one summary would conflict.
 */
const DAYS_FOR_OWNER = 3;

export interface Folded {
  written: string[];
  /** What was skipped. */
  problems: Problem[];
}

/**
 * Refuses to write over a damaged summary, whose counts may be restored. The plugin cannot tell its `ownDevice`, and
 * takes all records for its own.
 */
export async function foldUsage(vault: VaultAccess, ownDevice?: string): Promise<Folded> {
  const today = localDay(vault.now());
  const folded: Folded = { written: [], problems: [] };
  const byDevice = new Map<string, (UsageFile & { day: string })[]>();
  for (const file of await readUsageFiles(vault)) {
    const { device, day } = file;
    if (file.problem) folded.problems.push(file.problem);
    if (day !== null && (device === (ownDevice ?? device) || daysBetween(day, today) >= DAYS_FOR_OWNER))
      addTo(byDevice, device, { ...file, day });
  }

  for (const [device, files] of byDevice) {
    const path = await existingSpelling(vault.files, summaryPath(vault.settings, device));
    const change = (text: string | null): string | null => {
      const tally = text === null ? emptyTally() : readSummary(path, text);
      const before = summaryText(tally, today);
      for (const { day, records = [] } of files) addRecords(tally, day, records);
      const after = summaryText(tally, today);
      return after === before ? null : after;
    };
    for (const { file } of await applyEdits(vault, [{ path, change, handlesConflict: true }]))
      folded.written.push(file);
    for (const file of files)
      if (file.records && daysBetween(file.day, today) > DAYS_AFTER_FOLDING)
        await vault.files.remove(file.path);
  }
  return folded;
}
