import fs from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { toAction } from '../../../src/cli/agents/action.mts';
import { checkAction } from '../../../src/core/guards/check.ts';
import { judgeAccess } from '../../../src/core/guards/files.ts';
import { guardRecords } from '../../../src/core/guards/guard.ts';
import { judgeAction } from '../../../src/core/guards/judge.ts';
import { readGuardSheet } from '../../../src/core/guards/sheet.ts';
import { loadCatalog } from '../../../src/core/lessons/catalog/catalog.ts';
import { reviewQueue } from '../../../src/core/review/queue.ts';
import { saveGuard } from '../../support/guards.ts';
import { guardLines, ledger, look } from '../../support/lessons.ts';
import { makeVault } from '../../support/vault.ts';

const guarded = (...guard) => ledger({ date: '2026-03-10', lines: [guardLines(...guard)] });

function setUp(files) {
  const made = makeVault(files);
  const { vault, root } = made;
  const act = (call, folder = '') => toAction(root, join(root, folder), call);
  /** Those of the commands or paths that are blocked. */
  const blocked = async (texts, toCall = (command) => ({ command })) => {
    const found = [];
    for (const text of texts)
      if ((await checkAction(vault, await act(toCall(text)))).blocks.length > 0) found.push(text);
    return found;
  };
  const blockedPaths = (paths) => blocked(paths, (path) => ({ writes: [{ path, content: '' }] }));
  const reported = async () =>
    (await reviewQueue(vault, await loadCatalog(vault))).flatMap(({ kind, reason }) =>
      kind === 'guard' ? reason : [],
    );
  const rename = (from, to) => fs.renameSync(join(root, from), join(root, to));
  return { ...made, act, blocked, blockedPaths, reported, rename };
}

const WIPE = {
  'Work/News/MISTAKE_LEDGER.md': guarded('block command `rm -rf`', 'rm -rf out', 'rm a'),
  'Work/News/out/a': '',
  'Work/Site/out/a': '',
};

it('a command reaches the workflows that it names, covers or goes to', async () => {
  const { blocked, root } = setUp(WIPE);
  const stops = [
    ...[
      '.',
      './',
      '*',
      '..',
      root,
      'Work',
      'Work/*',
      'W*/N*/out',
      '*/[MN]ew?/new',
      '**/out',
      'Work/{Site,News}/out',
    ],
    ...['Work/Site/../News', '"$PWD"', '"$(pwd)"/Work', 'Work\\News\\out'],
  ].map((path) => `rm -rf ${path}`);
  stops.push(
    'cd Work/Site && rm -rf ..',
    'cd Work/N* && rm -rf out',
    'cd Work/News; cd missing; rm -rf out',
    'if a; then cd Work/News; fi; rm -rf out',
    'd=Work/News; rm -rf "$d/out"',
    'd=$(ls -d Work/N*); rm -rf $d',
    'for d in Work/*; do rm -rf $d/out; done',
    'find . -name out | xargs rm -rf',
    `find Work -exec sh -c 'rm -rf "$1"' _ {} \\;`,
    'echo Work/News | xargs rm -rf',
    'rm -rf $(echo Work/News)',
    `python -c "os.system('rm -rf Work/News/out')"`,
    'if ($a) { rm -rf "Work\\News" }',
  );
  const allows = [
    'rm -rf Work/Site Work/S*/out *.tmp "" /tmp/elsewhere/out',
    'cd Work/Site && rm -rf .',
    'cd Work && rm -rf Site/out && cd ..',
    '(cd Work/News && ls); rm -rf out',
    'rm -rf Work/Site/out && git add . && cat Work/News/out/a',
    'bash -c "rm -rf Work/Site/out; ls ."',
    'git -C . rm -rf Work/Site',
    'rm -rf Work/Site # not Work/News',
  ];
  expect(await blocked([...stops, ...allows])).toEqual(stops);
});

it('text that passes from one step to another counts wherever the line works', async () => {
  const { blocked } = setUp(WIPE);
  const stops = [
    'cat > /tmp/m <<E\nrm -rf out\nE\ntool Work/News/a < /tmp/m',
    'cat > c.sh <<E\nrm -rf out\nE\ncd Work/News && bash ../../c.sh',
    'C="rm -rf out"; tool Work/News/a "$C"',
    'read c <<< "rm -rf out"; tool Work/News/a "$c"',
    'clean() { rm -rf "$1"; }; clean Work/News/out',
    'there() { tool Work/News/a "$1"; }; there "rm -rf out"',
    'find Work/News -name out > /tmp/l; xargs rm -rf < /tmp/l',
    'echo Work/News > l; rm -rf $(cat l)',
    'ls -d Work/News > l; while read d; do rm -rf $d; done < l',
    'if a; then d=Work/News; else d=Work/Site; fi; rm -rf $d',
    'set -- Work/News; rm -rf "$@"',
    'trap "rm -rf Work/News/out" EXIT',
    'mkdir -p Work/News/t && cd "$_" && rm -rf out',
    'd=$(realpath Work/News); cd "$d" && rm -rf out',
    'ROOT=$(git rev-parse --show-toplevel); cd "$ROOT/Work/News" && rm -rf out',
    'rm -rf "$VAULT/Work/News/out"',
    'rm -rf ${OUT:-Work/News/out}',
  ];
  const allows = [
    'clean() { rm -rf "$1"; }; clean Work/Site/out',
    'd=$(realpath Work/Site); cd "$d" && rm -rf out',
    'ls Work/News > l; rm -rf Work/Site/out',
    'A=1 rm -rf "$TMPDIR"/*; ls Work/News',
    'echo "rm -rf out" > Work/News/n.md; cp Work/News/n.md .',
  ];
  expect(await blocked([...stops, ...allows])).toEqual(stops);
});

it('a command counts after thousands of others, and a path after thousands of words', async () => {
  const { blocked } = setUp(WIPE);
  const many = (each) => Array.from({ length: 3000 }, (_, at) => each(at)).join(' ');
  const before = many((at) => `echo ${at} >> log;`);
  const stops = [`${before} cd Work; rm -rf News`, `rm -rf ${many((at) => `*${at}`)} Work/News`];
  const allows = [`${before} rm -rf Work/Site`, `rm -rf ${many((at) => `a${at}`)} Work/Site`];
  expect((await blocked([...stops, ...allows])).map(({ length }) => length)).toEqual(
    stops.map(({ length }) => length),
  );
});

it('an action enters what it works in, and not what it covers or mentions', async () => {
  const { act } = setUp(WIPE);
  const entered = async (call) => (await act(call)).entered.filter((path) => path !== '');
  expect(await entered({ reads: ['Work/News/out/a', '/elsewhere'] })).toEqual(['Work/News/out/a']);
  expect(await entered({ command: 'cat Work/News/*.md > Work/Site/b' })).toEqual([
    'Work/News',
    'Work/Site',
    'Work/Site/b',
  ]);
  expect(await entered({ command: 'cd Work/Site; ls' })).toEqual(['Work/Site']);
  expect(await entered({ command: 'ls . */*; git commit -m Work/News; echo Work/News' })).toEqual([]);
});

it.each([
  ['ls Work', ''],
  ['cd Work && cd News; ls', 'Work/News'],
  ['cd Work; cd missing', 'Work'],
  ['mkdir New && cd New', 'New'],
  ['cd Work; cd News; cd -', 'Work'],
  ['pushd Work; ls; popd', ''],
  ['cd Work || cd Work/News', 'Work'],
  ['(cd Work); cd Work | cat; a=$(cd Work); bash -c "cd Work"; git -C Work status; cd Work &', ''],
])('%j leaves the shell in %j', async (command, folder) => {
  const { act, root } = setUp(WIPE);
  expect((await act({ command })).folderAfter).toBe(join(root, folder));
});

it('a redirection or tee is a write', async () => {
  const lines = [
    guardLines('block path `^sent/`', 'sent/1.md', 'a.md'),
    guardLines('block content `^TBD`', 'TBD', 'Done'),
  ];
  const { blocked } = setUp({ 'News/MISTAKE_LEDGER.md': ledger({ lines }), 'Blog/a.md': '' });
  const stops = [
    'date > News/sent/1.md',
    'cd News && make 2>> sent/log',
    'ls | tee -a Blog/b News/sent/1.md',
    `bash -c 'cd News; { a; b; } > sent/1.md'`,
    "cat > News/a.md <<'E'\nPrice\nTBD\nE",
    "printf 'Price\\n%s' TBD | tee News/a.md",
  ];
  const allows = [
    'cat News/sent/1.md < News/sent/2.md > Blog/sent/1.md 2>&1',
    'echo TBD > Blog/a.md; ls News',
    'cd News; echo TBD > /dev/null; echo TBD; echo "a > sent/1.md"',
    'echo TBD >> News/MISTAKE_LEDGER.md',
  ];
  expect(await blocked([...stops, ...allows])).toEqual(stops);
});

describe('a path guard', () => {
  const RATES = ['block path `^Invoices/rates\\.md$`', 'Invoices/rates.md', 'Invoices/out.md'];

  it.each(['sent/1.md', 'News/sent/1.md'])(
    'counts from its workflow, with the example %s',
    async (example) => {
      const { blockedPaths, reported } = setUp({
        'News/MISTAKE_LEDGER.md': guarded('block path `^sent/`', example, 'a.md'),
      });
      expect(
        await blockedPaths(['News/sent/2.md', 'News/1.md', 'News/a/sent/2.md', 'Blog/sent/2.md']),
      ).toEqual(['News/sent/2.md']);
      expect(await reported()).toEqual([]);
    },
  );

  it("keeps counting from the vault's root when its examples say so", async () => {
    const { blockedPaths, reported } = setUp({
      'News/MISTAKE_LEDGER.md': guarded('block path `^a\\.md`', 'a.md', 'News/a.md'),
    });
    expect([await blockedPaths(['News/a.md']), await reported()]).toEqual([[], []]);
  });

  it.each([
    ['a rename, when the file is there', 'Billing', { 'Invoices/rates.md': '' }],
    ['a move', 'Work/Invoices', { 'Work/a.md': '' }],
  ])('follows %s', async (_what, to, files) => {
    const { blockedPaths, reported, rename } = setUp({
      'Invoices/MISTAKE_LEDGER.md': guarded(...RATES),
      ...files,
    });
    rename('Invoices', to);
    expect(await blockedPaths([`${to}/rates.md`, `${to}/out.md`])).toEqual([`${to}/rates.md`]);
    expect(await reported()).toEqual([]);
  });

  it("follows a rename that its lesson's id proves", async () => {
    const { vault, blockedPaths, rename } = setUp({ 'Invoices/MISTAKE_LEDGER.md': ledger({}) });
    const guard = {
      action: 'block',
      on: 'path',
      pattern: '^Invoices/',
      stops: ['Invoices/a'],
      allows: ['a'],
    };
    await saveGuard(vault, (await look(vault, 'stale'))[1], guard);
    rename('Invoices', 'Billing');
    expect(await blockedPaths(['Billing/b'])).toEqual(['Billing/b']);
  });

  it('is reported when its folder is gone and nothing tells where', async () => {
    const { reported } = setUp({ 'Billing/MISTAKE_LEDGER.md': guarded(...RATES) });
    expect(await reported()).toEqual([expect.stringContaining('names the folder "Invoices"')]);
  });

  it("follows a rename when it stops a kind of file, and the example's file is there", async () => {
    const { blockedPaths, reported } = setUp({
      'Billing/MISTAKE_LEDGER.md': guarded('block path `Invoices/.*\\.pdf$`', 'Invoices/a.pdf', 'other.md'),
      'Billing/a.pdf': '',
    });
    expect([await blockedPaths(['Billing/b.pdf', 'Billing/b.md']), await reported()]).toEqual([
      ['Billing/b.pdf'],
      [],
    ]);
  });

  it.each([
    ['billing/', '^invoices/', 'invoices/a.md', 'other.md', 'billing/a.md', 1],
    ['billing/', '^invoices/', 'invoices/a.md', 'site/a.md', 'site/b.md', 1],
    ['Billing/', '^invoices/.*pdf', 'invoices/a.pdf', 'invoices/a.md', 'b.md', 1],
    ['Billing/', 'Invoices/.*pdf', 'Invoices/a.pdf', 'a.md', 'b.md', 1],
    ['', '^invoices/.*pdf', 'invoices/a.pdf', 'invoices/a.md', 'b.md', 1],
    ['news/', '^sent/', 'sent/1.md', 'draft.md', 'news/draft.md', 0],
    ['News/', '^Sent/', 'Sent/a.md', 'a.md', 'News/a.md', 0],
    ['News/', '^sent/', 'sent/2026/a.md', 'a.md', 'News/b.md', 0],
    ['', '^Secrets/', 'Secrets/a.md', 'b.md', 'a.md', 0],
  ])(
    'in %j, %s with the examples %s and %s, beside %s, is reported %i times',
    async (workflow, pattern, stops, allows, file, count) => {
      const { blockedPaths, reported } = setUp({
        [`${workflow}MISTAKE_LEDGER.md`]: guarded(`block path \`${pattern}\``, stops, allows),
        [file]: '',
      });
      expect(await reported()).toEqual(Array(count).fill(expect.stringContaining('names the folder')));
      expect(await blockedPaths([`${workflow}other.md`])).toEqual([]);
    },
  );

  it('may name another folder', async () => {
    const { vault, act, blockedPaths, reported } = setUp({
      'Billing/MISTAKE_LEDGER.md': guarded(...RATES),
      'Billing/rates.md': '',
      'Invoices/a.md': '',
    });
    expect([await blockedPaths(['Billing/rates.md']), await reported()]).toEqual([[], []]);
    const action = await act({ command: 'date > ../Invoices/rates.md' }, 'Billing');
    expect((await checkAction(vault, action)).blocks).toHaveLength(1);
  });
});

it('a sheet judges the same after it was stored as JSON', async () => {
  const { vault, act } = setUp(WIPE);
  const sheet = JSON.parse(JSON.stringify(await readGuardSheet(vault, ['Work/News/MISTAKE_LEDGER.md'])));
  const judge = async (call) => judgeAction(judgeAccess(vault), sheet, await act(call));
  expect(sheet.timedOut).toBe(false);
  expect((await judge({ command: 'rm -rf .' })).blocks).toMatchObject([{ title: 'Sent with stale links' }]);
  expect((await judge({ command: 'rm -rf Work/Site' })).blocks).toEqual([]);
});

it('only patterns that ran out of time use up the time, and their sheet is marked', async () => {
  const many = (count, guard) => ledger({ lines: [...Array(count).fill(guard), guardLines()] });
  const { vault, act } = setUp({
    'A/MISTAKE_LEDGER.md': many(100, guardLines('block command `fine`', 'fine')),
    'B/MISTAKE_LEDGER.md': many(10, guardLines('block command `slow`', 'slow')),
    'C/MISTAKE_LEDGER.md': many(100, guardLines('block command `slow`', 'slow')),
  });
  const match = async (pattern, ...rest) => (pattern === 'slow' ? null : vault.match(pattern, ...rest));
  const check = async (folder) =>
    checkAction({ ...vault, match }, await act({ command: 'git push --force' }, folder));
  expect(await check('A')).toMatchObject({ blocks: [{}], problems: [] });
  expect(await check('B')).toMatchObject({ blocks: [{}], problems: Array(10).fill({}) });
  expect((await check('C')).problems.at(-1).message).toContain('used up the time');
  expect((await readGuardSheet({ ...vault, match }, ['B/MISTAKE_LEDGER.md'])).timedOut).toBe(true);
});

it('replacing one of several guards keeps its place and every other byte', async () => {
  const lines = ['one', 'two', 'three'].map((word) => guardLines(`block command \`${word}\``, word, 'ls'));
  const before = ledger({ lines: [...lines, '**Id:** abcdefghij'] }).replaceAll('\n', '\r\n');
  const { vault, read } = setUp({ 'MISTAKE_LEDGER.md': before });
  const [, lesson] = await look(vault, 'stale');
  const guard = { action: 'block', on: 'command', pattern: 'four', stops: ['four'], allows: ['ls'] };
  const saved = await saveGuard(vault, lesson, guard, guardRecords(lesson)[1]);
  expect(read('MISTAKE_LEDGER.md')).toBe(before.replaceAll('`two`', '`four`'));
  await expect(saveGuard(vault, saved, guard, guardRecords(lesson)[1])).rejects.toThrow(
    'no longer has that guard',
  );
});
