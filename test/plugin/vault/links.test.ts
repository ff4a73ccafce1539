import fs from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { field, formClosed, openVault, runOn } from '../lessons/form-fixtures.ts';

const RULES = '## Rules from lessons\n\n- Never deploy on Friday.\n';

async function openLinked(path, link) {
  const app = await openVault({ files: { 'AGENTS.md': RULES } });
  fs.mkdirSync(dirname(join(app.root, path)), { recursive: true });
  link(join(app.root, 'AGENTS.md'), join(app.root, path));
  await app.restart();
  return app;
}

/** The titles that a lesson command offers, once the lessons are read. */
async function offered({ page, runCommand }) {
  await runCommand('Retire lesson');
  await page.locator('.suggestion-item', { hasText: 'Stale links' }).waitFor();
  const texts = await page.locator('.suggestion-item').allInnerTexts();
  await page.keyboard.press('Escape');
  return texts.filter((text) => text.includes('Never deploy'));
}

test.each([
  ['symbolic', fs.symlinkSync],
  ['hard', fs.linkSync],
])('a file and a %s link beside it hold one rule', async (_, link) => {
  expect(await offered(await openLinked('CLAUDE.md', link))).toHaveLength(1);
});

test('a link whose change raises no event follows its file', async () => {
  const app = await openLinked('Research/AGENTS.md', fs.symlinkSync);
  expect(await offered(app)).toHaveLength(2);
  await runOn(app, 'Retire lesson', 'Never deploy');
  await field(app.page, 'reason').fill('Done');
  await app.page.keyboard.press('Enter');
  await formClosed(app.page);
  expect(await offered(app)).toEqual([]);
});
