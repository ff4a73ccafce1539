import { expect, test } from 'vitest';
import { openApp } from '../../host/harness.ts';
import { ledger } from '../../support/lessons.ts';
import { records, run } from '../../support/usage.ts';
import { field, formClosed, markedFields, runOn, submit } from './form-fixtures.ts';

const [TODAY, ID, RULE] = ['2026-03-14', 'k3v7q2m5xa', 'p4d6w2n7cd'];
const LEDGER = 'News/MISTAKE_LEDGER.md';
const lesson = (...lines) =>
  ledger({ title: 'Stale links', date: '2026-01-05', lines: [...lines, `**Id:** ${ID}`] });
const BLOCKS = [
  { event: 'blocked', ids: [ID] },
  { event: 'blocked', ids: [ID] },
];
const open = (files, more = {}) =>
  openApp({
    now: `${TODAY}T12:00:00Z`,
    files: { [LEDGER]: lesson(), 'Sales/note.md': '', ...files },
    ...more,
  });
const write = (app, files) => Object.entries(files).forEach(([path, text]) => app.write(path, text));

test('a card says what the hooks did, and follows them', async () => {
  const app = await open(records(TODAY, run([ID])));
  await app.runCommand('Open lessons');
  const usage = () => app.page.locator('.ml-card-usage').innerText();
  await expect.poll(usage).toBe('Delivered 1 time, named 0');
  write(app, records(TODAY, [...run([ID]), ...run([ID], { named: [ID] }), ...BLOCKS]));
  await expect.poll(usage, { timeout: 15_000 }).toBe('Delivered 2 times, named 1, blocked 2');
});

test('a phone shows the summary that a nightly run wrote elsewhere', async () => {
  const desktop = await open(records(TODAY, [...run([ID], { named: [ID] }), ...BLOCKS]));
  await desktop.runCommand('Run the nightly run now');
  await desktop.page.getByText('The nightly run is done').waitFor();
  const summary = 'Logs/usage/device-aaaaaaaaaa.md';
  const phone = await open({ [summary]: desktop.read(summary) }, { mobile: true });
  await phone.runCommand('Open lessons');
  await phone.page.getByText('Delivered 1 time, named 1, blocked 2').waitFor();
});

test.each([
  ['named it', run([ID], { named: [ID] }), 'passed: read the ledger: yes, named the lesson: yes'],
  ['did not name it', run([ID]), 'failed: read the ledger: yes, named the lesson: no'],
  ['never got it', run([RULE]), 'failed: read the ledger: no, named the lesson: no'],
])('the next-run test fills in its first two answers when the run %s', async (_, events, line) => {
  const app = await open(records(TODAY, events));
  await runOn(app, 'Test the next run', 'Stale');
  await app.page.getByText('Filled in from what the hooks saw').waitFor();
  await submit(app.page);
  expect(new Set(await markedFields(app.page))).toEqual(new Set(['changed']));
  await field(app.page, 'changed').first().check();
  await submit(app.page);
  await formClosed(app.page);
  expect(app.read(LEDGER)).toContain(`**Next run:** ${TODAY} ${line}, behaved differently: yes`);
});

test('the next-run test fills in nothing from an old run', async () => {
  const app = await open(records('2026-03-10', run([ID], { named: [ID] })));
  await app.runCommand('Open lessons');
  await app.page.locator('.ml-card-usage').waitFor();
  await runOn(app, 'Test the next run', 'Stale');
  await field(app.page, 'note').waitFor();
  expect(await app.page.locator('.ml-answers :checked').count()).toBe(0);
});

test('"It happened again" takes where and when, and says why', async () => {
  const app = await open(records('2026-02-20', run([ID])));
  const { page } = app;
  await runOn(app, 'It happened again', 'Stale');
  await field(page, 'date').fill('2026-04-01');
  await submit(page);
  expect(await markedFields(page)).toEqual(['date']);
  await field(page, 'date').fill('2026-02-20');
  await submit(page);
  await page.getByText('It arrived and was not named').waitFor();

  await runOn(app, 'It happened again', 'Stale');
  await field(page, 'workflow').fill('Sales');
  await submit(page);
  await page.getByText('It does not reach Sales').waitFor();
  expect(app.read(LEDGER).match(/Seen again.*/g)).toEqual([
    'Seen again:** 2026-02-20 (not named)',
    `Seen again:** ${TODAY} (in \`Sales\`, out of reach)`,
  ]);
});

test("outcomes and a rule's history show tests, blocks and cost", async () => {
  const app = await open({
    [LEDGER]: lesson('**Next run:** 2026-02-01 passed', '**Promoted:** 2026-02-02 to [[AGENTS]]'),
    'AGENTS.md':
      '## Rules from lessons\n\n- Open every link. (From [[News/MISTAKE_LEDGER#2026-01-05 Stale links|News]])\n',
    'Logs/usage/device-bbbbbbbbbb.md': '# Lesson usage',
    ...records(TODAY, [...run([ID]), ...BLOCKS]),
  });
  const { page } = app;
  await app.runCommand('Open outcomes');
  const section = page.locator('.ml-at-work');
  await expect.poll(() => section.locator('dd').allInnerTexts()).toEqual(['1', '0', '2']);
  await section
    .getByText(/1 passed, 0 failed\. The active lessons take \d+ characters in full.*given 100 on/)
    .waitFor();
  await section.getByText('bbbbbbbbbb.md is cut short').waitFor();
  expect(await section.getByRole('listitem').innerText()).toMatch(/Stale links[^]*\d+ characters/);

  await runOn(app, 'Why does this rule exist?', 'Open every');
  const source = page.locator('.ml-history-source');
  await source.getByText('It passed a next-run test').waitFor();
  await source
    .getByText(/^Delivered 1 time, named 0, blocked 2 · Takes \d+ characters in a briefing$/)
    .waitFor();
});
