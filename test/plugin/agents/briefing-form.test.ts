import { expect, test } from 'vitest';
import { openApp } from '../../host/harness.ts';
import { field, formClosed, submit } from '../lessons/form-fixtures.ts';
import { cliFor } from './built-cli.ts';

test('the preview shows and copies what the CLI prints, with its size and what was left out', async () => {
  const app = await openApp({ demo: true, settings: { briefingBudget: 1000 } });
  const { page } = app;
  const cli = cliFor(app.root);
  const printed = (...flags: string[]) => JSON.parse(cli(['brief', '--json', ...flags]).stdout);
  const shown = () => page.locator('.ml-snippet pre').textContent();
  await page.context().grantPermissions(['clipboard-read', 'clipboard-write']);
  const before = app.snapshot();

  await app.runCommand('Preview agent briefing');
  await expect.poll(shown).toBe(printed().text);

  const task = 'Schedule the issue when the clocks change';
  const { text, included, omitted } = printed('--workflow', '02.Newsletter', '--task', task);
  expect(text).not.toBe(printed('--workflow', '02.Newsletter').text);
  await field(page, 'workflow').selectOption('02.Newsletter');
  await field(page, 'task').fill(task);
  await expect.poll(shown).toBe(text);
  expect(await page.locator('.ml-form .ml-message').innerText()).toMatch(
    new RegExp(
      `^${included.length} lessons?, ${text.length} of 1,000 characters. ${omitted.length} lessons? left out`,
    ),
  );
  await app.expectAccessible();

  await submit(page);
  await formClosed(page);
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(text);
  expect(app.snapshot()).toEqual(before);
});

test('copying uses the clipboard of the window that has the focus', async () => {
  const { page, runCommand } = await openApp({ demo: true });
  await runCommand('Preview agent briefing');
  const shown = page.locator('.ml-snippet pre');
  await expect.poll(() => shown.textContent()).toContain('# Lessons');
  const copied = await page.evaluateHandle(() => {
    const texts: string[] = [];
    const clipboard = { writeText: async (text: string) => void texts.push(text) };
    Object.assign(window, { activeWindow: { navigator: { clipboard } } });
    return texts;
  });
  const text = await shown.textContent();
  await submit(page);
  await expect.poll(() => copied.jsonValue()).toEqual([text]);
});
