/**
 * Changes a file without replacing it, so that its hard links hold and a script that has it open with `>>` still
 * writes into it. Such a script ignores our lock, so the file may grow at any moment. We therefore write only over
 * bytes that we have read, and make room only by appending, as the script does.
 */
import { startsWith, type UnfinishedWrite } from '../../core/vault/unfinished-write.ts';
import { unlessMissing } from './file-errors.mts';
import { fs } from './fs.mts';
import { pause } from './read-file.mts';
import { withOpen } from './replace-file.mts';

/** For each attempt to shorten a file: how long nothing may have been appended to it. */
const QUIET_MS = [30, 200, 200];
const LONGEST_BLANK_LINE = 4096;

/** Saves what is needed to recover from a crash in the write that follows. */
type KeepCopy = (write: Omit<UnfinishedWrite, 'file'>) => void;

/**
 * Puts `after` in place of `before`, and keeps whatever has been appended behind it. False, with nothing written,
 * when the file no longer starts with `before`.
 */
export function rewriteInPlace(
  target: string,
  before: Uint8Array,
  after: Uint8Array,
  keepCopy: KeepCopy,
): boolean {
  const grows = after.length >= before.length;
  const padding = grows ? after.subarray(before.length) : blankLines(before.length - after.length, after);
  keepCopy({ before, after, padding });
  const current = unlessMissing(() => fs.readFileSync(target));
  if (current === null || !startsWith(current, before)) return false;
  withOpen(target, 'r+', undefined, (descriptor) => {
    if (grows) lengthen(target, descriptor, { before, after, padding }, keepCopy);
    else shorten(descriptor, { before, after, padding }, keepCopy);
    fs.fsyncSync(descriptor);
  });
  return true;
}

type Write = Parameters<KeepCopy>[0];

function lengthen(
  target: string,
  descriptor: number,
  { before, after, padding }: Write,
  keepCopy: KeepCopy,
): void {
  const landedAt = padding.length > 0 ? append(target, padding) : before.length;
  if (startsWith(after, before)) return;
  // Lines that a script appended just ahead of our padding move behind the new text.
  const theirs = readRange(descriptor, before.length, landedAt);
  const whole = Buffer.concat([after, theirs]);
  if (theirs.length > 0) keepCopy({ before: Buffer.concat([before, theirs]), after: whole, padding });
  overwrite(descriptor, whole);
}

/**
 * No system call shortens a file only if it has not grown, so we wait for a quiet moment. Under a script that
 * never pauses, the blank lines stay: cutting them off could take one of its lines along.
 */
function shorten(descriptor: number, { after, padding }: Write, keepCopy: KeepCopy): void {
  let kept = after;
  for (const [attempt, quiet] of QUIET_MS.entries()) {
    const padded = Buffer.concat([kept, padding]);
    overwrite(descriptor, padded);
    fs.fsyncSync(descriptor);
    pause(quiet);
    const { size } = fs.fstatSync(descriptor);
    if (size === padded.length) return fs.ftruncateSync(descriptor, kept.length);
    const theirs = readRange(descriptor, padded.length, size);
    // The blank lines must not come to stand inside a line that is still being written.
    if (attempt === QUIET_MS.length - 1 || theirs.at(-1) !== 0x0a) return;
    kept = Buffer.concat([kept, theirs]);
    keepCopy({ before: Buffer.concat([padded, theirs]), after: kept, padding });
  }
}

/** This many bytes of white space, with the line ends that `text` has. */
function blankLines(length: number, text: Uint8Array): Buffer {
  const lineEnd = text.at(-2) === 0x0d && length > 1 ? '\r\n' : '\n';
  const blank = Buffer.alloc(length, ' ');
  for (let end = length; end >= lineEnd.length; end -= LONGEST_BLANK_LINE)
    blank.write(lineEnd, end - lineEnd.length);
  return blank;
}

/** Returns where the bytes landed. Node does not tell a position, so this counts back from the end of the file. */
function append(target: string, bytes: Uint8Array): number {
  return withOpen(target, 'a+', undefined, (descriptor) => {
    fs.writeFileSync(descriptor, bytes);
    const buffer = new Uint8Array(64 * 1024);
    for (let behind = 0; ;) {
      const { size } = fs.fstatSync(descriptor);
      const count = fs.readSync(descriptor, buffer, 0, buffer.length, null);
      if (count === 0) return size - behind - bytes.length;
      behind += count;
    }
  });
}

function readRange(descriptor: number, start: number, end: number): Buffer {
  const bytes = Buffer.alloc(Math.max(end - start, 0));
  return bytes.subarray(0, fs.readSync(descriptor, bytes, 0, bytes.length, start));
}

function overwrite(descriptor: number, bytes: Uint8Array): void {
  for (let at = 0; at < bytes.length;) at += fs.writeSync(descriptor, bytes, at, bytes.length - at, at);
}
