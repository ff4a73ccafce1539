import fs from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, it } from 'vitest';
import { runCli } from '../../support/cli.ts';
import { guardLines, ledger } from '../../support/lessons.ts';
import { makeVault } from '../../support/vault.ts';

const LEDGER = 'vault/News/MISTAKE_LEDGER.md';
const TEXT = ledger({ lines: [guardLines()] }, { title: 'Euro sign was blank', fix: 'Embed Noto Sans.' });
const PUSH = {
  hook_event_name: 'PreToolUse',
  tool_name: 'Bash',
  tool_input: { command: 'git -C News push --force' },
};
const ASK = { hook_event_name: 'UserPromptSubmit', prompt: 'The euro sign must show' };
const READ = { hook_event_name: 'PreToolUse', tool_name: 'Read', tool_input: { file_path: 'News/a.md' } };

function setUp() {
  const disk = makeVault({ 'vault/.obsidian/app.json': '{}', [LEDGER]: TEXT, 'no-folder': '' });
  const send = (event, session_id?, cache = 'cache') =>
    runCli(['hook', 'claude-code'], {
      stdin: JSON.stringify({ cwd: join(disk.root, 'vault'), session_id, ...event }),
      env: { XDG_CACHE_HOME: join(disk.root, cache) },
    });
  const kept = () => Object.entries(disk.snapshot()).filter(([path]) => path.startsWith('cache/'));
  return { ...disk, send, kept };
}

it('answers alike with an index, a damaged one and none, and never trusts it over a changed file', async () => {
  const { send, kept, write, root, snapshot } = setUp();
  let count = 0;
  const answers = (cache?) =>
    Promise.all([PUSH, ASK, READ].map((event) => send(event, `id-${count++}`, cache)));
  const expected = await answers('no-folder');
  expect(expected).toMatchObject([
    { exit: 2 },
    ...[1, 2].map(() => ({ stdout: expect.stringContaining('Noto') })),
  ]);

  // The index takes no file that has only just been written.
  await sleep(2200);
  expect([await answers(), await answers()]).toEqual([expected, expected]);
  expect(kept().filter(([, text]) => /--force| noto /.test(text))).toHaveLength(2);
  for (const damage of [
    (text) => text.replace(/force|euro/g, 'farce'),
    (text) => text.slice(0, -9),
    () => 'null',
  ]) {
    for (const [path, text] of kept()) write(path, damage(text));
    expect(await answers()).toEqual(expected);
  }

  const { atime, mtime } = fs.statSync(join(root, LEDGER));
  write(LEDGER, TEXT.replaceAll('--force', '--farce'));
  fs.utimesSync(join(root, LEDGER), atime, mtime);
  expect((await send(PUSH)).exit).toBe(0);
  const isOwn = (path) => path.startsWith('vault/') && !path.startsWith('vault/.mistake-ledger/cache/');
  expect(Object.keys(snapshot()).filter(isOwn)).toHaveLength(2);
});

it('sends a lesson once when hooks run at the same time, and again to a sub-agent', async () => {
  const { send } = setUp();
  const replies = await Promise.all([1, 2, 3, 4].map(() => send(READ, 'one')));
  expect(replies.filter(({ stdout }) => stdout.includes('Noto'))).toHaveLength(1);
  expect((await send({ ...READ, agent_id: 'child' }, 'one')).stdout).toContain('Noto');
});

it('guards and answers a prompt with no conversation id, and is silent on a read', async () => {
  const { send } = setUp();
  expect((await send(PUSH)).exit).toBe(2);
  expect((await send({ ...ASK, prompt: `${ASK.prompt} ${'and '.repeat(250_000)}` })).stdout).toContain(
    'Noto',
  );
  expect(await send(READ)).toEqual({ exit: 0, stdout: '', stderr: '' });
});

it('deletes what has not changed for a month', async () => {
  const { send, write, exists, root } = setUp();
  for (const name of ['old', 'new']) write(`cache/mistake-ledger/${name}.json`, '{}');
  fs.utimesSync(join(root, 'cache/mistake-ledger/old.json'), 0, 0);
  await send({ hook_event_name: 'SessionStart' }, 'one');
  expect(['old', 'new'].map((name) => exists(`cache/mistake-ledger/${name}.json`))).toEqual([false, true]);
});

it('guards a workflow by a source that stands elsewhere, even while the sources are not valid', async () => {
  const { send, write } = setUp();
  const settings = 'vault/.obsidian/plugins/mistake-ledger/data.json';
  write(LEDGER, '# Mistake Ledger\n');
  write('vault/.notes/Pushes.md', TEXT);
  expect((await send(PUSH)).exit).toBe(0);
  for (const end of ['}]}', ', "as": "rows"}]}', '']) {
    write(settings, `{"sources": [{"path": ".notes/Pushes.md", "workflow": "News"${end}`);
    expect((await send(PUSH)).exit).toBe(2);
  }
});
