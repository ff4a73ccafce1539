import { expect, test } from 'vitest';
import { loadCatalog } from '../../../../src/core/lessons/catalog/catalog.ts';
import { promote } from '../../../../src/core/lessons/promotion/promote.ts';
import { canJoinRule, joinRule } from '../../../../src/core/review/join-rule.ts';
import { outcomesOf } from '../../../../src/core/review/outcomes.ts';
import { reviewQueue } from '../../../../src/core/review/queue.ts';
import { findCandidates } from '../../../../src/core/review/repeats/candidates.ts';
import { judgePair } from '../../../../src/core/review/repeats/judge.ts';
import { ledger, look, SEVEN_FIELDS } from '../../../support/lessons.ts';
import { REWORDED } from '../../../support/repeats.ts';
import { makeVault } from '../../../support/vault.ts';

const KINDS = ['duplicate', 'repeat', 'recurred', 'scope'];
const LATER = { ...REWORDED, date: '2026-04-20' };

/** Two workflows learned one lesson, which became a rule on 14 March. It is now May. */
async function promoted(file = 'Team/AGENTS.md', rule = SEVEN_FIELDS.fix) {
  const folder = makeVault({
    'Team/A/MISTAKE_LEDGER.md': ledger({ date: '2026-01-10' }),
    'Team/B/MISTAKE_LEDGER.md': ledger({ date: '2026-02-10' }),
  });
  await promote(folder.vault, { sources: (await loadCatalog(folder.vault)).lessons, file, rule });
  const vault = { ...folder.vault, now: () => new Date('2026-05-01T12:00') };
  const items = async () =>
    (await reviewQueue(vault, await loadCatalog(vault))).filter(({ kind }) => KINDS.includes(kind));
  const log = (workflow, values) => {
    const path = `${workflow}/MISTAKE_LEDGER.md`;
    folder.write(path, `${folder.exists(path) ? folder.read(path) : ''}\n${ledger(values)}`);
  };
  const found = async () =>
    (await items()).map(({ kind, lessons }) => [kind, ...lessons.map(({ workflow }) => workflow)]);
  return { ...folder, vault, items, found, log };
}

/** Judges the lesson of Team/C against another. */
async function judge(vault, answer, isOther) {
  const catalog = await loadCatalog(vault);
  const lessons = [
    catalog.lessons.find(isOther),
    catalog.lessons.find(({ workflow }) => workflow === 'Team/C'),
  ];
  await judgePair(vault, catalog, { lessons, answer, reason: '' });
}

test.each([
  ['Team/C', 'Team/AGENTS.md', SEVEN_FIELDS.fix],
  ['Team', 'Team/AGENTS.md', SEVEN_FIELDS.fix],
  ['Team/A', 'Team/AGENTS.md', SEVEN_FIELDS.fix],
  ['Team/C', 'Team/AGENTS.md', 'Begin afresh.'],
  ['Team/C', 'Team/MISTAKE_LEDGER.md', SEVEN_FIELDS.fix],
])('a later lesson in %s counts against the rule in %s that says "%s"', async (workflow, file, words) => {
  const { vault, items, found, log } = await promoted(file, words);
  expect(await found()).toEqual([]);
  log(workflow, LATER);
  expect(await found()).toEqual([['recurred', 'Team', workflow]]);

  const [item] = await items();
  await joinRule(vault, await loadCatalog(vault), item);
  const [catalog, lesson] = await look(vault, 'Old link');
  expect(lesson).toMatchObject({ status: 'active', fix: LATER.fix });
  expect(await items()).toMatchObject([
    {
      kind: 'recurred',
      lessons: [{ file, title: item.lessons[0].title }],
      reason: expect.stringContaining('2026-04-20, after it became a rule'),
    },
  ]);
  const { months } = outcomesOf(catalog, '', vault.now());
  expect(months.filter(({ repeated }) => repeated > 0)).toMatchObject([{ month: '2026-04', repeated: 1 }]);
});

test('a lesson from before the rule becomes one more source, and counts against nothing', async () => {
  const { vault, items, found, log } = await promoted();
  log('Team/C', { ...REWORDED, date: '2026-03-01' });
  expect(await found()).toEqual([['repeat', 'Team', 'Team/C']]);
  await joinRule(vault, await loadCatalog(vault), (await items())[0]);
  expect(await found()).toEqual([]);
  expect((await look(vault, 'Build the link'))[1].sources).toHaveLength(3);
});

test('a lesson beyond the rule’s reach is a matter of scope, which a wider rule settles', async () => {
  const { vault, items, found, log } = await promoted();
  log('Shop', LATER);
  expect(await found()).toEqual([['scope', 'Team', 'Shop']]);
  const [item] = await items();
  expect([item.folder, canJoinRule(item)]).toEqual(['Shop', false]);
  await promote(vault, { sources: item.lessons, file: 'AGENTS.md', rule: SEVEN_FIELDS.fix });
  expect(await found()).toEqual([]);

  log('Team/C', { ...LATER, date: '2026-05-01' });
  expect(await found()).toEqual([['recurred', '', 'Team/C']]);
});

test('a rule that was written by hand is never offered a merge either', async () => {
  const { vault } = makeVault({
    'AGENTS.md': '## Rules from lessons\n\n- Always quote file paths, because spaces split them.\n',
    'lessons.md': '- Quote paths in commands; a space splits them.\n',
  });
  const [item, ...others] = await reviewQueue(vault, await loadCatalog(vault));
  expect([item.kind, canJoinRule(item), others]).toEqual(['repeat', true, []]);
});

test('nothing is counted for a lesson that has changed since it was shown, and nothing twice', async () => {
  const { vault, items, log, read, write, snapshot } = await promoted();
  log('Team/C', LATER);
  const [[item], catalog] = [await items(), await loadCatalog(vault)];
  write('Team/C/MISTAKE_LEDGER.md', read('Team/C/MISTAKE_LEDGER.md').replace('each time', 'every time'));
  const before = snapshot();
  await expect(joinRule(vault, catalog, item)).rejects.toThrow('has changed');
  expect(snapshot()).toEqual(before);

  const update = (path, ...rest) =>
    path.includes('AGENTS') ? Promise.reject(new Error('Disk full')) : vault.files.update(path, ...rest);
  const joinNow = async (access) =>
    joinRule(access, await loadCatalog(vault), (await items()).find(canJoinRule));
  await expect(joinNow({ ...vault, files: { ...vault.files, update } })).rejects.toThrow('Disk full');
  await joinNow(vault);
  expect(
    Object.values(snapshot())
      .join()
      .match(/Seen again/g),
  ).toHaveLength(1);
});

test('a lesson does not count against a wider rule that its sources became only afterwards', async () => {
  const { vault, found, log } = await promoted();
  log('Shop', LATER);
  const sources = (await loadCatalog(vault)).lessons.filter(({ workflow }) => workflow.startsWith('Team/'));
  await promote(vault, { sources, file: 'AGENTS.md', rule: SEVEN_FIELDS.fix });
  expect((await found()).filter((item) => item.includes('Shop'))).toEqual([['repeat', '', 'Shop']]);
});

test('a lesson that is proposed for a rule through a source is no candidate', async () => {
  const { vault, found, log } = await promoted('Team/AGENTS.md', 'Begin each digest afresh.');
  log('Team/C', {
    date: '2026-03-01',
    title: 'Digest had outdated addresses',
    task: 'Prepare a digest.',
    wentWrong: 'Readers landed on outdated pages.',
    cause: 'An earlier digest was reused.',
    fix: 'Open a blank page.',
  });
  const candidates = async () => findCandidates(await loadCatalog(vault), vault.yieldToUi);
  expect((await candidates()).flatMap(({ lessons }) => lessons.map(({ file }) => file))).toContain(
    'Team/AGENTS.md',
  );
  await judge(vault, 'same', ({ workflow }) => workflow === 'Team/B');
  expect(await found()).toEqual([['repeat', 'Team', 'Team/C']]);
  expect(await candidates()).toEqual([]);
});

test('"different" on a rule withdraws a proposal made through a source, unless that source is judged the same', async () => {
  const { vault, found, log } = await promoted('Team/AGENTS.md', 'Begin afresh.');
  const wentWrong =
    'Subscribers clicked through to pages from the week before, and several complained by mail.';
  log('Team/C', { ...REWORDED, wentWrong, date: '2026-03-01' });
  expect(await found()).toEqual([['repeat', 'Team', 'Team/C']]);
  await judge(vault, 'different', ({ file }) => file === 'Team/AGENTS.md');
  expect(await found()).toEqual([]);
  await judge(vault, 'same', ({ workflow }) => workflow === 'Team/B');
  expect(await found()).toEqual([['repeat', 'Team', 'Team/C']]);
});

test('"different" on a rule hides no near copy of its source', async () => {
  const { vault, found, log } = await promoted('Team/AGENTS.md', 'Begin afresh.');
  log('Team/C', { ...REWORDED, date: '2026-03-01' });
  await judge(vault, 'different', ({ file }) => file === 'Team/AGENTS.md');
  expect(await found()).toEqual([['repeat', 'Team', 'Team/C']]);
});
