import { appendFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, it } from 'vitest';
import { applyEdits } from '../../../src/core/vault/edits.ts';
import { makeCli } from '../../support/cli.ts';

const PRELOAD = JSON.stringify(fileURLToPath(new URL('../../support/kill-at.cjs', import.meta.url)));
const killAt = (step) => ({ env: { NODE_OPTIONS: `--require ${PRELOAD}`, KILL_AT: String(step) } });

it.each([
  ['grows', '- [2026-03-13 02:00 UTC] backup: ok\n'],
  [
    'shrinks',
    '- [2026-03-13 02:00 UTC] backup: ok\n- [2020-01-01 02:00 UTC] backup: ok — long since expired\n',
  ],
])(
  'a heartbeat that %s is whole after a kill at any step, with the line that a script added since',
  { timeout: 180_000 },
  async (_, before) => {
    const HEARTBEAT = 'Logs/heartbeat.md';
    const [killed, theirs] = ['- [2026-03-14 12:00 UTC] sync: ok\n', '- [2026-03-14 11:00 UTC] script: ok\n'];
    const finished = `${killed}${before.split('\n')[0]}\n`;
    let torn = 0;
    for (let step = 1; ; step++) {
      const { run, vault, root, read, snapshot } = makeCli({ [HEARTBEAT]: before });
      if ((await run(['beat', 'sync', 'ok'], killAt(step))).exit === 0) break;
      // Half of an append cannot be told from the start of a script's line, so that script comes later.
      const added = read(HEARTBEAT).endsWith('\n') ? theirs : '';
      if (![before, finished].includes(read(HEARTBEAT))) torn++;
      appendFileSync(join(root, HEARTBEAT), added);
      rmSync(join(root, '.mistake-ledger/locks'), { recursive: true, force: true });
      await applyEdits(vault, []);
      expect([before + added, finished + added]).toContain(read(HEARTBEAT));
      expect(Object.keys(snapshot())).toEqual([HEARTBEAT]);
    }
    expect(torn).toBeGreaterThan(0);
  },
);
