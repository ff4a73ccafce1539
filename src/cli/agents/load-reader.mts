/** Node takes longer to parse all of the CLI than to start. So most of it is in a second bundle, which this loads. */
import { join } from 'node:path';
import { VERBS_FILE } from '../../core/agents/definition/cli-copy.ts';
import { Refusal } from '../../core/refusal.ts';
import { fs } from '../disk/fs.mts';
import type * as Reader from './reader.mts';

export const SECOND_BUNDLE = join(__dirname, VERBS_FILE);

export interface SecondBundle {
  runVerb: () => Promise<unknown>;
  loadReader: () => Promise<typeof Reader>;
}

export function secondBundle(): SecondBundle {
  if (fs.existsSync(SECOND_BUNDLE)) return module.require(SECOND_BUNDLE) as SecondBundle;
  throw new Refusal(`${SECOND_BUNDLE} is missing. Install mistake-ledger, and run its "connect" again.`);
}

export async function reader(): Promise<typeof Reader> {
  return secondBundle().loadReader();
}
