import vm from 'node:vm';
import type { VaultAccess } from '../../core/vault/access.ts';
import { codeOf } from './file-errors.mts';

const JOB = 'mistakeLedgerMatch';

/**
 * Only code under `vm` can be timed out. The script is fixed, and calls a function of ours through a global,
 * since a context of its own would cost a hook more than all its matching.
 */
export const timedMatch: VaultAccess['match'] = (pattern, texts, timeout) => {
  let results: boolean[] | null = null;
  const expression = new RegExp(pattern, 'm');
  Reflect.set(globalThis, JOB, () => (results = texts.map((text) => expression.test(text))));
  try {
    vm.runInThisContext(`${JOB}()`, { timeout });
  } catch (error) {
    if (codeOf(error) !== 'ERR_SCRIPT_EXECUTION_TIMEOUT' && !(error instanceof RangeError)) throw error;
  }
  return Promise.resolve(results);
};
