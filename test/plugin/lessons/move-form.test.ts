import { expect, test } from 'vitest';
import { button, field, FILES, formClosed, LEDGER, openVault, runOn, submit } from './form-fixtures.ts';

const RESEARCH = 'Research/MISTAKE_LEDGER.md';

async function openMove(workflow: string) {
  const app = await openVault();
  await runOn(app, 'Move to workflow', 'Stale links');
  await field(app.page, 'workflow').fill(workflow);
  return app;
}

test('a move shows its lines and who loses the lesson first, and can be undone', async () => {
  const app = await openMove('Research');
  const { page, read, exists } = app;
  await page.getByText('In Newsletter, the lesson and its guards stop applying.').waitFor();
  await app.expectAccessible();
  const shown = await page.locator('.ml-diff ins').allTextContents();
  expect(shown).toContain('## 2026-03-14: Stale links went out');
  expect(exists(RESEARCH)).toBe(false);

  await submit(page);
  await formClosed(page);
  expect(read(RESEARCH).split('\n')).toEqual(expect.arrayContaining(shown));
  expect(read(LEDGER)).not.toContain('Stale links');

  await button(page, 'Undo').click();
  await expect.poll(app.notices).toContain('Undone.');
  expect([read(LEDGER), exists(RESEARCH)]).toEqual([FILES[LEDGER], false]);
});

test('a mistyped workflow is questioned, and the same one changes nothing', async () => {
  const { page, read, exists, notices } = await openMove('Newsleter');
  await submit(page);
  await button(page, 'Use Newsletter').click();
  await page.getByText('It is in that workflow already').waitFor();
  await submit(page);
  await formClosed(page);
  expect(await notices()).toEqual(['It is in that workflow already, so there is nothing to change.']);
  expect([read(LEDGER), exists('Newsleter')]).toEqual([FILES[LEDGER], false]);
});
