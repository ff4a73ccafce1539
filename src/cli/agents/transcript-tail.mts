/** Reads what an agent has added to its transcript. */
import { parseObject, type JsonObject } from '../../core/json.ts';
import { fs } from '../disk/fs.mts';

/** The agent waits for this hook, so of a longer stretch only the end is read. */
const MOST_BYTES = 16_000_000;
const LINE_FEED = 0x0a;

/** The whole lines after byte `from`, and where they end. */
export function transcriptTail(file: string, from: number): { records: JsonObject[]; readTo?: number } {
  const stats = fs.statSync(file);
  if (!stats.isFile()) return { records: [] };
  // A file that has shrunk was written anew.
  const start = Math.max(from > stats.size ? 0 : from, stats.size - MOST_BYTES);
  const buffer = Buffer.allocUnsafe(stats.size - start);
  const descriptor = fs.openSync(file, 'r');
  try {
    const bytes = buffer.subarray(0, fs.readSync(descriptor, buffer, 0, buffer.length, start));
    const lines = bytes.toString().split('\n').filter(Boolean);
    return {
      records: lines.map(parseObject).filter((record) => record !== null),
      readTo: start + bytes.lastIndexOf(LINE_FEED) + 1,
    };
  } finally {
    fs.closeSync(descriptor);
  }
}
