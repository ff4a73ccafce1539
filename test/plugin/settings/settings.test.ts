import { expect, test } from 'vitest';
import { SETTINGS_FILE } from '../../host/harness.ts';
import { FILES, openView } from '../lessons-view/view-fixtures.ts';

test('a change saves only that setting, keeps unknown keys and reloads the lessons', async () => {
  const { page, read, openSettings, expectTitles } = await openView({ settings: { future: 1 } });
  await openSettings();
  expect(read(SETTINGS_FILE)).toBe('{"future":1}');
  await page.getByLabel('Ignored paths').fill('News\n\nResearch\n');
  await expectTitles(['Guessed a date']);
  expect(JSON.parse(read(SETTINGS_FILE))).toEqual({ future: 1, ignoredPaths: ['News', 'Research'] });
});

test('a folder outside the vault is refused and not saved', async () => {
  const { page, read, openSettings } = await openView({ settings: {} });
  await openSettings();
  await page.getByLabel('Logs', { exact: true }).fill('../Logs');
  await page
    .getByText(/outside the vault/)
    .and(page.locator('.modal :not(:has(*))'))
    .waitFor();
  expect(read(SETTINGS_FILE)).toBe('{}');
});

test('settings changed from outside take effect', async () => {
  const { write, expectTitles } = await openView({ settings: {} });
  write(SETTINGS_FILE, JSON.stringify({ ignoredPaths: ['News'] }));
  await expectTitles(['Guessed a date', 'Cited a summary']);
});

test('damaged settings are reported and never overwritten', async () => {
  const damaged = '{"ledgerFile": ';
  const { page, read, notices, openSettings } = await openView({
    files: { ...FILES, [SETTINGS_FILE]: damaged },
  });
  expect(await notices()).toEqual([expect.stringContaining('data.json is damaged')]);
  await openSettings();
  await page.getByLabel('Ignored paths').fill('News');
  await expect.poll(notices).toHaveLength(2);
  expect(read(SETTINGS_FILE)).toBe(damaged);
});

test('a file name that another setting has is refused and not saved', async () => {
  const { page, read, openSettings } = await openView({ settings: {} });
  await openSettings();
  await page.getByLabel('Drafts', { exact: true }).fill('mistake_ledger.md');
  await page.getByText(/need different names/).waitFor();
  expect(read(SETTINGS_FILE)).toBe('{}');
});

test('a job that cannot be saved keeps its form open', async () => {
  const { page, openSettings } = await openView({ files: { ...FILES, [SETTINGS_FILE]: '{,' } });
  await openSettings();
  await page.getByText('Add a job').click();
  await page.locator('.ml-form [name="name"]').fill('backup');
  await page.keyboard.press('ControlOrMeta+Enter');
  await page.locator('.ml-form [role="alert"]', { hasText: 'is damaged' }).waitFor();
  expect(await page.locator('.ml-form [name="name"]').inputValue()).toBe('backup');
});
