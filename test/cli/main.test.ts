import fs from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { describe, expect, test } from 'vitest';
import { version } from '../../package.json';
import { parseArguments } from '../../src/cli/arguments/parse.mts';
import { renderText } from '../../src/cli/terminal/text.mts';
import { VERBS } from '../../src/cli/verbs/index.mts';
import { addArgs, makeCli, runCli, startCli } from '../support/cli.ts';

const SETTINGS = '.obsidian/plugins/mistake-ledger/data.json';
const entry = (title: string) => `## 2026-03-01: ${title}\n\n**Verified fix:** Check it.\n\n`;

describe('arguments', () => {
  test.each(VERBS)('$name has help, and an example that parses', async (verb) => {
    const { stdout, exit } = await runCli([...verb.name.split(' '), '--help']);
    expect(exit).toBe(0);
    expect(stdout).toContain(`mistake-ledger ${verb.example}`);
    const words = verb.example.match(/"[^"]*"|[^\s\\]+/g) ?? [];
    expect(parseArguments(words, VERBS)).toMatchObject({ kind: 'run', verb });
  });

  test('with no verb it lists the verbs, and --version gives the version', async () => {
    expect((await runCli([])).stdout).toMatch(/list[^]*promote/);
    expect((await runCli(['--version'])).stdout).toBe(`${version}\n`);
  });

  test('a verb of two words is found, and its family named when the second is missing', () => {
    const family = ['inbox send', 'inbox list'].map((name) => ({ ...VERBS[1], name }));
    expect(parseArguments(['inbox', 'list', 'x'], family)).toMatchObject({ verb: family[1], args: ['x'] });
    expect(() => parseArguments(['inbox'], family)).toThrow('inbox send, inbox list');
  });

  test.each([
    [['lsit'], 'Did you mean list?'],
    [['list', '--serach', 'x'], 'Did you mean --search?'],
    [['list', '--constructor'], 'There is no flag --constructor'],
    [['list', '--status', 'old'], 'active, retired, draft, all'],
    [['list', '--tag'], '--tag needs a value'],
    [['list', '--tag', '--json'], '--tag needs a value'],
    [['list', '--tag', 'a', '--tag', 'b'], 'more than once'],
    [['list', '--json=no'], 'takes no value'],
    [['show'], 'ID is missing'],
    [['retire', 'a'], '--reason is missing'],
    [['retire', 'a', '--reason', 'too', 'old'], '"old" was not expected'],
  ])('%j is refused with a way out', async (args, message) => {
    expect(await makeCli().refusal(args)).toContain(message);
  });

  test.each(['2026-02-31T08:00:00Z', 'yesterday', '20'])('--now %s is refused', async (now) => {
    expect(await makeCli({}, now).refusal(['list'])).toContain('is not a time');
  });

  test('a value may start with a dash', async () => {
    const values = { fix: '--force is never safe', cause: '- one\n- two', task: '-h' };
    expect(await makeCli().json(addArgs(values))).toMatchObject(values);
  });
});

describe('the vault', () => {
  test.each([
    [['.obsidian/app.json', 'a/.git/HEAD'], 'a/b/MISTAKES.md'],
    [['a/.git/HEAD'], 'b/MISTAKES.md'],
  ])('is found upward from %j', async (markers, file) => {
    const { root, write } = makeCli({ 'a/b/MISTAKES.md': entry('Found') });
    for (const marker of markers) write(marker, '');
    const { stdout } = await runCli(['list', '--json'], { cwd: join(root, 'a/b') });
    expect(JSON.parse(stdout)).toMatchObject([{ file }]);
  });

  test('must exist when it is named', async () => {
    const missing = join(makeCli().root, 'missing');
    const { exit, stderr } = await runCli([...addArgs(), '--vault', missing]);
    expect([exit, fs.existsSync(missing)]).toEqual([3, false]);
    expect(stderr).toContain('is not a folder');
  });

  test("gives the plugin's settings", async () => {
    const { json } = makeCli({ [SETTINGS]: '{"ledgerFile": "Oops.md"}' });
    expect((await json(addArgs())).file).toBe('News/Oops.md');
  });
});

describe('output', () => {
  const large = {
    'MISTAKE_LEDGER.md': Array.from({ length: 2000 }, (_, n) => entry(`Number ${n}`)).join(''),
  };

  test('is not cut when it is larger than a pipe', async () => {
    expect(await makeCli(large).json(['list'])).toHaveLength(2000);
  });

  test('ends quietly when the reader leaves', async () => {
    const { child, exit } = startCli(['list', '--json', '--vault', makeCli(large).root]);
    child.stdout.once('data', () => child.stdout.destroy());
    expect(await Promise.all([text(child.stderr), exit])).toEqual(['', 0]);
  });

  test('has no raw control character, and no secret for people', async () => {
    const token = `ghp_${'aB3dE6gH9'.repeat(4)}`;
    const { run, json } = makeCli({ 'MISTAKE_LEDGER.md': entry(`Red \u001b[31m \u009b2J \u202e ${token}`) });
    const [{ id }] = await json(['list']);
    for (const args of [['list'], ['show', id], ['list', '--json'], ['show', '\u001b[31m']]) {
      const { stdout, stderr } = await run(args);
      expect(stdout + stderr).toContain('\\u001b[31m');
      expect((stdout + stderr).replaceAll('\n', '')).not.toMatch(/[\p{Cc}\u202e]/u);
      if (!args.includes('--json')) expect(stdout).not.toContain(token);
    }
  });

  test('is aligned by terminal cells, and coloured only when asked', () => {
    const rows = [
      ['日本', 'a\nb'],
      ['e\u0301', 'c'],
    ];
    expect(renderText([rows], false)).toBe('日本  a\n      b\ne\u0301     c\n');
    expect(renderText([[[{ text: 'a', tone: 'added' }]]], true)).toBe('\u001b[32ma\u001b[0m\n');
  });
});
