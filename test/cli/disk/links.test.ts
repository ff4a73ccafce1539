import fs from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { addArgs, makeCli } from '../../support/cli.ts';
import { ledger } from '../../support/lessons.ts';

const RULES = '## Rules from lessons\n\n- Never deploy on Friday.\n';
const GUARDS = [
  '**Guard:** block command `--force`\n- stops: `git push --force`\n- allows: `git push`',
  '**Guard:** block path `\\.env$`\n- stops: `a/.env`\n- allows: `a/b.md`',
];
const LEDGER = ledger({ title: 'Forced a push', lines: GUARDS });

/** `links` maps each link's path to that of its file or folder. */
function linked(files, links, link = fs.symlinkSync) {
  const cli = makeCli(files);
  for (const [path, target] of Object.entries(links)) {
    fs.mkdirSync(dirname(join(cli.root, path)), { recursive: true });
    link(join(cli.root, target), join(cli.root, path));
  }
  return cli;
}

describe.each([
  ['symbolic', fs.symlinkSync],
  ['hard', fs.linkSync],
])('a %s link', (_, link) => {
  test('to an instruction file holds one rule, which is briefed once and is no duplicate', async () => {
    const { json } = linked({ 'AGENTS.md': RULES }, { 'CLAUDE.md': 'AGENTS.md' }, link);
    expect(await json(['list'])).toMatchObject([{ file: 'AGENTS.md' }]);
    expect((await json(['brief'])).text.match(/Never deploy/g)).toHaveLength(1);
    expect((await json(['review'])).map(({ kind }) => kind)).not.toContain('duplicate');
  });

  test('cannot be used to merge a rule with itself', async () => {
    const { json, refusal } = linked({ 'AGENTS.md': RULES }, { 'CLAUDE.md': 'AGENTS.md' }, link);
    const [[real], [alias]] = [await json(['list', 'AGENTS.md']), await json(['list', 'CLAUDE.md'])];
    expect(await refusal(['merge', alias.id, '--into', real.id])).toContain('itself');
  });

  test('from a subfolder to the top ledger is briefed once there', async () => {
    const { json } = linked(
      { 'MISTAKE_LEDGER.md': LEDGER },
      { 'A/MISTAKE_LEDGER.md': 'MISTAKE_LEDGER.md' },
      link,
    );
    expect((await json(['brief', '--workflow', 'A'])).included).toHaveLength(1);
  });

  test('takes a new lesson under either name, and both workflows get it', async () => {
    const { json } = linked(
      { 'A/MISTAKE_LEDGER.md': LEDGER },
      { 'B/MISTAKE_LEDGER.md': 'A/MISTAKE_LEDGER.md' },
      link,
    );
    const { id } = await json(addArgs({ workflow: 'B' }));
    expect(await json(['list'])).toHaveLength(2);
    for (const workflow of 'AB')
      expect((await json(['brief', '--workflow', workflow])).included).toContain(id);
  });
});

test.each([
  [
    'a symbolic link',
    'Z/MISTAKE_LEDGER.md',
    { 'B/MISTAKE_LEDGER.md': 'Z/MISTAKE_LEDGER.md' },
    fs.symlinkSync,
  ],
  ['a hard link', 'A/MISTAKE_LEDGER.md', { 'B/MISTAKE_LEDGER.md': 'A/MISTAKE_LEDGER.md' }, fs.linkSync],
  ['a linked workflow', 'Z/MISTAKE_LEDGER.md', { B: 'Z' }, fs.symlinkSync],
  ['a linked tasks folder', 'Z/tasks/lessons.md', { 'B/tasks': 'Z/tasks' }, fs.symlinkSync],
])(
  'through %s a lesson is listed once, and briefs and guards both workflows',
  async (_, file, links, link) => {
    const { json, run, read } = linked({ [file]: LEDGER, 'C/note.md': 'C\n' }, links, link);
    const exitOf = async (...args) => (await run(['guard', ...args])).exit;
    expect(await json(['list'])).toMatchObject([{ file }]);
    for (const workflow of [file[0], 'B']) {
      expect(await json(['list', '--workflow', workflow])).toHaveLength(1);
      expect(await exitOf('--workflow', workflow, '--command', 'git push --force')).toBe(2);
      expect(await exitOf('--workflow', workflow, '--path', `${workflow}/.env`)).toBe(2);
    }
    expect((await json(['brief', '--workflow', 'C'])).included).toEqual([]);

    // The id that an agent was briefed with keeps working once another is stored.
    const [id, ...more] = (await json(['brief', '--workflow', 'B'])).included;
    expect(more).toEqual([]);
    for (const note of ['once', 'twice']) await json(['again', id, '--note', note]);
    expect(read(file).match(/Seen again/g)).toHaveLength(2);
  },
);

test('two copies of a file are still two files', async () => {
  const { json } = makeCli({ 'AGENTS.md': RULES, 'CLAUDE.md': RULES });
  expect(await json(['list'])).toHaveLength(2);
});

test('a link under a name that reads less of the file takes no lesson away', async () => {
  const text = `- Quote every path.\n\n${RULES}`;
  const { json } = linked({ 'MISTAKES.md': text }, { 'AGENTS.md': 'MISTAKES.md' });
  expect((await json(['list'])).map(({ title }) => title).sort()).toEqual([
    'Never deploy on Friday.',
    'Quote every path',
  ]);
});

test('folders that all link to each other are read to an end, and linted once', async () => {
  const names = [...'ABCDEFGHIJKL'];
  const links = names.flatMap((from) => names.map((to) => [`${from}/to-${to}`, to]));
  const { json, run } = linked(
    { 'A/MISTAKE_LEDGER.md': LEDGER, 'A/note.md': '[[Gone]]\n' },
    Object.fromEntries(links),
  );
  expect(await json(['list'])).toMatchObject([{ file: 'A/MISTAKE_LEDGER.md' }]);
  expect(JSON.parse((await run(['lint', '--check', 'broken-wikilink', '--json'])).stdout)).toHaveLength(1);
});
