/** Writes and expires the hooks' records of usage. They are in the vault, but out of git. */
import { hostname } from 'node:os';
import { dirname, join } from 'node:path';
import { folderOf } from '../../core/files/paths.ts';
import { Refusal } from '../../core/refusal.ts';
import { daysBetween, localDay } from '../../core/text/dates.ts';
import {
  deviceId,
  MOST_USAGE_BYTES,
  readRecordsPath,
  RECORD_DAYS,
  RECORDS_FOLDER,
  recordsPath,
  type UsageRecord,
} from '../../core/usage/record.ts';
import { ifPossible } from '../disk/file-errors.mts';
import { fs } from '../disk/fs.mts';
import { targetInVault } from '../disk/links.mts';
import { realPath } from '../disk/paths.mts';

/** Keeps git from seeing the records. */
export const IGNORE_FILE = `${folderOf(RECORDS_FOLDER)}/.gitignore`;

/** The name of this copy of the vault on this computer. */
export function ownDevice(root: string): string {
  return deviceId(hostname(), realPath(root));
}

export function todaysRecords(root: string, now: Date): string {
  return recordsPath(ownDevice(root), localDay(now));
}

/** Refuses a file that a record of this size could not be added to. */
export function checkRoom(root: string, path: string, bytes: number): void {
  const stats = fs.statSync(join(root, path), { throwIfNoEntry: false });
  // Writing to a pipe might never end.
  if (stats && !stats.isFile()) throw new Refusal(`${path} is not a regular file. Remove it.`);
  if ((stats?.size ?? 0) + bytes > MOST_USAGE_BYTES)
    throw new Refusal(`${path} is full. Recording goes on tomorrow, in a new file.`);
}

/** One append, which the system keeps whole, so hooks need no lock. */
export function appendRecords(root: string, records: readonly UsageRecord[], now: Date): void {
  if (records.length === 0) return;
  const [real, path] = [realPath(root), todaysRecords(root, now)];
  // The first line break ends any line that a killed hook has left torn.
  const text = `\n${records.map((record) => JSON.stringify(record)).join('\n')}\n`;
  const [file, ignoring] = [targetInVault(real, path), targetInVault(real, IGNORE_FILE)];
  checkRoom(real, path, text.length);
  fs.mkdirSync(dirname(file), { recursive: true });
  checkRoom(real, IGNORE_FILE, 0);
  if (!fs.statSync(ignoring, { throwIfNoEntry: false })?.size) fs.writeFileSync(ignoring, '*\n');
  fs.appendFileSync(file, text);
}

export function removeExpiredRecords(root: string, now: Date): void {
  const folder = ifPossible(() => targetInVault(realPath(root), RECORDS_FOLDER));
  if (folder === null) return;
  for (const name of ifPossible(() => fs.readdirSync(folder)) ?? []) {
    const day = readRecordsPath(`${RECORDS_FOLDER}/${name}`)?.day;
    if (day && daysBetween(day, localDay(now)) > RECORD_DAYS)
      ifPossible(() => fs.unlinkSync(join(folder, name)));
  }
}
