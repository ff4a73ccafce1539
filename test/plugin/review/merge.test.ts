import { expect, test } from 'vitest';
import { openApp } from '../../host/harness.ts';
import { guardLines, ledger, ledgerEntry } from '../../support/lessons.ts';
import { button, field, formClosed, formError, pick, runOn, submit } from '../lessons/form-fixtures.ts';

const now = '2026-03-14T12:00:00Z';
const NEWS = 'News/MISTAKE_LEDGER.md';
const OLDER = {
  date: '2026-01-10',
  fix: 'Build the link block from the input file:\n\n```sh\nbuild links\n```',
};
const NEWER = {
  date: '2026-01-20',
  title: 'Sent with old links',
  fix: 'Always build the link block from the input file.',
  lines: ['**Seen again:** 2026-02-01: The footer too'],
};
const PAIR = { [NEWS]: ledger(OLDER, NEWER) };

const item = (page, kind) =>
  page.locator('.ml-review-item', { has: page.locator('.ml-badge', { hasText: kind }) });
const added = (page) => page.locator('.ml-diff ins').allTextContents();

async function openMerge(options = {}) {
  const app = await openApp({ now, files: PAIR, ...options });
  await app.runCommand('Open review queue');
  await app.page.locator('.ml-queue-main', { hasText: 'Duplicate' }).click();
  await button(app.page, 'Merge with newer wording').click();
  await app.page.locator('.ml-diff ins').first().waitFor();
  return app;
}

test('a merge shows its lines first, keeps "Not working", and can be undone after a new lesson', async () => {
  const app = await openMerge();
  const { page, read, write } = app;
  await app.expectAccessible();
  const shown = await added(page);
  expect(shown).toContain(`**Verified fix:** ${NEWER.fix}`);
  expect(read(NEWS)).toBe(PAIR[NEWS]);

  await submit(page);
  await formClosed(page);
  expect(read(NEWS).split('\n')).toEqual(expect.arrayContaining(shown));
  await page
    .locator('.ml-queue-main', { hasText: 'Not working' })
    .filter({ hasText: 'Sent with stale links' })
    .waitFor();

  const since = `\n${ledgerEntry({ title: 'Written since' })}`;
  write(NEWS, read(NEWS) + since);
  await button(page, 'Undo').click();
  await expect.poll(app.notices).toContain('Undone.');
  expect(read(NEWS)).toBe(PAIR[NEWS] + since);
  await item(page, 'Duplicate').waitFor();
});

test('the preview follows the chosen wording, and Cancel leaves the item in the queue', async () => {
  const { page, read } = await openMerge();
  await field(page, 'wording').selectOption('survivor');
  await expect.poll(async () => (await added(page)).join()).toMatch(/^(?!.*Earlier wording).*Merged/);
  await button(page, 'Cancel').click();
  await item(page, 'Duplicate').waitFor();
  expect(read(NEWS)).toBe(PAIR[NEWS]);
});

test('a lesson that changed behind the preview is shown again before it is merged', async () => {
  const { page, read, write } = await openMerge();
  const changed = PAIR[NEWS].replace('Always build', 'Never forget to build');
  write(NEWS, changed);
  await submit(page);
  expect(await formError(page)).toContain('since it was shown');
  expect(read(NEWS)).toBe(changed);
  await expect.poll(async () => (await added(page)).join()).toContain('Never forget');
});

test('Undo refuses to lose an edit to the merged lesson', async () => {
  const { page, read, write, notices } = await openMerge();
  await submit(page);
  await formClosed(page);
  const edited = read(NEWS).replace('Always build', 'Carefully build');
  write(NEWS, edited);
  await button(page, 'Undo').click();
  await expect.poll(async () => (await notices()).at(-1)).toContain('Nothing was undone');
  expect(read(NEWS)).toBe(edited);
});

test('a merge that would leave a workflow without the lesson leads to promotion', async () => {
  const SALES = 'Sales/MISTAKE_LEDGER.md';
  const files = { [NEWS]: ledger(OLDER), [SALES]: ledger({ ...NEWER, lines: [guardLines()] }) };
  const app = await openApp({ now, files });
  const { page, read } = app;
  await runOn(app, 'Merge lesson into another', 'old links');
  await pick(page, 'stale links');
  await page.getByText('would take the lesson away from Sales').waitFor();
  await page.keyboard.press('Enter');
  await field(page, 'rule').fill('Build links from the input.');
  await submit(page);
  await formClosed(page);
  expect(read('AGENTS.md')).toMatch(/Build links from the input\..*News.*Sales/);
  expect(read(SALES)).toContain(guardLines());
  expect(read(SALES)).not.toContain('retired');
});

test("the demo vault's rsync rule is no duplicate of the cache lesson, and cannot take its advice", async () => {
  const app = await openApp({ now, demo: true });
  const { page, read } = app;
  await app.runCommand('Open review queue');
  await page.locator('.ml-review-item').first().waitFor();
  await runOn(app, 'Merge lesson into another', 'The cache hides');
  await pick(page, 'rsync');
  await page.locator('.ml-diff ins').first().waitFor();
  expect(await field(page, 'wording').locator('option').count()).toBe(1);
  await submit(page);
  await formClosed(page);
  expect(read('04.Website/LESSONS.md')).toContain('**Use instead:** `npm run deploy`');
});

test('the queue does not offer to put the words of a pitfall under a DO NOT heading', async () => {
  const text = [
    '## DO NOT\n\n### DO NOT deploy with rsync on Friday evening\n- **Use instead:** Deploy with the npm script on Monday.\n- **First seen:** 2026-01-27\n- **Tags:** #deploy',
    '## PITFALLS\n\n### Deploy with rsync on Friday evening\n- **Fix:** Deploy with the npm script on Monday.\n',
  ].join('\n\n');
  const { page, runCommand } = await openApp({ now, files: { 'LESSONS.md': text } });
  await runCommand('Open review queue');
  await item(page, 'Duplicate').waitFor();
  expect(await page.getByRole('button', { name: /^Merge/ }).allTextContents()).toEqual([
    'Merge with newer wording2',
  ]);
});
