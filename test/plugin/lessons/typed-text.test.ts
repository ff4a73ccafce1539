import fs from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import {
  button,
  field,
  FILES,
  fill,
  formClosed,
  LEDGER,
  markedFields,
  openLogForm,
  openVault,
  record,
  runOn,
  STORY,
  submit,
} from './form-fixtures.ts';

const hintOf = (page) => page.locator('[data-field="workflow"] .ml-field-head span').first().innerText();

describe('another format', () => {
  test.each([
    ['pitfall LESSONS.md', 'Newsletter/LESSONS.md'],
    ['do-not LESSONS.md', 'Newsletter/LESSONS.md'],
    ['hard-won MEMORY.md', 'Newsletter/MEMORY.md'],
    ['row MISTAKE_LEDGER.md', LEDGER],
  ])('%s shows and saves every field that was typed', async (format, file) => {
    const app = await openLogForm({ settings: { offerAllFormats: true } });
    const { page } = app;
    const typed = { ...STORY, date: '2026-04-02', evidence: 'A test send passed.' };
    await fill(page, typed);
    await field(page, 'format').selectOption(format);
    await page.getByLabel('Task (optional)').waitFor();
    for (const [name, text] of Object.entries(typed)) expect(await field(page, name).inputValue()).toBe(text);
    await record(page, format.startsWith('row') ? { scope: 'all', source: 'a review' } : {});
    await formClosed(page);
    for (const text of Object.values(typed)) expect(app.read(file)).toContain(text);
  });
});

describe('text left in the log form', () => {
  test('yields to the folder that was just chosen, and to today', async () => {
    const app = await openLogForm({ movableClock: true });
    const { page } = app;
    await fill(page, STORY);
    await page.keyboard.press('Escape');
    await formClosed(page);
    await page.clock.setSystemTime('2026-05-09T12:00:00Z');
    await app.openFileMenu('Research');
    await page.getByRole('menuitem', { name: 'Log a mistake' }).click();
    await record(page, {});
    await formClosed(page);
    expect(app.read('Research/MISTAKE_LEDGER.md')).toContain(`## 2026-05-09: ${STORY.title}`);
  });

  test('yields to text selected in another workflow, but only once', async () => {
    const app = await openLogForm({ files: { 'Invoices/01.instructions.md': 'Wrong currency\n' } });
    const { page } = app;
    const reopenOnSelection = async () => {
      await page.keyboard.press('Escape');
      await formClosed(page);
      await app.openNote('Invoices/01.instructions.md');
      await app.selectText('Wrong currency');
      await app.runCommand('Log a mistake');
      return field(page, 'workflow').inputValue();
    };
    await fill(page, { title: 'Left' });
    expect(await reopenOnSelection()).toBe('Invoices');
    await fill(page, { workflow: 'Research', wentWrong: 'Reworded.' });
    expect(await reopenOnSelection()).toBe('Research');
  });

  test('follows a renamed folder, and does not bring back one that has gone', async () => {
    const app = await openLogForm();
    const { page } = app;
    const reopenAfter = async (change: () => Promise<unknown>) => {
      await page.keyboard.press('Escape');
      await formClosed(page);
      await change();
      await app.openNote('Research/Reading list.md');
      await app.runCommand('Log a mistake');
      return [await field(page, 'workflow').inputValue(), await field(page, 'title').inputValue()];
    };
    await fill(page, { title: 'Left' });
    expect(await reopenAfter(() => app.renameInApp('Newsletter', 'Bulletin'))).toEqual(['Bulletin', 'Left']);
    const renameOutside = () => {
      fs.renameSync(join(app.root, 'Bulletin'), join(app.root, 'Digest'));
      return app.restart();
    };
    expect(await reopenAfter(renameOutside)).toEqual(['Research', 'Left']);
  });

  test('keeps a date that was typed, and gains the text that is now selected', async () => {
    const app = await openLogForm();
    await fill(app.page, { wentWrong: 'It was late.', date: '2026-04-02' });
    await app.page.keyboard.press('Escape');
    await formClosed(app.page);
    await app.selectText('Send it on Friday.');
    await app.runCommand('Log a mistake');
    expect(await field(app.page, 'wentWrong').inputValue()).toBe('It was late.\n\nSend it on Friday.');
    expect(await field(app.page, 'date').inputValue()).toBe('2026-04-02');
  });
});

test.each([
  ['Edit lesson', 'Subject line', 'fix'],
  ['Finish draft', 'A hunch', 'fix'],
  ['Promote lesson', 'Subject line', 'rule'],
  ['Retire lesson', 'Subject line', 'reason'],
])('Cancel in %s drops the change', async (command, lesson, name) => {
  const app = await openVault({
    files: { 'Newsletter/MISTAKE_DRAFTS.md': '## 2026-04-01: A hunch\n\n**Task:** Send.\n' },
  });
  await runOn(app, command, lesson);
  const before = await field(app.page, name).inputValue();
  await fill(app.page, { [name]: 'Abandoned.' });
  await button(app.page, 'Cancel').click();
  await formClosed(app.page);
  await runOn(app, command, lesson);
  expect(await field(app.page, name).inputValue()).toBe(before);
});

describe('the workflow field', () => {
  test('states the reach of each format in a folder named Tasks', async () => {
    const app = await openLogForm({
      settings: { offerAllFormats: true },
      files: { 'App/Tasks/Note.md': '' },
    });
    const { page } = app;
    await fill(page, { workflow: 'App/Tasks', title: 'Late' });
    await expect.poll(() => hintOf(page)).toBe('It applies to this folder and below.');
    await field(page, 'format').selectOption('pitfall LESSONS.md');
    await expect.poll(() => hintOf(page)).toBe('It will apply to App and below.');
    await fill(page, { workflow: 'Fleet', title: 'Late' });
    await field(page, 'format').selectOption('row MISTAKE_LEDGER.md');
    await expect.poll(() => hintOf(page)).toBe('It will apply to the whole vault.');
  });

  test('asks about a near miss, and takes the folder that was meant', async () => {
    const app = await openLogForm();
    const { page } = app;
    await record(page, { workflow: 'Newsleter', ...STORY });
    expect(await markedFields(page)).toEqual(['workflow']);
    await button(page, 'Use Newsletter').waitFor();
    await expect.poll(() => page.locator('.suggestion-container').count()).toBe(0);
    await app.expectAccessible();
    await app.screenshot('log-form-near-miss');
    await page.getByRole('button', { name: 'Use Newsletter' }).click();
    await submit(page);
    await formClosed(page);
    expect(app.read(LEDGER)).toContain(STORY.title);
  });

  test('makes the near folder once that is ticked', async () => {
    const app = await openLogForm();
    await fill(app.page, { workflow: 'Newsletters', title: 'Late' });
    await button(app.page, 'Save as draft').click();
    await app.page.getByLabel('Make the new folder Newsletters').check();
    await button(app.page, 'Save as draft').click();
    await formClosed(app.page);
    expect([app.read('Newsletters/MISTAKE_DRAFTS.md'), app.read(LEDGER)]).toEqual([
      expect.stringContaining('Late'),
      FILES[LEDGER],
    ]);
  });
});

test('a draft is finished in the format that it was saved with', async () => {
  const app = await openLogForm({ settings: { offerAllFormats: true } });
  const { page } = app;
  await fill(page, { title: 'send untested', task: STORY.task });
  await field(page, 'format').selectOption('do-not LESSONS.md');
  await button(page, 'Save as draft').click();
  await formClosed(page);
  await runOn(app, 'Finish draft', 'send untested');
  await record(page, { cause: STORY.cause, fix: STORY.fix });
  await formClosed(page);
  expect(app.read('Newsletter/LESSONS.md')).toContain('## DO NOT\n\n### DO NOT send untested');
  expect(app.read('Newsletter/LESSONS.md')).toContain(STORY.task);
});

test('a draft of a row shows its source, and is finished with it', async () => {
  const app = await openLogForm({ settings: { offerAllFormats: true } });
  const { page } = app;
  await field(page, 'format').selectOption('row MISTAKE_LEDGER.md');
  await fill(page, { fix: 'Test first', cause: STORY.cause, applies: STORY.applies, source: 'run-1' });
  await button(page, 'Save as draft').click();
  await formClosed(page);
  await runOn(app, 'Finish draft', 'The preview field');
  expect(await field(page, 'source').inputValue()).toBe('run-1');
  await record(page, { scope: 'all' });
  await formClosed(page);
  expect(app.read(LEDGER).match(/source.*/gi)).toEqual(['source: run-1']);
});
