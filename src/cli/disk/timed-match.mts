import vm from 'node:vm';
import type { VaultAccess } from '../../core/vault/access.ts';
import { codeOf } from './file-errors.mts';

const GLOBAL_NAME = 'mistakeLedgerMatch';

/**
 * Tests a guard's pattern with a time limit. Node can only time out code that runs under `vm`, so a fixed script
 * calls our function through a global. A separate `vm` context would take longer to create than the matching takes.
 */
export const timedMatch: VaultAccess['match'] = (pattern, texts, timeout) => {
  let results: boolean[] | null = null;
  const expression = new RegExp(pattern, 'm');
  Reflect.set(globalThis, GLOBAL_NAME, () => (results = texts.map((text) => expression.test(text))));
  try {
    vm.runInThisContext(`${GLOBAL_NAME}()`, { timeout });
  } catch (error) {
    if (codeOf(error) !== 'ERR_SCRIPT_EXECUTION_TIMEOUT' && !(error instanceof RangeError)) throw error;
  }
  return Promise.resolve(results);
};
