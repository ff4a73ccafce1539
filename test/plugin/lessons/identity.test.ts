import { expect, test } from 'vitest';
import {
  button,
  field,
  fill,
  formClosed,
  formError,
  LEDGER,
  openVault,
  record,
  runOn,
  STORY,
  submit,
} from './form-fixtures.ts';

test('two drafts with one title on one day are finished into two lessons', async () => {
  const app = await openVault({ files: { 'Inbox/01.instructions.md': '# Inbox\n' } });
  const { page } = app;
  await app.openNote('Inbox/01.instructions.md');
  const lessons = [
    { title: 'Preview text was a placeholder', fix: 'Fill the preview field.' },
    { title: 'Footer had an old address', fix: 'Take the address from the template.' },
  ];
  for (const lesson of lessons) {
    await app.runCommand('Log a mistake');
    await fill(page, { title: 'todo' });
    await button(page, 'Save as draft').click();
    await formClosed(page);
    await runOn(app, 'Finish draft', 'todo');
    await record(page, { workflow: 'Newsletter', ...STORY, ...lesson });
    await formClosed(page);
    expect(await page.locator('.notice').last().innerText()).toContain(`Recorded in ${LEDGER}`);
  }
  for (const { title, fix } of lessons) expect(app.read(LEDGER)).toMatch(new RegExp(`${title}[^#]*${fix}`));
  expect(app.read('Inbox/MISTAKE_DRAFTS.md')).not.toContain('todo');
});

test('a new title reaches the links in other notes', async () => {
  const link = (title) => `See [[MISTAKE_LEDGER#2026-03-14 ${title}|why]].\n`;
  const app = await openVault({ files: { 'Research/Note.md': link('Stale links went out') } });
  await runOn(app, 'Edit lesson', 'Stale links');
  await fill(app.page, { title: 'Old links went out' });
  await submit(app.page);
  await formClosed(app.page);
  expect(app.read('Research/Note.md')).toBe(link('Old links went out'));
});

test('a rule that would make a connected Hermes ignore AGENTS.md is refused, and the form keeps it', async () => {
  const app = await openVault({ files: { '.mistake-ledger/connected/hermes.json': '{}\n' } });
  const before = app.read('AGENTS.md');
  await runOn(app, 'Promote lesson', 'Stale links');
  await fill(app.page, { rule: 'Check in with the editor first.' });
  await field(app.page, 'target').selectOption('AGENTS.md');
  await submit(app.page);
  expect(await formError(app.page)).toContain('Hermes would ignore all of AGENTS.md');
  expect(await field(app.page, 'rule').inputValue()).toBe('Check in with the editor first.');
  expect(app.read('AGENTS.md')).toBe(before);
});
