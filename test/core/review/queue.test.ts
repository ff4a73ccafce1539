import { describe, expect, it } from 'vitest';
import { loadCatalog } from '../../../src/core/lessons/catalog/catalog.ts';
import { addLesson } from '../../../src/core/lessons/changes/add.ts';
import { sendToDrafts } from '../../../src/core/lessons/changes/drafts.ts';
import { editLesson } from '../../../src/core/lessons/changes/edit-fields.ts';
import {
  confirmLessons,
  recordNextRun,
  recordRecurrence,
} from '../../../src/core/lessons/changes/history.ts';
import { retireLesson } from '../../../src/core/lessons/changes/retire.ts';
import { promote } from '../../../src/core/lessons/promotion/promote.ts';
import { reviewQueue } from '../../../src/core/review/queue.ts';
import { dismissItem, redactItem } from '../../../src/core/review/remedies.ts';
import { ledger, look, SEVEN_FIELDS, SHAPES } from '../../support/lessons.ts';
import { makeVault } from '../../support/vault.ts';

const NEWS = 'News/MISTAKE_LEDGER.md';
/** Short of the 180 days after which an entry is stale. */
const date = '2026-01-10';
/** No person has confirmed these entries. That has tests of its own, in checks/unchecked.test.ts. */
const queue = async (vault) =>
  (await reviewQueue(vault, await loadCatalog(vault))).filter(({ kind }) => kind !== 'unconfirmed');
const kinds = async (vault) => (await queue(vault)).map(({ kind }) => kind);
const one = (values, more = {}) => makeVault({ [NEWS]: ledger({ date, ...values }), ...more });
const lesson = async (vault) => (await look(vault, 'stale'))[1];
/** Lessons that share no word. */
const distinct = (count, values) =>
  Array.from({ length: count }, (_, at) => ({
    title: `t${at}`,
    task: `a${at}`,
    wentWrong: `b${at}`,
    cause: `c${at}`,
    fix: `d${at}`,
    applies: `e${at}`,
    date,
    ...values,
  }));

it('has nothing to say about a sound lesson, and writes nothing', async () => {
  const { vault, snapshot } = one({ lines: [`**Confirmed:** ${date}`] });
  const before = snapshot();
  expect(await reviewQueue(vault, await loadCatalog(vault))).toEqual([]);
  expect(snapshot()).toEqual(before);
});

it.each([
  [{ recheck: 'On 2026-03-14.' }, 'due', '2026-03-14'],
  [{ recheck: 'in 60 days' }, 'due', '2026-03-11'],
  [{ recheck: 'Every two months' }, 'due', '2026-03-10'],
  [{ recheck: 'Monthly.' }, 'due', '2026-02-10'],
  [{ recheck: 'If [[Gone]] changes.' }, 'due', 'does not exist'],
  [{ date: '2025-09-15' }, 'due', '180 days'],
  [{ lines: ['**Seen again:** 2026-02-01: Again'] }, 'recurred', 'Sharpen it'],
  [{ lines: ['**Next run:** 2026-02-01 failed: ignored it'] }, 'recurred', 'next-run test'],
  [
    { wentWrong: 'It opened the wrong file.', lines: ['**Seen again:** 2026-02-01'] },
    'recurred',
    'folders or the index',
  ],
  [{ cause: 'The block of links was old.' }, 'wording', 'restates'],
  [{ fix: 'Maybe rebuild it.' }, 'wording', 'hedged ("Maybe")'],
  [{ task: null }, 'wording', 'Missing: Task'],
  [{ applies: 'Applies to everything.' }, 'scope', 'only News reads it'],
])('raises %j as %s', async (values, kind, reason) => {
  expect(await queue(one(values).vault)).toMatchObject([{ kind, reason: expect.stringContaining(reason) }]);
});

it.each([
  { recheck: 'On 2026-03-15.' },
  { recheck: 'In 90 days.' },
  { date: '2025-01-01', recheck: 'On 2027-03-01.' },
  { date: '2025-09-16' },
  { recheck: 'Every month.', lines: ['**Confirmed:** 2026-02-20'] },
  { recheck: 'On 2026-02-01.', lines: ['**Confirmed:** 2026-02-20'] },
  { applies: 'Every run of this workflow.' },
  { lines: ['**Seen again:** 2026-02-01', '**Next run:** 2026-02-08 passed'] },
])('stays quiet about %j', async (values) => {
  expect(await queue(one(values).vault)).toEqual([]);
});

it('does not nag free-form files, and makes one item of 300 old lessons', async () => {
  const files = {
    'A/lessons.md': '- Maybe quote paths.\n',
    [NEWS]: ledger(...distinct(300, { date: '2024-01-01' })),
  };
  const items = await queue(makeVault(files, { settings: { briefingBudget: 100_000 } }).vault);
  expect(items.map(({ kind, lessons }) => [kind, lessons.length])).toEqual([['due', 300]]);
});

it('asks nothing of a workflow whose good lessons do not all fit in a briefing', async () => {
  const files = { [NEWS]: ledger(...distinct(20, {})) };
  expect(await queue(makeVault(files, { settings: { briefingBudget: 500 } }).vault)).toEqual([]);
});

describe('a watched note', () => {
  async function watch() {
    const made = makeVault({ 'News/01.instructions.md': '# Steps\n\nOne.\n' });
    for (const values of distinct(2, { date: '2025-01-01', recheck: 'If [[01.instructions]] changes.' })) {
      await addLesson(made.vault, { workflow: 'News', values, draft: false, confirmed: true });
    }
    return made;
  }

  it('is one item for all its watchers when it changes, until they are confirmed', async () => {
    const { vault, write } = await watch();
    write('News/01.instructions.md', '# Steps\n\nTwo.\n');
    const [item, ...others] = await queue(vault);
    expect([item.kind, item.lessons.length, others]).toEqual(['due', 2, []]);
    await confirmLessons(vault, item.lessons);
    expect(await queue(vault)).toEqual([]);
  });

  it('does not count line ends or a rule that we wrote into it, and keeps age away', async () => {
    const { vault, write } = await watch();
    write('News/01.instructions.md', '\ufeff# Steps\r\n\r\nOne.');
    await promote(vault, {
      sources: [(await look(vault, 't0'))[1]],
      file: 'News/01.instructions.md',
      rule: 'Be exact.',
    });
    expect(await queue({ ...vault, now: () => new Date('2028-01-01') })).toEqual([]);
  });

  it('counts as no condition until it has a fingerprint', async () => {
    const { vault } = one({ date: '2025-01-01', recheck: 'If [[Plan]] changes.' }, { 'Plan.md': 'Text.' });
    expect(await queue(vault)).toMatchObject([{ reason: expect.stringContaining('180 days') }]);
  });
});

it.each(Object.keys(SHAPES))('keeps a dismissal in %s until the lesson changes', async (path) => {
  const { vault } = makeVault({ [path]: SHAPES[path] });
  const recurred = async () => (await queue(vault)).filter(({ kind }) => kind === 'recurred');
  await recordRecurrence(vault, (await look(vault, 'Quote paths'))[1], 'Once more');
  await dismissItem(vault, (await recurred())[0]);
  expect(await recurred()).toEqual([]);
  await editLesson(vault, (await look(vault, 'Quote paths'))[1], { fix: 'Sharper words.' });
  expect(await recurred()).toHaveLength(1);
});

it('takes a confirmation as the answer to a recurrence, but not to a later one of the same day', async () => {
  const { vault } = one({});
  await recordRecurrence(vault, await lesson(vault));
  await confirmLessons(vault, [await lesson(vault)]);
  expect(await kinds(vault)).toEqual([]);
  await recordNextRun(vault, await lesson(vault), { read: true, named: false, changed: true });
  expect(await kinds(vault)).toEqual(['recurred']);
  await retireLesson(vault, ...(await look(vault, 'stale')), 'It does not work');
  expect(await kinds(vault)).toEqual([]);
});

it('sends an unconfirmed entry to the drafts whole', async () => {
  const { vault } = one({ date: '2026-03-14', lines: ['**Odd:** kept'] });
  const { id } = await lesson(vault);
  await sendToDrafts(vault, await lesson(vault));
  expect(await queue(vault)).toMatchObject([
    { kind: 'draft', lessons: [{ ...SEVEN_FIELDS, id, file: 'News/MISTAKE_DRAFTS.md' }] },
  ]);
  expect((await lesson(vault)).fields).toContainEqual(
    expect.objectContaining({ label: 'Odd', value: 'kept' }),
  );
});

it('raises a rule whose sources are all retired', async () => {
  const { vault } = one({});
  await promote(vault, { sources: [await lesson(vault)], file: 'AGENTS.md', rule: SEVEN_FIELDS.fix });
  expect(await kinds(vault)).toEqual([]);
  await retireLesson(vault, ...(await look(vault, 'stale')), 'Gone');
  expect(await queue(vault)).toMatchObject([{ kind: 'scope', lessons: [{ format: 'rule' }] }]);
});

it('finds and redacts a secret in a lesson or beside it, and never repeats it', async () => {
  const token = `ghp_${'a1B2'.repeat(9)}`;
  const text = (secret) => `Use ${secret} here.\n\n${ledger({ date, task: `Log in with ${secret}` })}`;
  const { vault, read } = makeVault({ [NEWS]: text(token) });
  const items = await queue(vault);
  expect(items.map(({ kind, lessons, place }) => [kind, lessons.length, place.line])).toEqual([
    ['secret', 0, 1],
    ['secret', 1, 7],
  ]);
  expect(items[1].reason).toMatch(/rotate/);
  for (const item of items) await redactItem(vault, item);
  expect(read(NEWS)).toBe(text('[redacted]'));
});
