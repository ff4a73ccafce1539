import type { Page } from 'playwright-core';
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

  const { text, included, omitted } = printed('--workflow', '02.Newsletter');
  await field(page, 'workflow').selectOption('02.Newsletter');
  await expect.poll(shown).toBe(text);
  expect(await page.locator('.ml-form .ml-message').innerText()).toMatch(
    new RegExp(
      `^${included.length} lessons?, ${text.length} of 1,000 characters. ${omitted.length} lessons? left out`,
    ),
  );

  await submit(page);
  await formClosed(page);
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(text);
  expect(app.snapshot()).toEqual(before);
});

const promptPart = (page: Page) => page.locator('.ml-briefing-part', { hasText: 'With this prompt' });
const TAX = 'Add tax to the total, using the rates';

test('a task shows what the hook would send with that prompt, and why', async () => {
  const app = await openApp({ demo: true });
  const { page, root } = app;
  const part = promptPart(page);
  const hook = (event: object) => {
    const input = JSON.stringify({ session_id: root, cwd: root, ...event });
    return JSON.parse(cliFor(root)(['hook', 'claude-code'], { input }).stdout).hookSpecificOutput
      .additionalContext;
  };
  await page.context().grantPermissions(['clipboard-read', 'clipboard-write']);
  await app.runCommand('Preview agent briefing');

  await field(page, 'task').fill('What is the capital of Peru?');
  await part.getByText('It brings nothing: it names no workflow').waitFor();
  await field(page, 'task').fill('Start on the newsletter');
  await part.getByText('It names 02.Newsletter. It brings the lessons below.').waitFor();
  await field(page, 'workflow').selectOption('03.Invoices');
  await field(page, 'task').fill(TAX);
  await part.getByText('the start has brought what it matches').waitFor();
  expect(await part.locator('pre').count()).toBe(0);

  await field(page, 'workflow').selectOption('');
  const start = hook({ hook_event_name: 'SessionStart', source: 'startup' });
  const sent = hook({ hook_event_name: 'UserPromptSubmit', prompt: TAX });
  await expect.poll(() => part.locator('pre').textContent()).toBe(sent);
  expect(await part.locator('li').first().innerText()).toMatch(
    /^Tax was added.*\s03\.Invoices · matches .*“tax”/,
  );
  await app.expectAccessible();
  await submit(page);
  await formClosed(page);
  // A hook spells the command as it can be run on its machine.
  const plainStart = start.replace(/node "[^"]+"/, 'mistake-ledger');
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(`${plainStart}\n\n${sent}`);
});

test('typing goes on while an answer is slow, and that answer does not replace a newer one', async () => {
  const app = await openApp({ demo: true });
  const { page } = app;
  await app.runCommand('Preview agent briefing');
  await page.locator('.ml-snippet').waitFor();
  let [reached, release] = [() => {}, () => {}];
  const [waiting, released] = [
    new Promise<void>((resolve) => (reached = resolve)),
    new Promise<void>((resolve) => (release = resolve)),
  ];
  app.beforeDiskCall(() => (reached(), released));
  await field(page, 'task').fill(TAX);
  await waiting;
  await field(page, 'task').fill('');
  await page.keyboard.type('Capital of Peru');
  expect(await field(page, 'task').inputValue()).toBe('Capital of Peru');
  release();
  await promptPart(page).getByText('It brings nothing').waitFor();
  expect(await promptPart(page).locator('li, pre').count()).toBe(0);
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
