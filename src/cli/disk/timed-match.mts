import vm from 'node:vm';
import type { VaultAccess } from '../../core/vault/access.ts';
import { codeOf } from './file-errors.mts';

const GLOBAL_NAME = 'mistakeLedgerMatch';
const MOST_TRIES = 20;

/**
 * Tests a guard's pattern with a time limit. Node can only time out code that runs under `vm`, so a fixed script
 * calls our function through a global. A separate `vm` context would take longer to create than the matching takes.
 */
export const timedMatch: VaultAccess['match'] = (pattern, texts, timeout) => {
  let results: boolean[] | null = null;
  const expression = new RegExp(pattern, 'm');
  Reflect.set(globalThis, GLOBAL_NAME, () => (results = texts.map((text) => expression.test(text))));
  const before = process.cpuUsage();
  // The limit is on the clock, which also runs while a busy machine keeps us waiting. Only our own work counts.
  for (let tries = 1; results === null && tries <= MOST_TRIES; tries++) {
    try {
      vm.runInThisContext(`${GLOBAL_NAME}()`, { timeout: timeout * tries });
    } catch (error) {
      if (error instanceof RangeError) break;
      if (codeOf(error) !== 'ERR_SCRIPT_EXECUTION_TIMEOUT') throw error;
      if (process.cpuUsage(before).user / 1000 >= timeout / 2) break;
    }
  }
  return Promise.resolve(results);
};
