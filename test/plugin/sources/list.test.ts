import { expect, test } from 'vitest';
import { SETTINGS_FILE } from '../../host/harness.ts';
import { button, field, formClosed, submit } from '../lessons/form-fixtures.ts';
import { MISREAD, MISREAD_TEXT, oneNoteLessons, openSources, retro, SUGGESTED } from './fixtures.ts';

const [BLOG, GUIDE, MAIL] = Object.keys(SUGGESTED);
const BULLET = '- Count the change.\n';

test('a new user is told of likely files, and only those that are ticked are read', async () => {
  const app = await openSources({ files: SUGGESTED }, 'Open lessons');
  const { page, texts } = app;
  await texts('.ml-empty-title').toEqual(['3 files may hold lessons']);
  await button(page, 'See the suggestions').click();
  await app.list().toEqual(['Suggested 3', BLOG, GUIDE, MAIL]);
  expect(await page.locator('.ml-source :checked').count()).toBe(0);
  await app.row(MAIL).click();
  await texts('[data-kind=lesson] .ml-line-name').toEqual(['Lesson 1', 'Lesson 2', 'Lesson 3']);
  expect(app.exists(SETTINGS_FILE)).toBe(false);
  await button(page, 'Dismiss').click();
  await app.list().toEqual(['Suggested 2', BLOG, GUIDE, 'Dismissed 1']);

  await page.getByLabel(`Tick ${BLOG}`).check();
  await button(page, 'Accept').click();
  await app.list().toEqual(['Suggested 1', GUIDE, 'Read 1', BLOG, 'Dismissed 1']);
  await app.stored().toMatchObject([{ path: MAIL, dismissed: true }, { path: BLOG }]);
  await page.getByRole('tab', { name: 'Lessons' }).click();
  await texts('.ml-card-title').toEqual(Array(3).fill(expect.stringContaining('feed')));
});

test('a search shows its progress, and is repeated on request but not at the next start', async () => {
  const app = await openSources({ files: SUGGESTED });
  const { page, texts } = app;
  await app.list().toEqual(['Suggested 3', BLOG, GUIDE, MAIL]);
  await app.renameInApp('Blog', 'Web');
  app.remove(GUIDE);
  const WEB = BLOG.replace('Blog', 'Web');
  await app.list().toEqual(['Suggested 2', MAIL, WEB]);

  const LATE = 'Zoo/Past mistakes.md';
  app.write(LATE, retro('map'));
  await app.restart();
  await app.runCommand('Open sources');
  await app.list().toEqual(['Suggested 2', MAIL, WEB]);

  let release;
  const held = new Promise((resolve) => (release = resolve));
  app.beforeDiskCall(async (_operation, path) => void (path === LATE && (await held)));
  await app.runCommand('Look for lesson files');
  await texts('.ml-source-status').toEqual([expect.stringMatching(/^Looked at [12] of 3 notes$/)]);
  await page.getByRole('progressbar').waitFor();
  release();
  await app.list().toEqual(['Suggested 3', MAIL, WEB, LATE]);
  expect(await page.getByRole('progressbar').count()).toBe(0);
  expect(app.exists(SETTINGS_FILE)).toBe(false);
});

test('files that need a look come first, a crowded folder is one row, and the sidebar keeps to its workflow', async () => {
  const files = { ...oneNoteLessons(20), [MISREAD]: MISREAD_TEXT, 'web/LESSONS.md': BULLET };
  const app = await openSources({ files });
  const { page } = app;
  await app.list().toEqual(['Needs a look 1', MISREAD, 'Read 21', 'docs/solutions', 'web/LESSONS.md']);
  await page.getByLabel('Search files').fill('CASE-13');
  await app.list().toEqual(['Read 1', 'docs/solutions/kind-6/case-13.md']);

  await app.openNote('web/LESSONS.md');
  await app.runCommand('Show lessons for this workflow');
  const sidebar = page.locator('.ml-view', { has: page.locator('.ml-workflow-name') });
  await sidebar.getByRole('tab', { name: 'Sources', exact: true }).click();
  await expect
    .poll(() => sidebar.locator('.ml-source-name').allTextContents())
    .toEqual(['docs/solutions', 'web/LESSONS.md']);
});

test('a glob is counted, added and removed, from the settings', async () => {
  const app = await openSources({ files: { 'A/diary.md': BULLET, 'B/diary.md': BULLET } }, 'Open lessons');
  const { page, texts } = app;
  await app.openSettings();
  await page.locator('.setting-item-name', { hasText: /^Sources$/ }).click();
  await button(page, 'Add').click();
  await field(page, 'path').fill('../*.md');
  await texts('.ml-form-footer .ml-message').toEqual([expect.stringContaining('outside the vault')]);
  await field(page, 'path').fill('*/diary.md');
  await texts('.ml-form-footer .ml-message').toEqual(['It matches 2 files, with 2 lessons.']);
  await field(page, 'workflow').selectOption('Whole vault');
  await submit(page);
  await formClosed(page);
  await app.stored().toEqual([{ path: '*/diary.md', workflow: '' }]);
  await app.list().toEqual(['Read 2', 'A/diary.md', 'B/diary.md', 'Added by hand 1', '*/diary.md']);
  await button(page, 'Remove */diary.md').click();
  await app.list().toEqual([]);
  await app.stored().toEqual([]);
});

test('a source that another program adds is shown, and outlives a save and an undo', async () => {
  const files = { 'A/LESSONS.md': BULLET, 'B/diary.md': BULLET, 'C/diary.md': BULLET };
  const app = await openSources({ files, settings: { briefingBudget: 900 } });
  const { page } = app;
  const addOutside = (path: string) => {
    const stored = JSON.parse(app.read(SETTINGS_FILE));
    app.write(SETTINGS_FILE, JSON.stringify({ ...stored, sources: [...(stored.sources ?? []), { path }] }));
  };
  await app.row('A/LESSONS.md').click();
  await button(page, 'Stop reading').waitFor();
  // The other program gets in after the change was worked out, just before the lock is taken.
  let isAdded = false;
  app.beforeDiskCall(async (_operation, path) => {
    if (isAdded || !path.includes('locks')) return;
    isAdded = true;
    addOutside('B/diary.md');
  });
  await button(page, 'Stop reading').click();
  await app.list().toEqual(['Read 1', 'B/diary.md', 'Dismissed 1']);
  addOutside('C/diary.md');
  await app.list().toEqual(['Read 2', 'B/diary.md', 'C/diary.md', 'Dismissed 1']);
  await app.undo();
  await app.stored().toEqual([{ path: 'B/diary.md' }, { path: 'C/diary.md' }]);
  expect(JSON.parse(app.read(SETTINGS_FILE)).briefingBudget).toBe(900);
});

test('while a stored source is not valid, no change is saved over it', async () => {
  const settings = { sources: [{ path: 'B', as: 'rows' }] };
  const app = await openSources({ files: { 'A/LESSONS.md': BULLET }, settings });
  await app.row('A/LESSONS.md').click();
  await button(app.page, 'Stop reading').click();
  await expect.poll(async () => (await app.notices()).at(-1)).toMatch(/^Nothing was changed\. .*"as"/);
  await app.stored().toEqual(settings.sources);
});

test('a source that is gone can be removed, a dismissed folder restored, and a conflict copy has no lessons to show', async () => {
  const COPY = 'A/LESSONS (conflicted copy).md';
  const app = await openSources({
    files: {
      'A/LESSONS.md': BULLET,
      [COPY]: '- Count twice.\n',
      'Old/LESSONS.md': BULLET,
      'Old/Plan.md': BULLET,
    },
    settings: { sources: [{ path: 'A/gone-*.md' }, { path: 'Old', dismissed: true }] },
  });
  const { page, texts } = app;
  await app.list().toEqual(['Needs a look 2', 'A/gone-*.md', COPY, 'Read 1', 'A/LESSONS.md', 'Dismissed 1']);
  await app.row(COPY).click();
  await texts('.ml-preview .ml-empty-hint').toEqual([expect.stringContaining('A sync conflict copy')]);
  await button(page, 'Remove A/gone-*.md').click();
  await page.getByRole('tab', { name: 'Sources 1' }).waitFor();
  await button(page, 'Dismissed 1').click();
  await app.row('Old').click();
  await button(page, 'Restore').click();
  await app.list().toEqual(['Needs a look 1', COPY, 'Read 2', 'A/LESSONS.md', 'Old/LESSONS.md']);
  await app.stored().toEqual([]);
});

test('a moved source keeps its workflow, and an undo after the move says that it changed nothing', async () => {
  const sources = [{ path: 'Ops', workflow: 'Site' }];
  const app = await openSources({
    files: { 'Ops/a.md': BULLET, 'Ops/b.md': BULLET, 'Site/x.md': 'x' },
    settings: { sources },
  });
  await app.row('Ops/a.md').click();
  await app.page.getByLabel('Read as').selectOption('bullets');
  await button(app.page, 'Apply').click();
  await app.stored().toHaveLength(2);
  await app.renameInApp('Ops/a.md', 'a.md');
  const moved = [...sources, { path: 'a.md', as: 'bullets', workflow: 'Site' }];
  await app.stored().toEqual(moved);
  await app.undo();
  await expect.poll(async () => (await app.notices()).at(-1)).toMatch(/^Nothing was changed: .* renamed/);
  await app.stored().toEqual(moved);
});
