import type { Page } from 'playwright-core';
import { expect, test } from 'vitest';
import { withoutIds } from '../../support/lessons.ts';
import {
  button,
  field,
  FILES,
  fill,
  formClosed,
  formError,
  LEDGER,
  markedFields,
  openVault,
  runOn,
  submit,
} from '../lessons/form-fixtures.ts';
import { cliFor } from './built-cli.ts';

declare const app;

const verdict = (page: Page, text: string) =>
  page.locator('.ml-form-footer .ml-message', { hasText: text }).waitFor();
const results = (page: Page) => page.locator('.ml-guard-result .ml-badge').allInnerTexts();
const withRecord = (record: string) => ({ files: { [LEDGER]: `${FILES[LEDGER]}\n${record}\n` } });
const CONNECTED = { '.mistake-ledger/connected/codex.json': '{}' };
const guardOn = (word: string, allows = 'ls') =>
  `**Guard:** block command \`${word}\`\n- stops: \`${word} a b\`\n- allows: \`${allows}\``;
const withGuards = (...guards: string[]) => withRecord(guards.join('\n\n'));
const chooser = (page: Page) => page.getByLabel('Guard', { exact: true });

test('a guard is tested as it is typed, saved only when it passes, edited as typed, and removed', async () => {
  const app = await openVault({ files: CONNECTED });
  const { page } = app;
  await app.runCommand('Open lessons');
  await runOn(app, 'Add guard', 'Stale links');

  await fill(page, {
    pattern: 'cp old.md',
    stops: 'cp  old.md new.md\nmv old.md new.md',
    allows: 'cp oldxmd .',
  });
  await expect.poll(() => results(page)).toEqual(['Stopped', 'Not stopped', 'Allowed']);
  await verdict(page, 'It does not stop "mv old.md new.md".');
  await app.expectAccessible();
  await submit(page);
  expect(await formError(page)).toContain('Nothing was saved');
  expect(withoutIds(app.read(LEDGER))).toBe(FILES[LEDGER]);

  await fill(page, { stops: 'cp  old.md new.md' });
  await verdict(page, 'Every example passes.');
  await submit(page);
  await formClosed(page);
  const examples = '- stops: `cp  old.md new.md`\n- allows: `cp oldxmd .`\n';
  expect(withoutIds(app.read(LEDGER))).toBe(
    `${FILES[LEDGER]}\n**Guard:** block command \`cp\\s+old\\.md\`\n${examples}`,
  );
  await page.locator('.ml-card', { hasText: 'Stale links' }).getByText('Guard live').waitFor();

  await runOn(app, 'Add guard', 'Stale links');
  expect(await field(page, 'pattern').inputValue()).toBe('cp old.md');
  await field(page, 'syntax').selectOption('Regular expression');
  await expect.poll(() => results(page)).toEqual(['Stopped', 'Not allowed']);
  await field(page, 'action').selectOption('warn');
  await field(page, 'on').selectOption('content');
  await fill(page, { pattern: 'old[.]md' });
  await submit(page);
  await formClosed(page);
  expect(withoutIds(app.read(LEDGER))).toBe(
    `${FILES[LEDGER]}\n**Guard:** warn content \`old[.]md\`\n${examples}`,
  );

  await runOn(app, 'Add guard', 'Stale links');
  await button(page, 'Remove guard').click();
  await submit(page);
  await formClosed(page);
  expect(withoutIds(app.read(LEDGER))).toBe(FILES[LEDGER]);
  await page.getByText('Guard live').waitFor({ state: 'detached' });
});

test('a pattern that is invalid or would backtrack for ever is named, and the form goes on working', async () => {
  const app = await openVault();
  const { page } = app;
  await runOn(app, 'Add guard', 'Stale links');
  await field(page, 'syntax').selectOption('regex');
  await fill(page, { stops: 'aa', allows: `${'a'.repeat(200)}!`, pattern: '^(a|aa' });
  await verdict(page, 'Invalid regular expression');

  await page.keyboard.type(')+$');
  await verdict(page, 'takes too long');
  await submit(page);
  await formError(page);
  expect(await page.locator('[data-field="pattern"]').innerText()).toContain('takes too long');
  expect(withoutIds(app.read(LEDGER))).toBe(FILES[LEDGER]);

  await fill(page, { pattern: '^a+$' });
  await verdict(page, 'Every example passes.');
});

test('a guard broken by hand says why on its card, and is mended from the review queue', async () => {
  const guard = (pattern: string) =>
    `**Guard:** block command \`${pattern}\`\n- stops: \`cp a b\`\n- allows: \`ls\``;
  const app = await openVault(withRecord(`${guard('cp')}\n\n${guard('mv')}`));
  const { page } = app;
  await app.runCommand('Open lessons');
  await page.getByText('Guard broken').click();
  await page.getByText('Guard 2 of 2 is off. It does not stop "cp a b".').waitFor();

  await app.runCommand('Open review queue');
  await page.getByRole('button', { name: 'Fix guard', exact: true }).click();
  expect(await field(page, 'pattern').inputValue()).toBe('mv');
  await fill(page, { pattern: 'cp a' });
  await submit(page);
  await formClosed(page);
  expect(withoutIds(app.read(LEDGER))).toBe(
    withRecord(`${guard('cp')}\n\n${guard('cp\\s+a')}`).files[LEDGER],
  );
  await page.getByRole('button', { name: 'Fix guard', exact: true }).waitFor({ state: 'detached' });
});

test('a lesson that came back is answered by guarding it from the review queue', async () => {
  const app = await openVault(withRecord('**Seen again:** 2026-04-20: The links were old again.'));
  const { page } = app;
  await app.runCommand('Open review queue');
  const offer = page.getByRole('button', { name: 'Add guard', exact: true });
  await offer.click();
  await fill(page, { pattern: 'cp', stops: 'cp a b', allows: 'ls' });
  await submit(page);
  await offer.waitFor({ state: 'detached' });
  expect(app.read(LEDGER)).toContain('**Guard:** block command `cp`');
});

test('several guards are edited, removed and added in one save, and switching loses nothing', async () => {
  const { files } = withGuards(guardOn('cp'), guardOn('mv'), guardOn('ln'));
  const app = await openVault({ files });
  const { page } = app;
  await runOn(app, 'Add guard', 'Stale links');
  await fill(page, { allows: 'pwd' });
  await chooser(page).selectOption({ index: 1 });
  await button(page, 'Remove guard').click();
  await button(page, 'Add another').click();
  await page.keyboard.type('rm');
  await fill(page, { stops: 'rmdir', allows: 'rm a b' });
  await chooser(page).selectOption({ index: 0 });
  expect(await field(page, 'allows').inputValue()).toBe('pwd');
  expect(await chooser(page).locator('option').allInnerTexts()).toEqual([
    '1. Edited: Block “cp”',
    '2. To remove: Block “mv”',
    '3. Block “ln”',
    '4. New: Block “rm”',
  ]);
  await app.expectAccessible();

  await submit(page);
  expect(await markedFields(page)).toEqual(['pattern']);
  expect(await field(page, 'pattern').inputValue()).toBe('rm');
  expect(app.read(LEDGER)).toBe(files[LEDGER]);

  await fill(page, { stops: 'rm a b', allows: 'ls' });
  await page.keyboard.press('Escape');
  await runOn(app, 'Add guard', 'Stale links');
  await page.getByText('This is what you typed earlier').waitFor();
  await submit(page);
  await formClosed(page);
  expect(withoutIds(app.read(LEDGER))).toBe(
    withGuards(guardOn('cp', 'pwd'), guardOn('ln'), guardOn('rm')).files[LEDGER],
  );
});

test('what was typed over a guard never replaces another that has taken its place', async () => {
  const app = await openVault(withGuards(guardOn('cp'), guardOn('mv')));
  const { page } = app;
  await runOn(app, 'Add guard', 'Stale links');
  await fill(page, { allows: 'pwd' });
  app.write(LEDGER, withGuards(guardOn('mv')).files[LEDGER]);
  await submit(page);
  expect(await formError(page)).toContain('nothing was saved');
  await page.getByText('has been changed or removed in the file').waitFor();
  await submit(page);
  await formClosed(page);
  expect(withoutIds(app.read(LEDGER))).toBe(withGuards(guardOn('mv'), guardOn('cp', 'pwd')).files[LEDGER]);
});

test('a guard that 0.1.0 left unsent is restored', async () => {
  const opened = await openVault(withGuards(guardOn('cp')));
  const { page } = opened;
  const { id } = JSON.parse(cliFor(opened.root)(['list', '--json']).stdout).find(({ title }) =>
    /^Stale/.test(title),
  );
  await page.evaluate(
    (id) =>
      app.saveLocalStorage(`mistake-ledger:unsent:guard:${id}:0`, { allows: 'pwd', 'was:allows': 'ls' }),
    id,
  );
  await runOn(opened, 'Add guard', 'Stale links');
  expect(await field(page, 'allows').inputValue()).toBe('pwd');
});

test('a guard is called live only while an agent is connected', async () => {
  const app = await openVault();
  const { page } = app;
  const returnToWindow = () => page.evaluate(() => window.dispatchEvent(new Event('focus')));
  await app.runCommand('Open lessons');
  await runOn(app, 'Add guard', 'Stale links');
  await fill(page, { pattern: 'cp', stops: 'cp a b', allows: 'ls' });
  await verdict(page, 'No agent is connected');
  await submit(page);
  await page.locator('.notice', { hasText: 'No agent is connected' }).getByText('Show agents').click();
  await page.locator('.ml-agents').waitFor();
  await page.keyboard.press('Escape');
  await page.getByText('Guard needs an agent').click();
  await page.locator('.ml-card').getByRole('button', { name: 'Show agents' }).waitFor();

  await runOn(app, 'Add guard', 'Stale links');
  await verdict(page, 'No agent is connected');
  expect(cliFor(app.root)(['connect', 'codex']).exit).toBe(0);
  await returnToWindow();
  await verdict(page, 'Guard live');
  await page.locator('.ml-card').getByText('Guard live').waitFor();
  expect(cliFor(app.root)(['disconnect', 'codex']).exit).toBe(0);
  await returnToWindow();
  await page.getByText('Guard needs an agent').waitFor();
  expect(await page.getByText('Guard live').count()).toBe(0);
});

test('a phone that has no record of an agent does not say that there is none', async () => {
  const { page, runCommand } = await openVault({ ...withGuards(guardOn('cp')), mobile: true });
  await runCommand('Open lessons');
  await page.getByText('Guard ready').click();
  await page.getByText('This device cannot tell').waitFor();
});
