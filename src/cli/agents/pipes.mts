/**
 * Blocking reads and writes for a hook, so that it need not load Node's streams and can exit as soon as it
 * has replied.
 */
import { codeOf } from '../disk/file-errors.mts';
import { fs } from '../disk/fs.mts';
import { printable } from '../terminal/printable.mts';

const CHUNK_BYTES = 64 * 1024;

/** Retries until the pipe is ready. If the agent has made the pipe non-blocking, an early attempt fails. */
function whenReady(transfer: () => number): number {
  for (;;) {
    try {
      return transfer();
    } catch (error) {
      // Windows reports the end of a pipe as an error.
      if (codeOf(error) === 'EOF') return 0;
      if (codeOf(error) !== 'EAGAIN') throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 2);
    }
  }
}

/** All of stdin. Empty if stdin is a terminal, where reading would wait for ever. */
export function readInput(): string {
  const chunks: Buffer[] = [];
  for (let more = !fs.fstatSync(0).isCharacterDevice(); more;) {
    const chunk = Buffer.allocUnsafe(CHUNK_BYTES);
    const count = whenReady(() => fs.readSync(0, chunk));
    chunks.push(chunk.subarray(0, count));
    more = count > 0;
  }
  // Not strict: one stray byte in a command must not switch off every guard, and nothing here is stored.
  return Buffer.concat(chunks).toString();
}

export function writeLine(descriptor: 1 | 2, text: string): void {
  if (text === '') return;
  for (let rest = Buffer.from(`${text.split('\n').map(printable).join('\n')}\n`); rest.length > 0;) {
    const count = whenReady(() => fs.writeSync(descriptor, rest));
    if (count === 0) return;
    rest = rest.subarray(count);
  }
}
