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
  openVault,
  runOn,
  submit,
} from '../lessons/form-fixtures.ts';

const verdict = (page: Page, text: string) =>
  page.locator('.ml-form-footer .ml-message', { hasText: text }).waitFor();
const results = (page: Page) => page.locator('.ml-guard-result .ml-badge').allInnerTexts();
const withRecord = (record: string) => ({ files: { [LEDGER]: `${FILES[LEDGER]}\n${record}\n` } });

test('a guard is tested as it is typed, saved only when it passes, edited as typed, and removed', async () => {
  const app = await openVault();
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
  await expect.poll(() => results(page)).toEqual(['Not stopped', 'Not allowed']);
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
  await button(page, 'Remove').click();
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
  await page.getByText('Its guard is off. It does not stop "cp a b".').waitFor();

  await app.runCommand('Open review queue');
  await page.getByRole('button', { name: 'Fix guard' }).click();
  expect(await field(page, 'pattern').inputValue()).toBe('mv');
  await fill(page, { pattern: 'cp a' });
  await submit(page);
  await formClosed(page);
  expect(withoutIds(app.read(LEDGER))).toBe(
    withRecord(`${guard('cp')}\n\n${guard('cp\\s+a')}`).files[LEDGER],
  );
  await page.getByRole('button', { name: 'Fix guard' }).waitFor({ state: 'detached' });
});

test('a lesson that came back is answered by guarding it from the review queue', async () => {
  const app = await openVault(withRecord('**Seen again:** 2026-04-20: The links were old again.'));
  const { page } = app;
  await app.runCommand('Open review queue');
  const offer = page.getByRole('button', { name: 'Add guard' });
  await offer.click();
  await fill(page, { pattern: 'cp', stops: 'cp a b', allows: 'ls' });
  await submit(page);
  await offer.waitFor({ state: 'detached' });
  expect(app.read(LEDGER)).toContain('**Guard:** block command `cp`');
});
