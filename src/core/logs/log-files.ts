import { folderOf, foldPath, joinPath, nameOf } from '../files/paths.ts';
import type { Settings } from '../settings/settings.ts';

/**
 * The job name of our own nightly run. Under the user's job name, our heartbeat would hide that their job had
 * stopped.
 */
export const OWN_JOB = 'mistake-ledger';

export function heartbeatFile({ logsFolder }: Settings): string {
  return joinPath(logsFolder, 'heartbeat.md');
}

export function eventLogFile({ logsFolder }: Settings, year: string): string {
  return joinPath(logsFolder, `${year}.md`);
}

export function memoryFolder({ logsFolder }: Settings): string {
  return joinPath(logsFolder, 'memory');
}

export function dailyFile(settings: Settings, day: string): string {
  return joinPath(memoryFolder(settings), `${day}.md`);
}

export type LogRole = 'heartbeat' | 'events' | 'daily';

export function logRoleOf(settings: Settings, path: string): LogRole | null {
  const [folder, name] = [foldPath(folderOf(path)), foldPath(nameOf(path))];
  if (folder === foldPath(memoryFolder(settings))) return /^\d{4}-\d\d-\d\d\.md$/.test(name) ? 'daily' : null;
  if (folder !== foldPath(settings.logsFolder)) return null;
  return name === 'heartbeat.md' ? 'heartbeat' : /^\d{4}\.md$/.test(name) ? 'events' : null;
}
