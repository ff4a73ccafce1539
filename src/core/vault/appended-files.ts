import { foldPath, isWithin } from '../files/paths.ts';
import type { Settings } from '../settings/settings.ts';

/**
 * Whether scripts may hold this file open and append to it: the heartbeat, the event logs, the daily notes, the
 * task queue, the inbox, incidents, tasks and whatever else they keep in those two folders.
 */
export function isAppendedTo({ logsFolder, fleetFolder }: Settings, path: string): boolean {
  return [logsFolder, fleetFolder].some((folder) => isWithin(foldPath(path), foldPath(folder)));
}
