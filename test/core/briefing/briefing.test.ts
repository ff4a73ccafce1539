import { expect, it } from 'vitest';
import { briefFolder } from '../../../src/core/briefing/folder.ts';
import { promote } from '../../../src/core/lessons/promotion/promote.ts';
import { guardLines, ledger, look } from '../../support/lessons.ts';
import { makeVault } from '../../support/vault.ts';

const named = (title, values = {}) => ({
  title,
  wentWrong: title,
  cause: title,
  fix: `Mind ${title}.`,
  ...values,
});
const titles = ({ text }) => [...text.matchAll(/^- \[\w{10}\] (\w+)/gm)].map(([, title]) => title);

it("has the workflow's and its parents' active lessons, and no others", async () => {
  const { vault } = makeVault({
    'Fleet/lessons.md':
      'LESSON\nscope: all\nrule: Everyone reads.\n\nLESSON\nscope: editor\nrule: Editors edit.\n',
    'Work/.learnings/LEARNINGS.md': '- Parent knows.\n',
    'Work/News/MISTAKE_LEDGER.md': ledger(named('Own'), named('Retired', { lines: ['**Status:** retired'] })),
    'Work/News/MISTAKE_DRAFTS.md': ledger(named('Draft')),
    'Work/News/Old/lessons.md': '- Child knows.\n',
    'Work/Blog/MISTAKE_LEDGER.md': ledger(named('Sibling')),
  });
  expect(titles(await briefFolder(vault, { workflow: 'Work/News', role: 'writer' })).sort()).toEqual([
    'Everyone',
    'Own',
    'Parent',
  ]);
  const atRoot = await briefFolder(vault, { workflow: '' });
  expect(titles(atRoot).sort()).toEqual(['Editors', 'Everyone']);
  expect(atRoot.text).toContain('- Work\n- Work/Blog\n- Work/News\n');
});

it('ranks hard blocks, then relevance, then recurrences, then the newest', async () => {
  const entries = [
    named('Guarded', { lines: [guardLines()] }),
    named('Invoices'),
    named('Recurring', { lines: ['**Seen again:** 2026-03-14'] }),
    named('Older'),
    named('Newer'),
  ];
  const { vault } = makeVault({ 'MISTAKE_LEDGER.md': ledger(...entries) });
  expect(titles(await briefFolder(vault, { workflow: '', task: 'Pay an invoice' }))).toEqual([
    'Guarded',
    'Invoices',
    'Recurring',
    'Newer',
    'Older',
  ]);
});

it.each([
  ['other words', 'Rule for all.', ['Rule', 'Source'], 'Rule'],
  ['its own words', 'Mind Source.', ['Source'], 'Mind'],
])(
  'gives the fix of a lesson that was promoted in %s once, in its own workflow',
  async (_, rule, briefed, elsewhere) => {
    const { vault } = makeVault({ 'News/MISTAKE_LEDGER.md': ledger(named('Source')) });
    await promote(vault, { sources: [(await look(vault, 'Source'))[1]], file: 'AGENTS.md', rule });
    expect(titles(await briefFolder(vault, { workflow: 'News' })).sort()).toEqual(briefed);
    expect(titles(await briefFolder(vault, { workflow: 'Blog' }))).toEqual([elsewhere]);
  },
);

it('masks secrets', async () => {
  const { vault } = makeVault({
    'MISTAKE_LEDGER.md': ledger(named('Leaky', { fix: `Use ghp_${'a1B2'.repeat(9)}` })),
  });
  expect((await briefFolder(vault, { workflow: '' })).text).toContain('Use [redacted]');
});

const CROWD = [
  named('Recurring', { date: '2020-01-01', lines: ['**Seen again:** 2026-03-14'] }),
  named('Invoices', { date: '2020-01-01' }),
  ...Array.from({ length: 400 }, (_, at) => named(`Slip${at}`)),
];

it('gives what recurs, then titles, then a count, when not all fit', async () => {
  const { vault } = makeVault({ 'MISTAKE_LEDGER.md': ledger(...CROWD) });
  const { text, included, omitted } = await briefFolder(vault, { workflow: '' });
  const [, titled, missing] = /\nTitles only.*\n((?:- \[\w{10}\] \w+\n)+)(\d+) more lessons left out/.exec(
    text,
  );
  expect(titles({ text })[0]).toBe('Recurring');
  expect(text.match(/Do: /g)).toHaveLength(included.length);
  expect(titled.match(/\n/g).length + Number(missing)).toBe(omitted.length);
  expect(text.length).toBeLessThanOrEqual(8000);
});

it('gives only what bears on the task, when not all fit', async () => {
  const { vault } = makeVault({ 'MISTAKE_LEDGER.md': ledger(...CROWD) });
  const briefing = await briefFolder(vault, { workflow: '', task: 'Pay an invoice' });
  expect(titles(briefing)).toEqual(['Invoices']);
  expect(briefing.text).toContain('401 more lessons left out');
});

it("brings another workflow's lesson by its tag, and says whose it is", async () => {
  const { vault } = makeVault({
    'Bills/MISTAKE_LEDGER.md': ledger(named('Tagged', { lines: ['**Tags:** #pdf'] }), named('Other')),
  });
  expect((await briefFolder(vault, { workflow: 'News', tags: ['PDF'] })).text).toMatch(
    /its id\.\n- \[\w+\] Tagged.*From Bills\..*$/,
  );
});

it.each([
  [{}, 'Unconfirmed.'],
  [
    { date: '2020-01-01', lines: ['**Confirmed:** 2020-01-02'] },
    'Why: The draft was copied from the last output.',
  ],
  [{ date: '2026-01-01', recheck: 'In 30 days.', lines: ['**Confirmed:** 2026-01-02'] }, '| Recheck due.'],
])('marks a lesson with %j by "%s"', async (values, ending) => {
  const { vault } = makeVault({ 'W/MISTAKE_LEDGER.md': ledger(values) });
  expect((await briefFolder(vault, { workflow: 'W' })).text.slice(-ending.length)).toBe(ending);
});

it('cuts the stories before it leaves a lesson out', async () => {
  const cause = 'It went on and on. '.repeat(20);
  const { vault } = makeVault({
    'MISTAKE_LEDGER.md': ledger(...['One', 'Two', 'Six'].map((title) => named(title, { cause }))),
  });
  const { text, omitted } = await briefFolder(vault, { workflow: '', budget: 1300 });
  expect([omitted, text.match(/Do: Mind \w+\. \| Why: .*…/g).length]).toEqual([[], 3]);
});
