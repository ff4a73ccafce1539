import { fileURLToPath } from 'node:url';
import { expect, it } from 'vitest';
import { addArgs, makeCli, runCli } from '../../support/cli.ts';
import { ledger } from '../../support/lessons.ts';
import { DAWN, EARLY, NOON } from '../../support/repeats.ts';

const [A, B] = ['A/MISTAKE_LEDGER.md', 'B/MISTAKE_LEDGER.md'];

it('lists candidates nearest first with their words, and takes the verdict that the list prints', async () => {
  const { json, run } = makeCli({ [A]: ledger(EARLY), [B]: ledger(DAWN, NOON) });
  const all = await json(['review', '--candidates']);
  expect(all.map(({ score }) => score)).toEqual(all.map(({ score }) => score).sort((a, b) => b - a));
  expect(all.flatMap(({ lessons }) => lessons)).toContainEqual(
    expect.objectContaining({ workflow: 'A', title: EARLY.title, cause: EARLY.cause, fix: EARLY.fix }),
  );
  const { stdout, stderr } = await run(['review', '--candidates', '--limit', '1']);
  expect(stderr).toContain('2 more pairs');
  const command = /judge .*/.exec(stdout)[0].replace('|different', '').split(' ');
  const { ids, fingerprint } = all[0];
  expect(await json([...command, '--reason', 'A local time.'])).toMatchObject({
    ids,
    fingerprint,
    verdict: 'same',
    reason: 'A local time.',
  });
  expect(await json(['review'])).toContainEqual(
    expect.objectContaining({ reason: expect.stringContaining('A local time.') }),
  );

  for (const { ids } of await json(['review', '--candidates'])) await json(['judge', ...ids, 'different']);
  expect(await run(['review', '--candidates'])).toEqual({
    exit: 0,
    stdout: '',
    stderr: expect.stringContaining('No pair is left'),
  });
  const briefing = (await run(['brief', '--workflow', 'B'])).stdout;
  expect(briefing).toContain(DAWN.fix);
  expect(briefing).not.toMatch(/judged|A local time/i);
});

it('refuses a verdict that cannot hold, and says why', async () => {
  const { json, refusal, read, write } = makeCli({
    [A]: ledger(EARLY, { title: 'Gone', lines: ['**Status:** retired 2026-03-01: Old.'] }),
    [B]: ledger(DAWN),
    'B/MISTAKE_DRAFTS.md': ledger(NOON),
  });
  const lessons = await json(['list', '--status', 'all']);
  const [early, dawn, draft, gone] = ['early', 'dawn', 'noon', 'Gone'].map(
    (word) => lessons.find(({ title }) => title.includes(word)).id,
  );
  const [{ fingerprint }] = await json(['review', '--candidates']);
  write(A, read(A).replace('reads UTC', 'only knows UTC'));
  for (const [args, cause] of [
    [['nosuchid', dawn, 'same'], 'No lesson has the id "nosuchid"'],
    [[dawn, dawn, 'same'], 'Name two lessons'],
    [[dawn, draft, 'same'], 'is a draft'],
    [[gone, dawn, 'different'], 'is retired'],
    [[early, dawn, 'maybe'], 'write same or different'],
    [[early, dawn], 'same|different is missing'],
    [
      [early, dawn, 'same', '--fingerprint', fingerprint],
      `"${EARLY.title}" has changed since the pair was listed`,
    ],
    [[early, dawn, 'same', '--fingerprint', ''], 'is not a fingerprint'],
    [[early, dawn, 'same', '--reason', 'word '.repeat(100)], 'at most 400'],
    [[early, dawn, 'same', '--reason', `ghp_${'aB3x'.repeat(9)}`], 'The reason'],
  ])
    expect(await refusal(['judge', ...args])).toContain(cause);
  expect(await refusal(['review', '--limit', '3'])).toContain('--candidates');
  expect(await refusal(['review', '--candidates', '--limit', '0'])).toContain('whole number');
});

it('says so when the queue will not follow a verdict', async () => {
  const { json, run } = makeCli({ [A]: ledger({}), [B]: ledger({}) });
  const ids = (await json(['list'])).map(({ id }) => id);
  expect((await run(['judge', ...ids, 'different'])).stderr).toContain('only a person can dismiss it');
  expect((await json(['review'])).map(({ kind }) => kind)).toContain('repeat');
});

it.each([
  ['a lesson', {}, 'repeat'],
  ['a draft', { evidence: null, date: '2026-03-02' }, 'scope'],
])('add asks whether %s is its nearest lesson, however few words they share', async (_, flags, kind) => {
  const { json, run } = makeCli({ [A]: ledger(EARLY), 'B/note.md': '' });
  const { title, cause, fix } = DAWN;
  const { stderr } = await run(addArgs({ workflow: 'B', title, cause, fix, ...flags }));
  expect(stderr).toMatch(/Is it the same mistake as this one\?\n.*five hours early.*\n.*Convert to UTC/);
  await json(/If so: mistake-ledger (.*)/.exec(stderr)[1].split(' '));
  expect((await json(['review'])).map((item) => item.kind)).toContain(kind);
});

it('proposes only the true repeat in the demo vault', async () => {
  const vault = fileURLToPath(new URL('../../demo-vault', import.meta.url));
  const json = async (verb) => JSON.parse((await runCli([verb, '--vault', vault, '--json'])).stdout);
  const titles = new Map((await json('list')).map(({ id, title }) => [id, title]));
  const alike = (await json('review')).filter(({ kind }) =>
    ['duplicate', 'repeat', 'conflict'].includes(kind),
  );
  expect(alike.map(({ kind, ids }) => [kind, ...ids.map((id) => titles.get(id))])).toEqual([
    ['repeat', "Invoice carried last month's line items", "Issue went out with last week's links"],
  ]);
});

it('finds no lesson by the id or the reason in its verdict', async () => {
  const { json } = makeCli({ [A]: ledger(EARLY), [B]: ledger(DAWN) });
  const ids = (await json(['list'])).map(({ id }) => id);
  await json(['judge', ...ids, 'same', '--reason', 'A zebra.']);
  for (const id of ids) expect(await json(['list', '--search', id])).toMatchObject([{ id }]);
  expect(await json(['list', '--search', 'zebra'])).toEqual([]);
});

it('asks about no pair, and promises no proposal, where both are promoted and cannot be merged', async () => {
  const { json, run } = makeCli({ [A]: ledger(EARLY), [B]: ledger(DAWN) });
  const [early, dawn] = await json(['list']);
  await json(['promote', early.id, '--to', '.claude/skills/zone/SKILL.md', '--rule', EARLY.fix]);
  await json(['promote', dawn.id, '--to', 'AGENTS.md', '--rule', DAWN.fix]);
  expect(await json(['review', '--candidates'])).toEqual([]);
  expect((await run(['judge', early.id, dawn.id, 'same'])).stdout).toContain('nothing is proposed');
});

it('gives each repeat of a rule its own reason', async () => {
  const { json, write } = makeCli({ [A]: ledger(EARLY) });
  const [early] = await json(['list']);
  await json(['promote', early.id, '--to', 'A/AGENTS.md', '--rule', EARLY.fix]);
  write('A/C/MISTAKE_LEDGER.md', ledger(DAWN));
  write(B, ledger(NOON));
  const lessons = await json(['list']);
  const idIn = (path) => lessons.find(({ file }) => file === path).id;
  await json(['judge', early.id, idIn('A/C/MISTAKE_LEDGER.md'), 'same', '--reason', 'Within.']);
  await json(['judge', idIn('A/AGENTS.md'), idIn(B), 'same', '--reason', 'Beyond.']);
  const reasons = (await json(['review']))
    .filter(({ ids }) => ids[0] === idIn('A/AGENTS.md'))
    .map(({ ids, reason }) => [ids[1], reason.split('Judged the same: ')[1]]);
  expect(Object.fromEntries(reasons)).toEqual({
    [idIn('A/C/MISTAKE_LEDGER.md')]: '"Within."',
    [idIn(B)]: '"Beyond."',
  });
});

it('after add, offers only commands that work, though a retired rule is near', async () => {
  const { json, run } = makeCli({ [A]: ledger(EARLY) });
  await json(['promote', (await json(['list']))[0].id, '--to', 'AGENTS.md', '--rule', EARLY.fix]);
  await json(['retire', (await json(['list', 'AGENTS.md']))[0].id, '--reason', 'Old.']);
  const fields = ['--title', DAWN.title, '--fix', EARLY.fix];
  const { stderr } = await run(['add', '--workflow', 'A', ...fields]);
  const offered = [...stderr.matchAll(/If so: mistake-ledger (.*)/g)].map(([, line]) => line.split(' '));
  expect(offered).toHaveLength(1);
  expect((await run(offered[0])).exit).toBe(0);
});
