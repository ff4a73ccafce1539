import { expect, test } from 'vitest';
import { loadCatalog } from '../../../src/core/lessons/catalog/catalog.ts';
import { SETTINGS_FILE } from '../../host/harness.ts';
import { makeVault } from '../../support/vault.ts';
import { button, FILES, LEDGER, openVault, pick, field } from '../lessons/form-fixtures.ts';

const LINKS =
  '[[Newsletter/MISTAKE_LEDGER#2026-03-14 Stale links went out|One]] [two](../Newsletter/MISTAKE_LEDGER.md)\r\n';
const has = (app, path) => path in app.snapshot();

async function idsOf(files, settings = {}) {
  return (await loadCatalog(makeVault(files, { settings }).vault)).lessons.map(({ id }) => id);
}

async function expectLessonIsRead(app) {
  await app.runCommand('Edit lesson');
  await pick(app.page, 'Stale links');
  expect(await field(app.page, 'fix').inputValue()).toContain('link block');
  await app.page.keyboard.press('Escape');
}

test('a new ledger name hides nothing, and renaming keeps ids and links', async () => {
  const app = await openVault({ files: { 'Research/Links.md': LINKS } });
  const { page } = app;
  await app.openSettings();
  await page.getByLabel('Ledger', { exact: true }).fill('Oops.md');
  await page.getByText('Rename the existing files').waitFor();
  await page.keyboard.press('Escape');
  await expectLessonIsRead(app);

  await app.openSettings();
  await page.getByText('Rename the existing files').click();
  await button(page, 'Rename').click();
  await expect.poll(app.notices).toContain('Renamed 1 file.');
  await page.getByText('Rename the existing files').waitFor({ state: 'hidden' });
  expect(has(app, LEDGER)).toBe(false);
  expect(app.read('Research/Links.md')).toBe(LINKS.replaceAll('MISTAKE_LEDGER', 'Oops'));
  expect(await idsOf(app.snapshot(), { ledgerFile: 'Oops.md' })).toEqual(await idsOf(FILES));
});

test('a second change, made by hand, hides nothing and offers to rename', async () => {
  const files = { [LEDGER]: '', 'Work/Oops.md': FILES[LEDGER] };
  const app = await openVault({ files, settings: { ledgerFile: 'Oops.md' } });
  await expect.poll(() => has(app, '.mistake-ledger/names.json')).toBe(true);
  app.write(SETTINGS_FILE, '{"ledgerFile": "Slips.md"}');
  await expect.poll(app.notices).toEqual([expect.stringContaining('still reads 2 files')]);
  await app.restart();
  await expectLessonIsRead(app);

  await app.openSettings();
  await app.page.getByText('Forget the former names').click();
  await button(app.page, 'Forget').click();
  await app.page.getByText('Forget the former names', { exact: true }).waitFor({ state: 'hidden' });
  expect(JSON.parse(app.read('.mistake-ledger/names.json'))).toEqual({});
});

test('a file whose new name is taken is left as it is', async () => {
  const files = {
    'Newsletter/Oops.md': '# Mistake Ledger\n',
    'Work/MISTAKE_LEDGER.md': '# Mistake Ledger\n',
  };
  const app = await openVault({ files, settings: { ledgerFile: 'Oops.md' } });
  await app.openSettings();
  await app.page.getByText('Rename the existing files').click();
  await button(app.page, 'Rename').click();
  await expect.poll(() => has(app, 'Work/Oops.md')).toBe(true);
  expect(app.read(LEDGER)).toBe(FILES[LEDGER]);
});

test.each(['agents.md', 'lessons learned.md'])('%s is refused as the name for drafts', async (name) => {
  const { page, read, openSettings } = await openVault({ settings: {} });
  await openSettings();
  await page.getByLabel('Drafts', { exact: true }).fill(name);
  await page.getByText(/need different names/).waitFor();
  expect(read(SETTINGS_FILE)).toBe('{}');
});

test('a new fleet folder offers to move our files, and leaves the others', async () => {
  const app = await openVault({
    files: { 'Fleet/inbox.md': 'INBOX 2026-03-14\n', 'Fleet/Trucks.md': 'Two.' },
  });
  await app.openSettings();
  await app.page.getByLabel('Fleet', { exact: true }).fill('Crew');
  await app.page.getByText('Move the existing files').click();
  await button(app.page, 'Move').click();
  await expect.poll(app.notices).toContain('Moved 1 file.');
  expect(['Crew/inbox.md', 'Fleet/Trucks.md'].map((path) => has(app, path))).toEqual([true, true]);
});

test('an ignored folder stays ignored, and the logs are found, when their folders are renamed', async () => {
  const app = await openVault({
    files: { 'Logs/heartbeat.md': '' },
    settings: { ignoredPaths: ['research/', '**/old'], logsFolder: 'logs' },
  });
  await app.renameInApp('Research', 'Private');
  await app.renameInApp('Logs', 'Journal');
  await expect
    .poll(() => JSON.parse(app.read(SETTINGS_FILE)))
    .toEqual({ ignoredPaths: ['Private', '**/old'], logsFolder: 'Journal' });
});

test('a source follows its file, its folder and its workflow, unless the sources are not valid', async () => {
  const sources = [{ path: 'Notes/Deploys.md', workflow: 'Research' }];
  const app = await openVault({ files: { 'Notes/Deploys.md': '- Pin the image.\n' }, settings: { sources } });
  await app.renameInApp('Notes/Deploys.md', 'Notes/Ops.md');
  await app.renameInApp('Notes', 'Log');
  await app.renameInApp('Research', 'Study');
  await expect
    .poll(() => JSON.parse(app.read(SETTINGS_FILE)))
    .toEqual({ sources: [{ path: 'Log/Ops.md', workflow: 'Study' }] });

  const invalid = JSON.stringify({ sources: [{ path: 'Log/Ops.md', dismiss: true }] });
  app.write(SETTINGS_FILE, invalid);
  await app.renameInApp('Log', 'Notes');
  await app.page.getByText('No source can be changed').waitFor();
  expect(app.read(SETTINGS_FILE)).toBe(invalid);
});
