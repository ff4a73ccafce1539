import { expect, test } from 'vitest';
import { shiftDemoDates } from '../../scripts/demo-dates.mjs';
import { makeVault } from '../support/vault.ts';

test("the demo's logs end last night, each block in its own year's file, and its lessons move with them", () => {
  const { root, snapshot } = makeVault({
    'Ledger.md': '## 2026-03-01: Late\n\nSee LRN-20260310-001.\n',
    'Logs/heartbeat.md': '- [2026-03-14 02:25 UTC] dispatcher: ok\n',
    'Logs/2026.md': '# 2026\n\n## [2026-03-14] Lint\n- [[Ledger#2026-03-01 Late]]\n\n## [2026-03-13] Lint\n',
    'Logs/memory/2026-03-14.md': "date: '2026-03-14'\n",
  });
  shiftDemoDates(root, new Date('2027-01-01T09:00Z'));
  expect(snapshot()).toEqual({
    'Ledger.md': '## 2026-12-19: Late\n\nSee LRN-20261228-001.\n',
    'Logs/heartbeat.md': '- [2027-01-01 02:25 UTC] dispatcher: ok\n',
    'Logs/2027.md': '# 2027\n\n## [2027-01-01] Lint\n- [[Ledger#2026-12-19 Late]]\n\n',
    'Logs/2026.md': '# 2026\n\n## [2026-12-31] Lint\n',
    'Logs/memory/2027-01-01.md': "date: '2027-01-01'\n",
  });
});
