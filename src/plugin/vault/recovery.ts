import type { DataAdapter } from 'obsidian';
import { decodeFile } from '../../core/files/decode.ts';
import {
  readRecoveryCopy,
  recoveredPath,
  RECOVERY_COPY,
  wholeBytes,
} from '../../core/vault/unfinished-write.ts';

/** Mends the file that the CLI was changing in place when it crashed, before we build on half of a write. */
export async function mendUnfinishedWrite(adapter: DataAdapter): Promise<void> {
  const bytesOf = async (path: string): Promise<Uint8Array | null> =>
    (await adapter.exists(path)) ? new Uint8Array(await adapter.readBinary(path)) : null;
  const copy = await bytesOf(RECOVERY_COPY);
  const write = copy && readRecoveryCopy(copy);
  if (!write) return;
  const current = await bytesOf(write.file);
  const whole = current && wholeBytes(write, current);
  if (!whole) await adapter.write(recoveredPath(write), decodeFile(write.file, write.before));
  else if (whole !== current) await adapter.write(write.file, decodeFile(write.file, whole));
  await adapter.remove(RECOVERY_COPY);
}
