import { expect, test } from 'vitest';
import { SETTINGS_FILE } from '../../host/harness.ts';
import {
  field,
  FILES,
  formClosed,
  formError,
  LEDGER,
  openLogForm,
  openVault,
  record,
  STORY,
  submit,
} from '../lessons/form-fixtures.ts';

test.each(['{"addAsDraft": true,}', '{"ignoredPaths": "Private"}'])(
  'with %s nothing is recorded until the file is repaired, and the form keeps its text',
  async (text) => {
    const app = await openLogForm({ files: { [SETTINGS_FILE]: text } });
    const { page } = app;
    await app.hideNotices();
    await record(page, STORY);
    expect(await formError(page)).toContain(SETTINGS_FILE);
    expect([app.read(LEDGER), app.read(SETTINGS_FILE)]).toEqual([FILES[LEDGER], text]);

    app.write(SETTINGS_FILE, '\ufeff{}');
    await expect.poll(() => submit(page).then(() => app.read(LEDGER))).toContain(STORY.title);
    await formClosed(page);
  },
);

test('settings that are damaged while the app runs stop the briefing', async () => {
  const app = await openVault({ settings: {} });
  app.write(SETTINGS_FILE, '{,');
  await expect.poll(app.notices).toEqual([expect.stringContaining('nothing is briefed')]);
  await app.openNote(LEDGER);
  await app.runCommand('Preview agent briefing');
  await field(app.page, 'task').waitFor();
  await app.page.locator('.ml-form [role="alert"]', { hasText: 'is damaged' }).waitFor();
  expect(await app.page.locator('.ml-form').innerText()).not.toContain('45 characters');
});
