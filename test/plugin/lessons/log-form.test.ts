import { expect, test } from 'vitest';
import {
  button,
  DRAFTS,
  field,
  FILES,
  fill,
  formClosed,
  formError,
  LEDGER,
  markedFields,
  openLogForm,
  openVault,
  record,
  runOn,
  STORY,
  submit,
} from './form-fixtures.ts';

test('the form starts in the active workflow, on today, with no choice of format', async () => {
  const { page } = await openLogForm();
  expect(await field(page, 'workflow').inputValue()).toBe('Newsletter');
  expect(await field(page, 'date').inputValue()).toBe('2026-05-01');
  expect(await field(page, 'format').count()).toBe(0);
});

test('the whole vault is never preselected, but can be chosen', async () => {
  const app = await openVault();
  const { page } = app;
  await app.openNote('AGENTS.md');
  await app.runCommand('Log a mistake');
  expect(await field(page, 'workflow').inputValue()).toBe('');
  await page.keyboard.type('whole');
  await page.locator('.suggestion-item.is-selected', { hasText: 'Whole vault' }).waitFor();
  await page.keyboard.press('Enter');
  await page.getByText('It will apply to the whole vault.').waitFor();
  await record(page, STORY);
  await formClosed(page);
  expect(app.read('MISTAKE_LEDGER.md')).toContain(STORY.title);
});

test('selected text fills what went wrong', async () => {
  const app = await openVault();
  await app.openNote('Newsletter/01.instructions.md');
  await app.selectText('Send it on Friday.');
  await app.runCommand('Log a mistake');
  expect(await field(app.page, 'wentWrong').inputValue()).toBe('Send it on Friday.');
});

test("the ribbon logs into the active note's workflow", async () => {
  const app = await openVault();
  await app.openNote('Newsletter/01.instructions.md');
  await app.page.locator('.side-dock-actions').getByLabel('Log a mistake').click();
  await record(app.page, STORY);
  await formClosed(app.page);
  expect(app.read(LEDGER)).toContain(STORY.title);
});

test("a folder's menu logs into that folder", async () => {
  const app = await openVault();
  await app.openFileMenu('Research');
  await app.page.getByRole('menuitem', { name: 'Log a mistake' }).click();
  await record(app.page, STORY);
  await formClosed(app.page);
  expect(app.read('Research/MISTAKE_LEDGER.md')).toContain(STORY.title);
});

test('two brackets suggest notes, and Escape closes only the suggestions', async () => {
  const { page } = await openLogForm();
  await field(page, 'recheck').pressSequentially('See [[readi');
  await page.getByRole('option', { name: 'Reading list' }).waitFor();
  await page.keyboard.press('Enter');
  await page.keyboard.type(' or [[');
  await page.getByRole('listbox', { name: 'Notes' }).waitFor();
  await page.keyboard.press('Escape');
  await page.getByRole('listbox', { name: 'Notes' }).waitFor({ state: 'detached' });
  expect(await field(page, 'recheck').inputValue()).toBe('See [[Reading list]] or [[');
});

test('pressing save twice records once', async () => {
  const app = await openLogForm();
  await fill(app.page, STORY);
  await field(app.page, 'confirmed').check();
  await app.page.locator('.ml-form').evaluate((form: HTMLFormElement) => {
    form.requestSubmit();
    form.requestSubmit();
  });
  await formClosed(app.page);
  expect(app.read(LEDGER).split(STORY.title)).toHaveLength(2);
  expect(await app.notices()).toHaveLength(1);
});

test('text survives closing the form, until it is saved or the writer starts over', async () => {
  const app = await openLogForm();
  const { page } = app;
  const reopen = async () => {
    await formClosed(page);
    await app.runCommand('Log a mistake');
    return field(page, 'title').inputValue();
  };
  await fill(page, STORY);
  await page.keyboard.press('Escape');
  await app.openNote('Research/Reading list.md');
  expect(await reopen()).toBe(STORY.title);
  expect(await field(page, 'workflow').inputValue()).toBe('Newsletter');

  await button(page, 'Start over').click();
  expect(await field(page, 'workflow').inputValue()).toBe('Research');
  await page.keyboard.press('Escape');
  expect(await reopen()).toBe('');

  await record(page, STORY);
  expect(await reopen()).toBe('');
});

test('without the tick it is only a draft, which can be finished later', async () => {
  const app = await openLogForm();
  const { page } = app;
  await fill(page, STORY);
  await submit(page);
  expect(await markedFields(page)).toEqual(['confirmed']);
  expect(await formError(page)).toContain('draft');
  await fill(page, { cause: '' });
  await button(page, 'Save as draft').click();
  await formClosed(page);
  expect(app.read(DRAFTS)).toContain(STORY.title);
  expect(app.read(LEDGER)).not.toContain(STORY.title);

  await runOn(app, 'Finish draft', 'Preview text');
  await record(page, { cause: STORY.cause });
  await formClosed(page);
  expect(app.read(LEDGER)).toContain(`**Confirmed cause:** ${STORY.cause}`);
  expect(app.read(DRAFTS)).not.toContain(STORY.title);
});

test('a draft is discarded only after a yes', async () => {
  const draft = '# Drafts\n\n## 2026-04-01: A hunch\n\n**Task:** Send.\n';
  const app = await openVault({ files: { [DRAFTS]: draft } });
  await runOn(app, 'Discard draft', 'A hunch');
  await button(app.page, 'Keep it').click();
  await runOn(app, 'Discard draft', 'A hunch');
  await button(app.page, 'Discard').waitFor();
  expect(app.read(DRAFTS)).toBe(draft);
  await button(app.page, 'Discard').click();
  await expect.poll(() => app.read(DRAFTS)).not.toContain('A hunch');
});

test('a folder that keeps a LESSONS.md can take a pitfall in that format', async () => {
  const lessons = '# Lessons Learned\n\n## DO NOT\n\n## PITFALLS\n\n## SUCCESS PATTERNS\n';
  const app = await openLogForm({ files: { 'Newsletter/LESSONS.md': lessons } });
  const { page } = app;
  await field(page, 'format').selectOption('pitfall LESSONS.md');
  await field(page, 'task').waitFor({ state: 'detached' });
  const { title, wentWrong, fix, applies } = STORY;
  await record(page, { title, wentWrong, fix, applies });
  await formClosed(page);
  expect(app.read('Newsletter/LESSONS.md')).toContain(`## PITFALLS\n\n### ${title}`);
});

test('a DO NOT, a Hard-Won lesson and a row each go into their own file, in their own format', async () => {
  const app = await openVault({ settings: { offerAllFormats: true } });
  const { page } = app;
  const { title, wentWrong, cause, fix, applies } = STORY;
  const log = async (format, values) => {
    await app.runCommand('Log a mistake');
    await field(page, 'format').selectOption(format);
    await field(page, 'task').waitFor({ state: 'detached' });
    await record(page, values);
    await formClosed(page);
  };
  await app.openNote('Newsletter/01.instructions.md');
  await log('do-not LESSONS.md', { title: 'send without a test', cause, fix });
  await log('hard-won MEMORY.md', { title, wentWrong, fix });
  await log('row MISTAKE_LEDGER.md', { fix, cause, applies, source: 'weekly review' });

  expect(app.read('Newsletter/LESSONS.md')).toMatchInlineSnapshot(`
    "---
    lessons_version: "1.0"
    created: "2026-05-01"
    project: "Newsletter"
    ---

    # Lessons Learned

    ## DO NOT

    ### DO NOT send without a test

    - **Why:** The preview field is outside the body.
    - **Use instead:** Fill the preview field before the test send.
    - **First seen:** 2026-05-01
    - **Confirmed:** 2026-05-01
    - **Id:** roe85eafqa

    ## PITFALLS

    ## SUCCESS PATTERNS
    "
  `);
  expect(app.read('Newsletter/MEMORY.md')).toMatchInlineSnapshot(`
    "## Hard-Won Lessons

    1. **Preview text showed a placeholder** — On 2026-05-01: Inboxes showed the template wording. Fill the preview field before the test send.
       - **Confirmed:** 2026-05-01
       - **Id:** 496hbp7pd7
    "
  `);
  expect(app.read(LEDGER).replace(FILES[LEDGER], '')).toMatchInlineSnapshot(`
    "
    LESSON
    id: lesson-0001
    date: 2026-05-01
    rule: Fill the preview field before the test send.
    why: The preview field is outside the body.
    trigger: Every issue.
    source: weekly review
    status: active
    confirmed: 2026-05-01
    ledger_id: ln9dlnv0ok
    "
  `);
});

test('the form opens in the right workflow and formats while the rest of the vault is still being read', async () => {
  const slow = 'Research/MISTAKE_LEDGER.md';
  const app = await openVault({
    files: { [slow]: '# Ledger\n', 'Newsletter/LESSONS.md': '# Lessons\n', 'Newsletter/May/Plan.md': '' },
  });
  const { page } = app;
  let finishReading;
  const held = new Promise((resolve) => (finishReading = resolve));
  let holding = false;
  app.beforeDiskCall(async (operation, path) => {
    if (operation === 'read' && path === slow) {
      holding = true;
      await held;
    }
  });
  await app.restart();
  await expect.poll(() => holding).toBe(true);
  await app.openNote('Newsletter/May/Plan.md');
  await app.runCommand('Log a mistake');
  expect(await field(page, 'workflow').inputValue()).toBe('Newsletter');
  expect(await field(page, 'format').count()).toBe(1);
  await fill(page, { title: 'Stale links went out again' });
  finishReading();
  await button(page, 'It happened again').waitFor();
});

test('a new workflow gets its files and a line in the index', async () => {
  const app = await openVault({ files: { 'Studio/INDEX.md': '# Workflows\n' } });
  const { page } = app;
  await app.runCommand('New workflow');
  await fill(page, { folder: 'Studio/Podcast' });
  await page.getByLabel('Add it to Studio/INDEX.md').waitFor();
  await submit(page);
  await formClosed(page);
  const made = Object.keys(app.snapshot()).filter((path) => path.startsWith('Studio/Podcast/'));
  expect(made).toHaveLength(5);
  expect(app.read('Studio/INDEX.md')).toContain('Podcast');
});
