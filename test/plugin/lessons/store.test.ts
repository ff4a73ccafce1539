import { expect, test } from 'vitest';
import { entry, FILES, NEWS, openView } from '../lessons-view/view-fixtures.ts';

const LEARNING = '## [LRN-20260401-001] correction\n\n**Logged**: 2026-04-01\n\n### Summary\nUse pnpm here\n';

/** The first opening looks through the vault for suggestions, and stores what it found. */
const suggestionsFound = (page) =>
  page.waitForFunction(() => app.loadLocalStorage('mistake-ledger-suggestions'));

test('an outside edit shows by itself, and only that file is read again', async () => {
  const { page, write, takeReads, expectTitles } = await openView();
  await suggestionsFound(page);
  await takeReads();
  write('News/Sources.md', '# Changed\n');
  write(NEWS, entry('Wrong list', { date: '2026-04-01' }));
  await expectTitles(['Wrong list', 'Guessed a date', 'Cited a summary']);
  expect([...new Set(await takeReads())]).toEqual([NEWS]);
});

test('a deleted file and a renamed folder show by themselves, with the dot folders inside', async () => {
  const files = { ...FILES, 'Research/.learnings/LEARNINGS.md': LEARNING };
  const { page, remove, renameInApp } = await openView({ files });
  remove(NEWS);
  await renameInApp('Research', 'Study');
  await expect
    .poll(() => page.getByRole('treeitem').allTextContents(), { timeout: 10_000 })
    .toEqual(['All lessons 3', 'Whole vault 1', 'Study 2']);
});

test('a new dot folder is read when the window gains focus', async () => {
  const { page, write, card } = await openView();
  write('News/.learnings/LEARNINGS.md', LEARNING);
  const focusAndCount = async () => {
    await page.evaluate(() => window.dispatchEvent(new Event('focus')));
    return card('Use pnpm here').count();
  };
  await expect.poll(focusAndCount, { timeout: 10_000 }).toBe(1);
});

test('a view that has moved to a pop-out reads dot folders when that window gains focus', async () => {
  const { page, write, card } = await openView();
  await page.locator('.ml-search input:focus').waitFor();
  const popOut = await page.locator('.ml-view').evaluateHandle((view) => {
    const detail = new EventTarget();
    view.dispatchEvent(new CustomEvent('migrated', { detail }));
    return detail;
  });
  write('News/.learnings/LEARNINGS.md', LEARNING);
  const focusAndCount = async () => {
    await popOut.evaluate((win) => win.dispatchEvent(new Event('focus')));
    return card('Use pnpm here').count();
  };
  await expect.poll(focusAndCount, { timeout: 10_000 }).toBe(1);
});

test('a slow vault is not listed again at once, but its known dot files are read', async () => {
  const path = 'News/.learnings/LEARNINGS.md';
  const { page, write, card } = await openView({ files: { ...FILES, [path]: LEARNING } });
  await suggestionsFound(page);
  await page.evaluate(() => {
    const { adapter } = app.vault;
    const list = adapter.list.bind(adapter);
    window.walks = 0;
    adapter.list = async (folder) => {
      if (folder === 'Research')
        await new Promise((done) => setTimeout(done, 1000)).then(() => window.walks++);
      return list(folder);
    };
  });
  const afterFocus = (look) => async () => {
    await page.evaluate(() => window.dispatchEvent(new Event('focus')));
    return look();
  };
  const walks = () => page.evaluate(() => window.walks);
  await expect.poll(afterFocus(walks), { timeout: 10_000 }).toBe(1);
  for (const tool of ['yarn', 'bun']) {
    write(path, LEARNING.replace('pnpm', tool));
    await expect
      .poll(
        afterFocus(() => card(`Use ${tool} here`).count()),
        { timeout: 10_000 },
      )
      .toBe(1);
  }
  expect(await walks()).toBe(1);
});

test('a lead line gives way to a new topic file, and a file in an ignored library never shows', async () => {
  const files = { '.gitignore': 'venv\n', 'tasks/lessons.md': '- Quote every path…\n' };
  const { write, remove, expectTitles } = await openView({ files });
  await expectTitles(['Quote every path…']);
  write('venv/tool/LESSONS.md', '- Not ours.\n');
  write('tasks/lessons/shell.md', '- **Quote every path in a script.** A space split the argument.\n');
  await expectTitles(['Quote every path in a script']);
  remove('tasks/lessons/shell.md');
  await expectTitles(['Quote every path…']);
});
