/** Node takes longer to parse the lesson reader than to start. So it is a bundle of its own, loaded when needed. */
import { join } from 'node:path';
import { READER_FILE } from '../../core/agents/definition/cli-copy.ts';
import { Refusal } from '../../core/refusal.ts';
import { fs } from '../disk/fs.mts';
import type * as Reader from './reader.mts';

export const READER_PATH = join(__dirname, READER_FILE);

export function reader(): Promise<typeof Reader> {
  return fs.existsSync(READER_PATH)
    ? Promise.resolve(module.require(READER_PATH) as typeof Reader)
    : Promise.reject(
        new Refusal(`${READER_PATH} is missing. Install mistake-ledger, and run its "connect" again.`),
      );
}
