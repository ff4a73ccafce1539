import { unlessMissing } from './file-errors.mts';
import { fs } from './fs.mts';

const PAGE_BYTES = 4096;
const SETTLED_AFTER_MS = 500;
const PAUSE_MS = 5;

/**
 * Obsidian and most editors save by emptying a file and filling it again. The system does that in pages of 4 KB,
 * so only a file whose length is a whole number of pages can be in the middle of a save.
 */
const mayBeHalfSaved = (length: number): boolean => length % PAGE_BYTES === 0;

/** A file's bytes, or null if it is gone. If another program may be saving the file, this waits for it to finish. */
export function readSettled(diskPath: string): Buffer | null {
  for (let waited = 0; ; waited += PAUSE_MS) {
    const bytes = unlessMissing(() => fs.readFileSync(diskPath));
    if (bytes === null || !mayBeHalfSaved(bytes.length)) return bytes;
    if (waited >= SETTLED_AFTER_MS || hasSettled(diskPath, bytes.length)) return bytes;
    pause(PAUSE_MS);
  }
}

export function pause(milliseconds: number): void {
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, milliseconds);
}

function hasSettled(diskPath: string, length: number): boolean {
  const stats = unlessMissing(() => fs.statSync(diskPath));
  return stats?.size === length && Math.abs(Date.now() - stats.mtimeMs) >= SETTLED_AFTER_MS;
}

/** Without O_NONBLOCK, opening a named pipe would wait for a writer. Windows lacks the flag, and does not need it. */
const WITHOUT_WAITING = fs.constants.O_RDONLY | fs.constants.O_NONBLOCK;
const sharedBuffer = new Uint8Array(256 * 1024);

/**
 * Reads a note quickly, with no `stat` and into a shared buffer, so the bytes are valid only until the next call.
 * Null for anything unusual, such as an empty, large or unreadable file. The caller then reads it the careful way.
 */
export function readSmallFile(diskPath: string): Uint8Array | null {
  let descriptor: number | null = null;
  try {
    descriptor = fs.openSync(diskPath, WITHOUT_WAITING);
    for (let length = 0; length < sharedBuffer.length;) {
      const count = fs.readSync(descriptor, sharedBuffer, length, sharedBuffer.length - length, length);
      if (count === 0) return mayBeHalfSaved(length) ? null : sharedBuffer.subarray(0, length);
      length += count;
    }
    return null;
  } catch {
    return null;
  } finally {
    if (descriptor !== null) fs.closeSync(descriptor);
  }
}
