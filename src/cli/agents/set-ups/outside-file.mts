import fs from 'node:fs';
import { decode } from '../../../core/files/decode.ts';
import { explained, unlessMissing } from '../../disk/file-errors.mts';

/** An agent's own settings, which we only ever read. A missing file is empty. */
export function readOutside(file: string): Promise<string> {
  return explained('read', file, () => unlessMissing(() => decode(file, fs.readFileSync(file))) ?? '');
}
