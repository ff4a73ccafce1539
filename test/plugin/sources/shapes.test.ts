import { expect, test } from 'vitest';
import { SETTINGS_FILE } from '../../host/harness.ts';
import { cliFor } from '../agents/built-cli.ts';
import { field, formClosed, runOn, submit } from '../lessons/form-fixtures.ts';
import { openView } from '../lessons-view/view-fixtures.ts';
import { openSources } from './fixtures.ts';

const FIX = 'Round prices once.';
const BETTER = 'Round prices after the discount.';
const LABELLED = `## Totals were off\n\n**What went wrong:** Cents were lost.\n\n**Fix:** ${FIX}\n`;

test.each([
  [
    'a table row',
    'Shop/LESSONS.md',
    `# Lessons\n\n| Mistake | Fix |\n|---|---|\n| Totals were off | ${FIX} |\n`,
    5,
  ],
  [
    'a whole note',
    'Shop/docs/solutions/totals.md',
    `---\nproblem_type: logic_error\n---\n# Totals were off\n\n## Problem\n\nCents were lost.\n\n## Solution\n\n${FIX}\n`,
    1,
  ],
  ['a dot folder', 'Shop/.claude/lessons.md', LABELLED, null],
  ['an .mdc file', 'Shop/.cursor/rules/lessons.mdc', `---\nalwaysApply: true\n---\n${LABELLED}`, null],
])('a lesson in %s is shown, edited, promoted and opened', async (_shape, path, text, line) => {
  const app = await openView({ files: { [path]: text, 'AGENTS.md': '# Agents\n' } });
  const { page } = app;
  await app.hideNotices();
  const card = app.card('Totals were off');
  expect(await card.innerText()).toContain(FIX);

  await runOn(app, 'Edit lesson', 'Totals');
  await field(page, 'fix').fill(BETTER);
  await submit(page);
  await formClosed(page);
  expect(app.read(path)).toContain(BETTER);
  await card.getByText(BETTER).waitFor();

  await runOn(app, 'Promote lesson', 'Totals');
  await page.locator('.ml-diff-name').first().waitFor();
  await submit(page);
  await formClosed(page);
  await card.getByText('Promoted').waitFor();
  await app.card(BETTER).getByText('Rule').waitFor();

  await card.getByRole('button', { name: 'Open source' }).click();
  if (line) await expect.poll(app.activeNote).toEqual({ path, line });
  else await expect.poll(app.notices).toContainEqual(expect.stringContaining(`Open ${path} at line`));
});

test('what the command line adds shows in an open view, and outlives the next setting that is saved', async () => {
  const app = await openSources({ files: { 'B/diary.md': `- ${FIX}\n` } });
  expect(cliFor(app.root)(['sources', 'add', 'B/diary.md']).exit).toBe(0);
  await app.list().toEqual(['Read 1', 'B/diary.md']);
  await app.openSettings();
  await app.page.getByLabel('Offer all formats').check();
  await expect.poll(() => app.read(SETTINGS_FILE)).toContain('offerAllFormats');
  await app.stored().toEqual([{ path: 'B/diary.md' }]);
});
