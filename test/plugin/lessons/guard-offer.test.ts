import { expect, test } from 'vitest';
import { button, field, formClosed, openVault, record, runOn, submit } from './form-fixtures.ts';

const LESSONS = 'Newsletter/LESSONS.md';
const TITLE = 'DO NOT run `git push --force`';
const INSTEAD = '`git push --force-with-lease`';

test('a DO NOT entry that was just recorded offers a guard, which is saved only when asked', async () => {
  const draft = `## 2026-05-01: ${TITLE}\n\n**Verified fix:** ${INSTEAD}\n\n**Finish as:** do-not\n`;
  const app = await openVault({ files: { 'Newsletter/MISTAKE_DRAFTS.md': draft } });
  const { page, read } = app;
  await runOn(app, 'Finish draft', 'DO NOT run');
  await record(page, { cause: 'It overwrites work.' });
  await formClosed(page);
  await button(page, 'Add guard').click();
  await page.getByText('Every example passes.').waitFor();
  await app.expectAccessible();
  expect(await field(page, 'allows').inputValue()).toBe('git push --force-with-lease');
  expect(read(LESSONS)).not.toContain('Guard');
  await submit(page);
  await formClosed(page);
  expect(read(LESSONS)).toMatch(/\*\*Guard:\*\* block command .*\n\s*- stops: `git push --force`/);
});

test('the offer can be put aside for a guard of your own', async () => {
  const app = await openVault({
    files: { [LESSONS]: `## DO NOT\n\n### ${TITLE}\n\n- **Use instead:** ${INSTEAD}\n` },
  });
  const { page, read } = app;
  await runOn(app, 'Add guard', 'DO NOT run');
  await button(page, 'Start empty').click();
  await page.locator('[name="pattern"]:focus').waitFor();
  await page.keyboard.type('push +main');
  await field(page, 'stops').fill('git push +main');
  await field(page, 'allows').fill('git push');
  await submit(page);
  await formClosed(page);
  expect(read(LESSONS).match(/Guard:.*/g)).toEqual(['Guard:** block command `push\\s+\\+main`']);
});
