import vm from 'node:vm';
import { expect, onTestFinished, test, vi } from 'vitest';
import { timedMatch } from '../../../src/cli/disk/timed-match.mts';

test('a match that ran out of time without getting to work is tried again', async () => {
  onTestFinished(() => void vi.restoreAllMocks());
  vi.spyOn(vm, 'runInThisContext').mockImplementationOnce(() => {
    throw Object.assign(new Error('Timed out'), { code: 'ERR_SCRIPT_EXECUTION_TIMEOUT' });
  });
  expect(await timedMatch('a', ['a', 'b'], 1000)).toEqual([true, false]);
});

test('a pattern that backtracks is given up', async () => {
  expect(await timedMatch('^(a|aa)+$', [`${'a'.repeat(80)}b`], 20)).toBeNull();
});
