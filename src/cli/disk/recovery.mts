/** Keeps the copy for a write in place, and uses it when that write was cut short. */
import { dirname, join } from 'node:path';
import {
  readRecoveryCopy,
  recoveredPath,
  RECOVERY_COPY,
  recoveryCopy,
  wholeBytes,
  type UnfinishedWrite,
} from '../../core/vault/unfinished-write.ts';
import { ifPossible, unlessMissing } from './file-errors.mts';
import { fs } from './fs.mts';
import { identify, targetInVault } from './links.mts';
import { removeLeftovers, replaceFile } from './replace-file.mts';
import { rewriteInPlace } from './rewrite-in-place.mts';

function rewriteWithCopy(root: string, file: string, before: Uint8Array, after: Uint8Array): boolean {
  const [target, copy] = [targetInVault(root, file), targetInVault(root, RECOVERY_COPY)];
  // The copy holds the file's text, so it gets the file's permissions.
  const written = rewriteInPlace(target, before, after, (write) => {
    replaceFile(copy, recoveryCopy({ file, ...write }), () => true, fs.statSync(target));
  });
  fs.rmSync(copy, { force: true });
  return written;
}

/** `rewriteInPlace`, which a failure undoes at once, and a crash at the next write. */
export function rewriteSafely(root: string, file: string, before: Uint8Array, after: Uint8Array): boolean {
  try {
    return rewriteWithCopy(root, file, before, after);
  } catch (error) {
    ifPossible(() => mendUnfinishedWrite(root));
    throw error;
  }
}

function unfinishedWrite(root: string): UnfinishedWrite | null {
  const copy = `${root}/${RECOVERY_COPY}`;
  return fs.existsSync(copy) ? ifPossible(() => readRecoveryCopy(fs.readFileSync(copy))) : null;
}

/** The file's bytes as they will be once it is mended. Null unless a write to it is under way or was cut short. */
export function readUnfinished(root: string, path: string): Uint8Array | null {
  const write = unfinishedWrite(root);
  if (!write) return null;
  return ifPossible(() =>
    identify(root, path).key === identify(root, write.file).key
      ? wholeBytes(write, fs.readFileSync(join(root, path)))
      : null,
  );
}

/** The caller holds the lock, so a copy that is there now was left by a writer that failed. */
export function mendUnfinishedWrite(root: string): void {
  const copy = targetInVault(root, RECOVERY_COPY);
  ifPossible(() => removeLeftovers(dirname(copy)));
  const write = unfinishedWrite(root);
  if (!write) return;
  const permissions = fs.statSync(copy);
  const current = unlessMissing(() => fs.readFileSync(targetInVault(root, write.file)));
  const whole = current && wholeBytes(write, current);
  if (!whole || !(current.equals(whole) || undo(root, write, current, whole)))
    replaceFile(targetInVault(root, recoveredPath(write)), write.before, () => true, permissions);
  fs.rmSync(copy, { force: true });
}

/** The old bytes go back first, while their copy is still there. Only then is the padding taken out. */
function undo(root: string, { file, before }: UnfinishedWrite, current: Buffer, whole: Uint8Array): boolean {
  const padded = Buffer.concat([before, current.subarray(before.length)]);
  return (
    rewriteInPlace(targetInVault(root, file), current, padded, () => undefined) &&
    (padded.equals(whole) || rewriteWithCopy(root, file, padded, whole))
  );
}
