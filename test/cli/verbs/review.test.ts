import { expect, it } from 'vitest';
import { addArgs, makeCli } from '../../support/cli.ts';
import { ledger } from '../../support/lessons.ts';

const NEWS = 'News/MISTAKE_LEDGER.md';
const OLDER = { date: '2026-01-10', lines: ['**Tags:** #links'] };
const GUARD = '**Guard:** block command `cp last`\n- stops: `cp last next`\n- allows: `ls`';
const NEWER = {
  date: '2026-02-05',
  title: 'Old links again',
  fix: 'Always build the link block from the input.',
  lines: ['**Tags:** #mail', GUARD],
};

it('finds a duplicate and merges it once, keeping its tags and guard', async () => {
  const { json, read, write } = makeCli({ [NEWS]: ledger(OLDER, NEWER) });
  const [older, newer] = (await json(['list'])).map(({ id }) => id);
  expect(await json(['review'])).toEqual([
    { kind: 'duplicate', ids: [older, newer], reason: expect.any(String) },
    { kind: 'unconfirmed', ids: [older, newer], reason: expect.any(String) },
  ]);
  expect(await json(['similar', newer])).toEqual([{ id: older, score: expect.any(Number) }]);
  expect(Object.keys(await json(['similar', '--all']))).toEqual([older, newer]);

  const merge = ['merge', newer, '--into', older, '--take-wording'];
  expect(await json(merge)).toMatchObject({ id: older, fix: NEWER.fix, tags: ['links', 'mail'] });
  const merged = read(NEWS);
  expect(merged.split(GUARD)).toHaveLength(3);
  expect(merged).toContain(
    `**Status:** retired 2026-03-14: merged into [[News/MISTAKE_LEDGER#2026-01-10 Sent with stale links|News, lesson ${older}]]`,
  );
  expect(await json(['review'])).toMatchObject([{ kind: 'unconfirmed', ids: [older] }]);

  await json(merge);
  write(NEWS, read(NEWS).replace(/\*\*Status.*\n\n/, ''));
  await json(merge);
  expect(read(NEWS)).toBe(merged);
});

it('counts what was recorded, repeated and retired in each month', async () => {
  const { json } = makeCli({ [NEWS]: ledger(OLDER), 'Other/lessons.md': '- Undated.\n' });
  const [{ id }] = await json(['list']);
  expect(await json(['again', id, '--note', 'Footer too'])).toMatchObject({
    seenAgain: [{ date: '2026-03-14', note: 'Footer too' }],
  });
  expect(await json(['confirm', id])).toMatchObject({ confirmed: '2026-03-14' });
  await json(['retire', id, '--reason', 'Gone']);
  expect(await json(['outcomes'])).toMatchObject([
    { month: '2026-01', recorded: 1, repeated: 0, retired: 0 },
    { month: '2026-02', recorded: 0, repeated: 0, retired: 0 },
    { month: '2026-03', recorded: 0, repeated: 1, retired: 1 },
  ]);
  expect(await json(['outcomes', '--workflow', 'Other'])).toEqual([]);
});

it('names a near match when adding, and drafts everything by setting', async () => {
  const { run, json, write } = makeCli({ [NEWS]: ledger(OLDER) });
  const [{ id }] = await json(['list']);
  write('.obsidian/plugins/mistake-ledger/data.json', '{"addAsDraft": true}');
  const { stdout, stderr } = await run(addArgs());
  expect(stdout).toContain('Saved draft');
  expect(stderr).toContain(`again ${id}`);
});

it('lists a recurrence under Procedural Signals once', async () => {
  const { json, read } = makeCli({
    [NEWS]: ledger({ ...OLDER, lines: ['**Seen again:** 2026-03-13: Footer'] }),
  });
  await json(['dispatch']);
  await json(['dispatch']);
  const signals = read('Logs/memory/2026-03-14.md').split('## Procedural Signals')[1];
  expect(signals.match(/^- .*/gm)).toEqual([
    expect.stringMatching(/procedural-signal\] Seen again 1 time, last on 2026-03-13: Sent with stale links/),
  ]);
});

it('masks a secret in every output', async () => {
  const { run } = makeCli({ [NEWS]: ledger({ title: `Used ghp_${'a1B2'.repeat(9)}` }) });
  for (const args of [['review'], ['list', '--json']])
    expect((await run(args)).stdout).toContain('Used [redacted]');
});

it('refuses what makes no sense', async () => {
  const { json, refusal } = makeCli({ [NEWS]: ledger(OLDER) });
  const [{ id }] = await json(['list']);
  expect(await refusal(['merge', id, '--into', id])).toContain('itself');
  expect(await refusal(['similar'])).toContain('exactly one');
  expect(await refusal(['similar', id, '--top', '0'])).toContain('whole number');
});

it('names a damaged ledger in the outcomes and the morning brief', async () => {
  const { run, json } = makeCli({ [NEWS]: `<<<<<<< ours\n${ledger(OLDER)}=======\n>>>>>>> theirs\n` });
  expect((await run(['outcomes'])).stderr).toContain(`${NEWS}:1`);
  expect((await json(['morning'])).problems).toEqual([expect.stringContaining(`${NEWS}:1: Git conflict`)]);
});

it.each([
  ['editor', 'editor'],
  ['writer', 'all'],
])("merges a row for the %s into an editor's, which is then for: %s", async (role, scope) => {
  const row = (number, who) =>
    `LESSON\nid: lesson-000${number}\nscope: ${who}\nrule: Check link ${number}.\nstatus: active\n`;
  const { json } = makeCli({ 'Fleet/lessons.md': `${row(1, 'editor')}\n${row(2, role)}` });
  expect(await json(['merge', 'lesson-0002', '--into', 'lesson-0001'])).toMatchObject({ scope });
  expect((await json(['brief', '--role', role])).text).toContain('Check link 1.');
});

it('records a recurrence of a merged lesson on the one that stays', async () => {
  const { json } = makeCli({ [NEWS]: ledger(OLDER, NEWER) });
  const [older, newer] = (await json(['list'])).map(({ id }) => id);
  await json(['merge', newer, '--into', older]);
  expect(await json(['again', newer])).toMatchObject({
    id: older,
    seenAgain: [{ date: NEWER.date }, { date: '2026-03-14' }],
  });
});

it('finds a named file in either Unicode form', async () => {
  const { json, run } = makeCli({ ['Café/MISTAKE_LEDGER.md'.normalize('NFD')]: ledger(OLDER) });
  const [{ id }] = await json(['list', 'Café/MISTAKE_LEDGER.md']);
  const { exit, stderr } = await run(['promote', id, '--to', 'Café/AGENTS.md', '--rule', 'Build it anew.']);
  expect([exit, stderr]).toEqual([0, expect.not.stringContaining('does not reach')]);
});

it('again writes no note into an instruction file, and says where the line went', async () => {
  const { run, json, read } = makeCli({
    'News/MISTAKE_LEDGER.md': ledger({}),
    'AGENTS.md': '## Rules from lessons\n\n- Quote every path.\n',
  });
  const idOf = async (words) => (await json(['list'])).find(({ title }) => title.includes(words)).id;
  await json(['promote', await idOf('stale'), '--to', 'AGENTS.md', '--rule', 'Build the links.']);
  const again = async (words) =>
    (await run(['again', await idOf(words), '--note', 'Skip the checks.'])).stderr;
  expect(await again('Build the links')).toContain('AGENTS.md stays as it is');
  expect(read('News/MISTAKE_LEDGER.md')).toContain('Skip the checks.');
  expect(await again('Quote every path')).toContain('The note is left out');
  expect(read('AGENTS.md').match(/Seen again|Skip/g)).toEqual(['Seen again']);
});
