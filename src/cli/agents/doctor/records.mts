/** Finds out, without writing, whether the hooks can record usage. They never say so themselves. */
import { dirname, join } from 'node:path';
import { messageOf, Refusal, type Problem } from '../../../core/refusal.ts';
import { cacheFolder } from '../../cache/folder.mts';
import { checkRoom, IGNORE_FILE, todaysRecords } from '../../cache/usage-records.mts';
import { explainFileErrors } from '../../disk/file-errors.mts';
import { fs } from '../../disk/fs.mts';
import type { VaultOnDisk } from '../set-up.mts';

/** More than the records of most events take. */
const SOME_BYTES = 2000;

export async function checkRecording({
  root,
  vault,
}: VaultOnDisk): Promise<{ summary: string; problems: Problem[] }> {
  if (!vault.settings.recordUsage)
    return { summary: 'Recording is off, so no use of a lesson is counted', problems: [] };
  const path = todaysRecords(root, vault.now());
  const faults = [
    await faultOf('Nothing is recorded.', async () => {
      await vault.files.checkWritable(path);
      if (!fs.existsSync(join(root, IGNORE_FILE))) await vault.files.checkWritable(IGNORE_FILE);
      await explainFileErrors('write', path, () => checkRoom(root, path, SOME_BYTES));
    }),
    await faultOf('Only blocks and warnings are recorded.', checkCache),
  ];
  return { summary: 'Whether the hooks can record which lessons are used', problems: faults.flat() };
}

/** Without its notes, a hook cannot tell what a run has had. */
async function checkCache(): Promise<void> {
  const folder = cacheFolder();
  if (folder === null) throw new Refusal('There is no cache folder. Set HOME or XDG_CACHE_HOME.');
  let nearest = folder;
  while (!fs.existsSync(nearest) && dirname(nearest) !== nearest) nearest = dirname(nearest);
  await explainFileErrors('write', folder, () => fs.accessSync(`${nearest}/.`, fs.constants.W_OK));
}

function faultOf(effect: string, check: () => Promise<void>): Promise<Problem[]> {
  return check().then(
    () => [],
    (error: unknown) => [{ file: '', line: null, message: `${effect} ${messageOf(error)}` }],
  );
}
