import { chmodSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { withoutIds } from '../../support/lessons.ts';
import {
  button,
  field,
  fill,
  formClosed,
  formError,
  LEDGER,
  markedFields,
  openLogForm,
  openVault,
  pick,
  record,
  runOn,
  STORY,
  submit,
} from './form-fixtures.ts';

const TOKEN = ['ghp', 'aB3dE5fG7hJ9kL1mN2pQ4rS6tU8vW0xY1zC3'].join('_');

test.each([
  ['an empty field', { cause: '  ' }, 'cause', 'Fill this in'],
  ['an impossible date', { date: '2026-02-31' }, 'date', '2026-02-31'],
  ['a path outside the vault', { workflow: '../elsewhere' }, 'workflow', 'outside the vault'],
])('%s is marked, explained and changes nothing', async (_what, bad, name, message) => {
  const app = await openLogForm();
  const { page } = app;
  const before = app.snapshot();
  await record(page, { ...bad, ...STORY, ...bad });
  expect(await markedFields(page)).toEqual([name]);
  expect(await page.locator(`[data-field="${name}"]`).innerText()).toContain(message);
  expect(await field(page, 'fix').inputValue()).toBe(STORY.fix);
  expect(app.snapshot()).toEqual(before);
});

test('a read-only file is named, and the same form saves once it can be written', async () => {
  const app = await openLogForm();
  const before = app.snapshot();
  chmodSync(join(app.root, LEDGER), 0o444);
  await record(app.page, STORY);
  expect(await formError(app.page)).toMatch(/MISTAKE_LEDGER\.md.*read-only/);
  expect(app.snapshot()).toEqual(before);
  chmodSync(join(app.root, LEDGER), 0o644);
  await submit(app.page);
  await formClosed(app.page);
  expect(app.read(LEDGER)).toContain(STORY.title);
});

test('a credential is neither saved, drafted nor kept, and can be redacted', async () => {
  const app = await openLogForm();
  const { page } = app;
  const before = app.snapshot();
  await record(page, { ...STORY, cause: `The log printed ${TOKEN} in full.` });
  expect(await markedFields(page)).toEqual(['cause']);
  await page.getByText('“Confirmed cause” holds what looks like').waitFor();
  await button(page, 'Save as draft').click();
  expect(await markedFields(page)).toEqual(['cause']);
  expect(app.snapshot()).toEqual(before);
  const stored = await page.evaluate(() => JSON.stringify({ ...localStorage }));
  expect(stored).toContain('The log printed');
  expect(stored).not.toContain(TOKEN);

  await button(page, 'Redact').click();
  await submit(page);
  await formClosed(page);
  expect(app.read(LEDGER)).toContain('The log printed');
  expect(app.read(LEDGER)).not.toContain(TOKEN);
});

test('an email address only warns', async () => {
  const app = await openLogForm();
  await fill(app.page, { ...STORY, task: 'Reply to desk@newsroom.org.' });
  await app.page.getByText('You can save it').waitFor();
  await record(app.page, {});
  await formClosed(app.page);
  expect(app.read(LEDGER)).toContain('desk@newsroom.org');
});

test('text that looks like structure forges nothing and reads back as typed', async () => {
  const typed = {
    ...STORY,
    task: 'One\n## 2026-01-01: Forged\n**Status:** retired',
    wentWrong: 'Two\n```js\nnever closed',
    cause: '<!-- never closed',
    fix: '<script>throw new Error("ran")</script>',
  };
  const app = await openLogForm();
  const { page } = app;
  await record(page, typed);
  await formClosed(page);
  await app.runCommand('Edit lesson');
  await expect.poll(() => page.locator('.suggestion-item').count()).toBe(3);
  await pick(page, 'Preview text');
  for (const [name, text] of Object.entries(typed)) expect(await field(page, name).inputValue()).toBe(text);
});

test('a lesson that changed since it was shown is not overwritten, and the edit can go on', async () => {
  const app = await openVault();
  const { page } = app;
  await runOn(app, 'Edit lesson', 'Subject line');
  await fill(page, { fix: 'Keep it under 40.' });
  const theirs = app
    .read(LEDGER)
    .replace('Assemble the issue.', 'Write the subject.')
    .replace('under 45', 'under 50');
  await app.write(LEDGER, theirs);
  await submit(page);
  expect(await formError(page)).toContain('since it was shown');
  expect(app.read(LEDGER)).toBe(theirs);
  expect(await field(page, 'task').inputValue()).toBe('Write the subject.');
  await page.getByText('The file now says: Keep the subject under 50').waitFor();

  await submit(page);
  await formClosed(page);
  expect(withoutIds(app.read(LEDGER))).toBe(
    theirs.replace('Keep the subject under 50 characters.', 'Keep it under 40.'),
  );
});

test('retiring without a reason changes nothing', async () => {
  const app = await openVault();
  const before = app.snapshot();
  await runOn(app, 'Retire lesson', 'Stale links');
  await field(app.page, 'reason').press('Enter');
  expect(await markedFields(app.page)).toEqual(['reason']);
  expect(app.snapshot()).toEqual(before);
});
