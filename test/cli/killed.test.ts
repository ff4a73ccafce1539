import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, it } from 'vitest';
import { addArgs, makeCli } from '../support/cli.ts';
import { ledger, parse } from '../support/lessons.ts';

const FILES = {
  'AGENTS.md': '# Agents\n',
  'News/Blog/MISTAKE_LEDGER.md': ledger({ title: 'Old footer', lines: ['**Tags:** #footer'] }),
  'News/MISTAKE_LEDGER.md': ledger({}),
};
const [blog, news] = Object.entries(FILES).flatMap(([path, text]) =>
  parse(path, text).lessons.map(({ id }) => id),
);
const PRELOAD = JSON.stringify(fileURLToPath(new URL('../support/kill-at.cjs', import.meta.url)));
const killAt = (step) => ({ env: { NODE_OPTIONS: `--require ${PRELOAD}`, KILL_AT: String(step) } });

it.each([
  ['promotion', ['promote', blog, news, '--to', 'AGENTS.md', '--rule', 'Build from the input.']],
  ['merge', ['merge', blog, '--into', news]],
])(
  'a %s killed at any step leaves each file old or new, and finishes when run again',
  { timeout: 180_000 },
  async (_, args) => {
    const whole = makeCli(FILES);
    await whole.json(args);
    const finished = whole.snapshot();

    let halfDone = 0;
    for (let step = 1; ; step++) {
      const { run, json, root, read, snapshot } = makeCli(FILES);
      if ((await run(args, killAt(step))).exit === 0) break;
      for (const path of Object.keys(FILES)) expect([FILES[path], finished[path]]).toContain(read(path));
      const differs = (state) => Object.keys(FILES).some((path) => read(path) !== state[path]);
      if (differs(FILES) && differs(finished)) halfDone++;
      // Waiting out the dead claim is the next test.
      rmSync(join(root, '.mistake-ledger'), { recursive: true, force: true });
      await json(args);
      expect(snapshot()).toEqual(finished);
    }
    expect(halfDone).toBeGreaterThan(0);
  },
);

it("a later writer gets past a killed one's claim, and clears it", async () => {
  const { run, json, snapshot } = makeCli(FILES);
  await run(addArgs(), killAt(3));
  expect(Object.keys(snapshot()).filter((path) => path.startsWith('.mistake-ledger/locks/'))).toHaveLength(1);
  await json(addArgs());
  expect(Object.keys(snapshot())).toEqual(Object.keys(FILES));
});
