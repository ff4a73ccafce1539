import { describe, expect, test } from 'vitest';
import { makeCli } from '../../support/cli.ts';
import { ledger } from '../../support/lessons.ts';

const LEDGER = 'News/MISTAKE_LEDGER.md';
const FILES = {
  [LEDGER]:
    '\ufeff## 2026-03-01: Old links\r\n\r\n**Verified fix:** Rebuild them.\r\n\r\n**Tags:** #links\r\n',
  'News/Archive/MISTAKE_LEDGER.md': '## 2026-03-02: Wrong folder\n\n**Verified fix:** Check the path.\n',
  'Newsroom/MISTAKE_LEDGER.md':
    '## 2026-03-03: Late\n\n**Status:** retired 2026-03-04: moved\n\n**Task:** Send.\n',
  'Notes.md': '## 2026-03-05: Kept elsewhere\n\n**Verified fix:** Name the file.\n',
};

async function withLesson() {
  const cli = makeCli(FILES);
  const [{ id }] = await cli.json(['list', LEDGER]);
  return { ...cli, id, promote: ['promote', id, '--to', 'AGENTS.md', '--rule', 'Rebuild the links.'] };
}

describe('list', () => {
  test.each([
    [[], ['Wrong folder', 'Old links']],
    [['--status', 'retired'], ['Late']],
    [
      ['--status', 'all', '--workflow', 'news/'],
      ['Wrong folder', 'Old links'],
    ],
    [['--tag', '#links'], ['Old links']],
    [['--search', 'path'], ['Wrong folder']],
    [['Notes.md'], ['Kept elsewhere']],
  ])('%j gives %j and writes nothing', async (args, titles) => {
    const { json, snapshot } = makeCli(FILES);
    expect((await json(['list', ...args])).map(({ title }) => title)).toEqual(titles);
    expect(snapshot()).toEqual(FILES);
  });

  test('prints one aligned line for each lesson', async () => {
    const { stdout } = await makeCli(FILES).run(['list']);
    expect(stdout.replace(/^\w{10}/gm, 'ID')).toBe(
      'ID  2026-03-02  News/Archive/MISTAKE_LEDGER.md:1  Wrong folder\n' +
        'ID  2026-03-01  News/MISTAKE_LEDGER.md:1          Old links\n',
    );
  });

  test('reports a file that it cannot read, and goes on', async () => {
    const { stdout, stderr, exit } = await makeCli({ ...FILES, 'MISTAKES.md': 'x'.repeat(300_000) }).run([
      'list',
    ]);
    expect(exit).toBe(0);
    expect(stdout).toContain('Old links');
    expect(stderr).toMatch(/^MISTAKES\.md:1 is over the limit/);
  });

  test.each([
    [['Missing.md'], 'no file Missing.md'],
    [['../Notes.md'], 'outside the vault'],
    [['--workflow', 'Nwes'], 'no folder Nwes'],
  ])('refuses %j', async (args, message) => {
    expect(await makeCli(FILES).refusal(['list', ...args])).toContain(message);
  });
});

test('show prints each field and where the lesson is', async () => {
  const { run, id } = await withLesson();
  expect((await run(['show', id])).stdout).toMatch(
    /^Old links\n[^]*LEDGER\.md:1\n[^]*Verified fix +Rebuild them\./,
  );
});

describe('retire', () => {
  test('is undone by restore, which leaves only the stored id', async () => {
    const { json, id, snapshot } = await withLesson();
    const retired = await json(['retire', id, '--reason', 'No links now']);
    expect(retired).toMatchObject({
      id,
      status: 'retired',
      retired: { date: '2026-03-14', note: 'No links now' },
    });
    expect(await json(['restore', id])).toMatchObject({ id, status: 'active' });
    const ledger = 'News/MISTAKE_LEDGER.md';
    expect(snapshot()).toEqual({ ...FILES, [ledger]: `${FILES[ledger]}\r\n**Id:** ${id}\r\n` });
  });

  test('refuses an empty reason, and a lesson that changed since it was listed', async () => {
    const { refusal, id, write } = await withLesson();
    expect(await refusal(['retire', id, '--reason', ' '])).toContain('reason is empty');
    write(LEDGER, FILES[LEDGER].replace('Old links', 'Stale links'));
    expect(await refusal(['retire', id, '--reason', 'Old'])).toContain(`No lesson has the id "${id}"`);
  });

  test('gives a working command for a rule left without a source', async () => {
    const { run, json, id, promote, read } = await withLesson();
    await json(promote);
    const { stderr } = await run(['retire', id, '--reason', 'Old']);
    const [, rule, reason] = /mistake-ledger retire (\w+) --reason "(.+)"/.exec(stderr) ?? [];
    await json(['retire', rule, '--reason', reason]);
    expect(read('AGENTS.md')).not.toContain('Rebuild the links.');
  });
});

describe('promote', () => {
  test('--dry-run prints the change that a real run then makes, once', async () => {
    const { run, json, promote, snapshot, read } = await withLesson();
    expect((await run([...promote, '--dry-run'])).stdout).toMatch(
      /AGENTS\.md:1 \(new file\)\n[^]*\+ - Rebuild the/,
    );
    const preview = await json([...promote, '--dry-run']);
    expect(snapshot()).toEqual(FILES);
    expect(await json(promote)).toEqual({ ...preview, dryRun: false });
    expect(read(LEDGER)).toContain('**Promoted:** 2026-03-14 to [[AGENTS');
    expect((await json(promote)).changes).toEqual([]);
  });

  test('refuses a target outside the vault, and an empty rule', async () => {
    const { refusal, id } = await withLesson();
    expect(await refusal(['promote', id, '--to', '../AGENTS.md', '--rule', 'Do.'])).toContain(
      'outside the vault',
    );
    expect(await refusal(['promote', id, '--to', 'AGENTS.md', '--rule', ''])).toContain('rule is empty');
  });
});

test.each([0, 50, 51, 120])('lists %i lessons as one JSON array', async (count) => {
  const titles = Array.from({ length: count }, (_, at) => `Lesson on ${at}`);
  const { json } = makeCli({ 'MISTAKE_LEDGER.md': ledger(...titles.map((title) => ({ title }))) });
  expect((await json(['list'])).map(({ title }) => title)).toEqual(titles);
});

test("takes the empty workflow of a lesson's JSON for the whole vault", async () => {
  const stdin = JSON.stringify({ workflow: '', title: 'Everywhere' });
  expect(await makeCli().json(['add', '--stdin', '--draft'], { stdin })).toMatchObject({
    file: 'MISTAKE_DRAFTS.md',
  });
});

test('finds a lesson by the date in its heading', async () => {
  const { json } = makeCli({ [LEDGER]: ledger({ title: 'One', date: '2026-03-02' }, { title: 'Other' }) });
  expect(await json(['list', '--search', '2026-03-02'])).toMatchObject([{ title: 'One' }]);
});
