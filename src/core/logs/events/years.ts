import { nameOf } from '../../files/paths.ts';
import type { VaultAccess } from '../../vault/access.ts';
import { existingSpelling } from '../../vault/walk.ts';
import { logRoleOf } from '../log-files.ts';

export interface YearLog {
  year: string;
  file: string;
}

/** The event logs on disk, newest first. */
export async function listYearLogs({ files, settings }: VaultAccess): Promise<YearLog[]> {
  const listing = await files.list(await existingSpelling(files, settings.logsFolder));
  return listing.files
    .filter((file) => logRoleOf(settings, file) === 'events')
    .map((file) => ({ year: nameOf(file).slice(0, 4), file }))
    .sort((one, other) => Number(other.year) - Number(one.year));
}
