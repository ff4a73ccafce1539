/** The vault changes while a form is open, or while its text waits unsent. */
import { expect, test } from 'vitest';
import { ledger } from '../../support/lessons.ts';
import {
  button,
  DRAFTS,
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

declare const app;

const noteOf = (page, name) => page.locator(`[data-field="${name}"] .ml-field-head`).innerText();
const renameFolder = (page) =>
  page.evaluate(() => app.vault.rename(app.vault.getFolderByPath('Newsletter'), 'Letter'));

test('an edit that was closed does not replace newer text unseen', async () => {
  const vault = await openVault();
  const { page } = vault;
  await runOn(vault, 'Edit lesson', 'Subject line');
  await fill(page, { fix: 'Keep it under 40.' });
  await page.keyboard.press('Escape');
  const theirs = vault.read(LEDGER).replace('under 45', 'under 50');
  await page.evaluate(
    ([path, text]) => app.vault.modify(app.vault.getFileByPath(path), text),
    [LEDGER, theirs],
  );

  await runOn(vault, 'Edit lesson', 'Subject line');
  await fill(page, { task: 'Write the subject.' });
  await submit(page);
  expect([await markedFields(page), vault.read(LEDGER)]).toEqual([['fix'], theirs]);
  expect(await noteOf(page, 'fix')).toContain('The file now says: Keep the subject under 50 characters.');
  await submit(page);
  await formClosed(page);
  expect(vault.read(LEDGER)).toContain('Keep it under 40.');
});

test('a draft shows what someone else wrote in a field that was typed in', async () => {
  const vault = await openVault({ files: { [DRAFTS]: ledger({ title: 'Half known', cause: null }) } });
  const { page } = vault;
  await runOn(vault, 'Finish draft', 'Half known');
  await fill(page, { cause: 'My guess.' });
  vault.write(DRAFTS, ledger({ title: 'Half known', cause: 'Their finding.' }));
  await button(page, 'Save as draft').click();
  expect(await formError(page)).toContain('since it was shown');
  expect(await noteOf(page, 'cause')).toContain('The file now says: Their finding.');
});

test("an incident shows an agent's change to a field before that is replaced", async () => {
  const row = (fix) => `INCIDENT\nid: incident-0001\nseverity: low\nwhat: Mail went twice.\nfix: ${fix}\n`;
  const vault = await openVault({ files: { 'Fleet/incidents.md': row('Old.') } });
  const { page } = vault;
  await vault.runCommand('Open incidents');
  await button(page, 'Update').click();
  await fill(page, { fix: 'Mine.' });
  vault.write('Fleet/incidents.md', row('Theirs.'));
  await submit(page);
  expect([await markedFields(page), vault.read('Fleet/incidents.md')]).toEqual([['fix'], row('Theirs.')]);
  expect(await noteOf(page, 'fix')).toContain('The file now says: Theirs.');
  await submit(page);
  await formClosed(page);
  expect(vault.read('Fleet/incidents.md')).toBe(row('Mine.'));
});

test('an edit follows its folder through a rename', async () => {
  const vault = await openVault();
  const { page } = vault;
  await runOn(vault, 'Edit lesson', 'Subject line');
  await fill(page, { fix: 'Keep it under 40.' });
  await renameFolder(page);
  await submit(page);
  expect(await formError(page)).toContain('Letter/MISTAKE_LEDGER.md');
  await submit(page);
  await formClosed(page);
  expect(vault.read('Letter/MISTAKE_LEDGER.md')).toContain('Keep it under 40.');
});

test('a new lesson follows its folder through a rename', async () => {
  const { page, snapshot } = await openLogForm();
  await fill(page, STORY);
  await renameFolder(page);
  await expect.poll(() => field(page, 'workflow').inputValue()).toBe('Letter');
  await record(page, {});
  await formClosed(page);
  expect(snapshot()['Letter/MISTAKE_LEDGER.md']).toContain(STORY.title);
  expect(snapshot()).not.toHaveProperty([LEDGER]);
});

test('a promotion that was closed comes back with its sources', async () => {
  const vault = await openVault();
  const { page } = vault;
  await runOn(vault, 'Promote lesson', 'Subject line');
  await button(page, 'Add another lesson').click();
  await pick(page, 'Stale links');
  await fill(page, { rule: 'Check both.' });
  await page.keyboard.press('Escape');
  await runOn(vault, 'Promote lesson', 'Subject line');
  await expect.poll(() => page.getByRole('button', { name: /^Leave out/ }).count()).toBe(2);
});
