/** Finds and reads the files of evidence: each device's summary, and the records that are on this computer. */
import { isObject, parseObject } from '../json.ts';
import { messageOf, Refusal, type Problem } from '../refusal.ts';
import { countOf } from '../text/sentences.ts';
import type { VaultAccess } from '../vault/access.ts';
import { existingSpelling } from '../vault/walk.ts';
import { ISO_TIME, MOST_USAGE_BYTES, readRecordsPath, RECORDS_FOLDER, USAGE_EVENTS } from './record.ts';
import type { UsageRecord } from './record.ts';
import { deviceOfSummary, readSummary, summaryFolder } from './summary.ts';
import type { Tally } from './tally.ts';

export interface UsagePath {
  path: string;
  device: string;
  /** The day of a file of records, or null for a summary. */
  day: string | null;
}

/** A file that could not be read has only its problem. */
export interface UsageFile extends UsagePath {
  summary?: Tally;
  records?: UsageRecord[];
  problem?: Problem;
}

/** The summaries, and then the records from the oldest on. */
export async function findUsageFiles({ files, settings }: VaultAccess): Promise<UsagePath[]> {
  const inFolder = async (folder: string): Promise<string[]> => (await files.list(folder)).files.sort();
  const summaries = await inFolder(await existingSpelling(files, summaryFolder(settings)));
  return [
    ...summaries.flatMap((path) => {
      const device = deviceOfSummary(path);
      return device ? { path, device, day: null } : [];
    }),
    ...(await inFolder(RECORDS_FOLDER)).flatMap((path) => {
      const named = readRecordsPath(path);
      return named ? { path, ...named } : [];
    }),
  ];
}

export async function readUsageFiles(vault: VaultAccess): Promise<UsageFile[]> {
  const read: UsageFile[] = [];
  for (const found of await findUsageFiles(vault)) {
    read.push(await readUsageFile(vault, found));
    await vault.yieldToUi();
  }
  return read;
}

export async function readUsageFile({ files }: VaultAccess, found: UsagePath): Promise<UsageFile> {
  const { path, day } = found;
  try {
    const text = await files.read(path);
    if (text === null) return found;
    // Hooks that write at the same moment can each find room, so a full file may be a little over the limit.
    if (text.length > MOST_USAGE_BYTES * 1.1)
      throw new Refusal(
        `${path} is over the limit of ${MOST_USAGE_BYTES / 1e6} MB, so its counts are left out.`,
      );
    return { ...found, ...(day === null ? { summary: readSummary(path, text) } : readRecords(path, text)) };
  } catch (error) {
    return { ...found, problem: { file: path, line: null, message: messageOf(error) } };
  }
}

/** Each line stands by itself, so a torn one costs no other. */
function readRecords(path: string, text: string): Pick<UsageFile, 'records' | 'problem'> {
  const lines = text.split(/[\r\n]+/).flatMap((line) => line.trim() || []);
  const records = lines.map((line): unknown => parseObject(line)).filter(isRecord);
  // A hook gives up when its record would not fit, so a full file stays a little under the limit.
  const isFull = text.length > MOST_USAGE_BYTES * 0.99;
  if (records.length === lines.length && !isFull) return { records };
  const message = isFull
    ? `${path} is full, so later runs of that day may be missing.`
    : `${path} has ${countOf(lines.length - records.length, 'damaged line')}. Only the others are counted.`;
  return { records, problem: { file: path, line: null, message } };
}

const TIME = new RegExp(`^${ISO_TIME}$`);

function areIds(value: unknown): boolean {
  return Array.isArray(value) && value.every((id) => typeof id === 'string' && /^\w{10}$/.test(id));
}

function isRecord(value: unknown): value is UsageRecord {
  if (!isObject(value)) return false;
  const { at, event, ids, keys = [], stages = '', size = 0 } = value;
  return (
    typeof at === 'string' &&
    TIME.test(at) &&
    USAGE_EVENTS.some((each) => each === event) &&
    areIds(ids) &&
    areIds(keys) &&
    typeof stages === 'string' &&
    /^\d{1,7}$/.test(JSON.stringify(size))
  );
}
