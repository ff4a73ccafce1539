import { expect, test } from 'vitest';
import { entry, FILES, NEWS, openView } from './view-fixtures.ts';

const now = '2026-04-20T12:00:00Z';
const again = (...days) => days.map((day) => `- **Seen again:** ${day}\n`).join('');

test('outcomes count what is recorded, for the vault or one workflow, and follow the files', async () => {
  const news = entry('Stale links', { date: '2026-02-14', more: again('2026-03-01', '2026-04-10') });
  const app = await openView({ now, files: { ...FILES, [NEWS]: news } }, 'Open outcomes');
  const { page } = app;
  const totals = () => page.locator('.ml-outcomes > dl dd').allTextContents();
  const rows = await page.locator('.ml-chart tr').all();
  expect(await Promise.all(rows.map((row) => row.locator('th, td').allTextContents()))).toEqual([
    ['Month', 'Recorded', 'Repeated'],
    ['Feb 2026', '2', '0'],
    ['Mar 2026', '1', '1'],
    ['Apr 2026', '0', '1'],
  ]);
  expect(await totals()).toEqual(['3', '2', '10 days ago']);
  await page.getByText('Only recorded facts are counted').waitFor();

  await page.getByRole('combobox', { name: 'Workflow' }).selectOption('Research');
  await expect.poll(totals).toEqual(['1', '0', 'None']);
  app.write('Research/MISTAKE_LEDGER.md', entry('Cited a summary', { more: again('2026-04-20') }));
  await expect.poll(totals, { timeout: 10_000 }).toEqual(['1', '1', 'Today']);
  await page.getByRole('button', { name: 'Cited a summary' }).click();
  await expect.poll(app.activeNote).toEqual({ path: 'Research/MISTAKE_LEDGER.md', line: 1 });
});

test('with nothing to count, the tab offers to log a mistake', async () => {
  const { page } = await openView({ files: {} }, 'Open outcomes');
  await page.locator('.ml-outcomes').getByRole('button', { name: 'Log a mistake' }).click();
  expect(await page.locator('.ml-form').count()).toBe(1);
});

test.each([
  ['light', {}],
  ['dark', { theme: 'dark' }],
  ['phone', { mobile: true }],
  ['narrow', { mobile: true, width: 280 }],
])("the demo's outcomes are accessible and fit: %s", async (name, look) => {
  const app = await openView({ now, demo: true, files: {}, ...look }, 'Open outcomes');
  const tab = app.page.locator('.ml-outcomes');
  expect(await tab.getByRole('listitem').first().innerText()).toMatch(/Subject line[^]*3 repeats/);
  expect(await tab.evaluate((el) => el.scrollWidth - el.clientWidth)).toBe(0);
  await app.expectAccessible();
  await app.hideNotices();
  await app.screenshot(`outcomes-${name}`);
});
