import fs from 'node:fs';
import { unlessMissing } from './file-errors.mts';

const PAGE_BYTES = 4096;
const SETTLED_AFTER_MS = 500;
const PAUSE_MS = 5;

/**
 * Obsidian and most editors save by emptying a file and filling it again, a whole number of pages at a time.
 * A file of any other length was not caught in the middle of that.
 */
export const mayBeHalfSaved = (length: number): boolean => length % PAGE_BYTES === 0;

/** A file's bytes, or null if it is gone. One that another program may be saving is given time to fill. */
export function readSettled(place: string): Buffer | null {
  for (let waited = 0; ; waited += PAUSE_MS) {
    const bytes = unlessMissing(() => fs.readFileSync(place));
    if (bytes === null || !mayBeHalfSaved(bytes.length)) return bytes;
    if (waited >= SETTLED_AFTER_MS || hasSettled(place, bytes.length)) return bytes;
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, PAUSE_MS);
  }
}

function hasSettled(place: string, length: number): boolean {
  const stats = unlessMissing(() => fs.statSync(place));
  return stats?.size === length && Math.abs(Date.now() - stats.mtimeMs) >= SETTLED_AFTER_MS;
}

/** Opening a pipe would otherwise wait for a writer. Windows has neither the flag nor the need. */
const WITHOUT_WAITING = fs.constants.O_RDONLY | fs.constants.O_NONBLOCK;
const shared = new Uint8Array(256 * 1024);

/**
 * The quick way to read a note, with no `stat` and no buffer of its own: the bytes last until the next call.
 * Null for anything unusual, such as a file that is empty, large or unreadable, which needs a closer look.
 */
export function readSmallFile(place: string): Uint8Array | null {
  let descriptor: number | null = null;
  try {
    descriptor = fs.openSync(place, WITHOUT_WAITING);
    for (let length = 0; length < shared.length;) {
      const count = fs.readSync(descriptor, shared, length, shared.length - length, length);
      if (count === 0) return mayBeHalfSaved(length) ? null : shared.subarray(0, length);
      length += count;
    }
    return null;
  } catch {
    return null;
  } finally {
    if (descriptor !== null) fs.closeSync(descriptor);
  }
}
