import { expect, test } from 'vitest';
import { SETTINGS_FILE } from '../../host/harness.ts';
import { button } from '../lessons/form-fixtures.ts';
import { MISREAD, MISREAD_TEXT, openSources, TOKEN } from './fixtures.ts';

const files = { [MISREAD]: MISREAD_TEXT };

test('a misread file is pointed out, corrected in its preview, and then briefed', async () => {
  const app = await openSources({ files }, 'Open lessons');
  const { page, texts } = app;
  await page.getByRole('tab', { name: 'Sources 1' }).waitFor();
  await button(page, 'See how it is read').click();
  await texts('.ml-line-name').toEqual([
    'Left out: a heading over other text',
    'Lesson 1',
    "Left out: a table's header",
    'Left out: a table whose columns name no lesson',
  ]);
  expect(await page.content()).not.toContain(TOKEN);

  await page.getByLabel('Read as').selectOption({ label: 'Table rows (6 lessons)' });
  await texts('[data-kind=lesson] .ml-line-number').toEqual(['7', '8', '9', '10', '11', '12']);
  expect(app.exists(SETTINGS_FILE)).toBe(false);
  await button(page, 'Apply').click();
  await app.stored().toEqual([{ path: MISREAD, as: 'table' }]);
  await page.getByRole('tab', { name: 'Sources', exact: true }).waitFor();
  expect(await app.notices()).toEqual([`Now reading 6 lessons from ${MISREAD}.Undo`]);
  expect(app.read(MISREAD)).toBe(MISREAD_TEXT);

  await page.locator('.ml-line', { hasText: 'refunds' }).click();
  await expect.poll(app.activeNote).toEqual({ path: MISREAD, line: 9 });
  await app.runCommand('Preview agent briefing');
  await texts('.ml-snippet').toContainEqual(expect.stringContaining('Send refunds to the card'));
  expect(await page.locator('.modal').innerText()).not.toContain(TOKEN);
});

test('a file that is read correctly after all stops asking for a look', async () => {
  const steps = Array.from({ length: 16 }, (_, at) => `- Step ${at}.\n`).join('');
  const app = await openSources(
    { files: { 'LESSONS.md': `## 2026-03-01: Audit\n\n${steps}` } },
    'Open lessons',
  );
  await button(app.page, 'See how it is read').click();
  await button(app.page, 'It is read correctly').click();
  await app.stored().toEqual([{ path: 'LESSONS.md', checked: true }]);
  await app.page.getByRole('tab', { name: 'Sources', exact: true }).waitFor();
});

test('a reading is changed, and the file dismissed and restored, by keyboard alone', async () => {
  const app = await openSources({ files });
  const { page, texts } = app;
  const press = async (...keys: string[]) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  const focused = (text: string) => page.locator('button:focus', { hasText: text }).waitFor();
  const inPreview = () => page.locator('.ml-preview:focus .ml-line').first().waitFor();
  await page.locator('.ml-search input:focus').waitFor();
  await press('Tab', 'Tab', 'Tab', 'ArrowDown');
  await focused(MISREAD);
  await press('Enter');
  await inPreview();
  await press('Tab', 'Tab', 't');
  await button(page, 'Apply').waitFor();
  await press('Tab', 'Tab', 'Tab', 'Enter');
  await app.stored().toEqual([{ path: MISREAD, as: 'table' }]);
  await inPreview();
  await press('Escape');
  await focused(MISREAD);

  await press('Enter');
  await inPreview();
  await press('Tab', 'Tab', 'Tab', 'Tab', 'Tab');
  await focused('Stop reading');
  await press('Enter');
  await app.list().toEqual(['Dismissed 1']);
  await focused('Dismissed');
  await press('ArrowRight', 'ArrowDown');
  await page.locator('[type=checkbox]:focus').waitFor();
  await press('Space');
  await texts('.ml-selection span').toEqual(['1 file ticked']);
  await press('Shift+Tab', 'Shift+Tab', 'Enter');
  await app.list().toEqual(['Read 1', MISREAD]);
  await app.stored().toEqual([{ path: MISREAD, as: 'table' }]);
});

test('a guard that would stop being in force is named first, and the change can be undone', async () => {
  const path = 'Shop/MISTAKES.md';
  const text =
    '## Deploys\n\n- Never force a push.\n  - **Guard:** block command `push --force`\n\n## Prices\n\n- Round once.\n';
  const app = await openSources({ files: { [path]: text, 'Shop/Sale/Plan.md': '' } });
  const { page, texts } = app;
  const warning = '1 guard would stop being in force.';
  await app.row(path).click();
  await page.getByLabel('Section').selectOption('Prices');
  await texts('.ml-preview .ml-message').toEqual([warning]);
  await button(page, 'Reset').click();
  await page.getByLabel('Workflow').selectOption('Shop/Sale');
  await texts('.ml-preview .ml-message').toEqual(['1 guard would be in force only in Shop/Sale.']);
  await button(page, 'Reset').click();

  await button(page, 'Stop reading').click();
  await texts('.ml-question').toEqual([warning]);
  await button(page, 'Cancel').click();
  expect(app.exists(SETTINGS_FILE)).toBe(false);
  await button(page, 'Stop reading').click();
  await button(page, 'Change').click();
  await app.list().toEqual(['Dismissed 1']);
  await app.undo();
  await app.list().toEqual(['Read 1', path]);
  await app.stored().toEqual([]);
});

test('the preview of a long file draws what is in sight, and follows edits, a rename and a deletion', async () => {
  const long = Array.from({ length: 2000 }, (_, index) => `- Check step ${index} twice.\n`).join('');
  const app = await openSources({ files: { [MISREAD]: long } });
  const { page, texts } = app;
  await app.row(MISREAD).click();
  await texts('.ml-preview-summary [role=status]').toEqual(['2,000 lessons, 0 unread lines']);
  expect(await page.locator('.ml-line').count()).toBeLessThan(100);

  app.write(MISREAD, '- Count the change.\n');
  await texts('.ml-line-text').toEqual(['- Count the change.']);
  await app.renameInApp('Shop', 'Store');
  await texts('.ml-preview-head, .ml-line-text').toEqual(['Store/LESSONS.md', '- Count the change.']);
  app.remove('Store/LESSONS.md');
  await texts('.ml-preview .ml-empty-hint').toEqual([expect.stringContaining('no file Store/LESSONS.md')]);
});
