import { expect, test } from 'vitest';
import { ledger, SEVEN_FIELDS } from '../../support/lessons.ts';
import { DAWN, EARLY } from '../../support/repeats.ts';
import { records, run } from '../../support/usage.ts';
import { button, formClosed, runOn, submit } from '../lessons/form-fixtures.ts';
import { checked, fresh, lone, openQueue, path } from './fixtures.ts';

const MISSED = '**Seen again:** 2026-03-01 (never delivered)';
const FAILED = '**Next run:** 2026-03-14 failed: read the ledger: no.';
const lesson = (line, workflow = 'Team/News') => ({
  [path(workflow)]: ledger(lone('stubborn', { lines: [line] })),
});
const RULE = {
  'Team/News/AGENTS.md': `## Rules from lessons\n\n- ${SEVEN_FIELDS.fix} (From [[Team/News/MISTAKE_LEDGER#2026-01-14 ${SEVEN_FIELDS.title}|News]])\n`,
  [path('Team/News')]: ledger(
    checked({ date: '2026-01-14', lines: ['**Promoted:** 2026-01-15 to [[Team/News/AGENTS]]', MISSED] }),
  ),
};

test.each([
  ['a lesson', 'p', lesson(MISSED), 'Team/01.instructions.md'],
  ['a lesson', 'm', lesson(MISSED), path('Team')],
  ['a failed test', 'p', lesson(FAILED), 'Team/01.instructions.md'],
  ['a rule', 'p', RULE, 'Team/01.instructions.md'],
  ['a rule', 'm', RULE, 'Team/AGENTS.md'],
])('%s that never arrived is widened by %s, which clears the item', async (_, key, files, wider) => {
  const app = await openQueue({ files });
  const before = app.snapshot();
  await app.press('Not working', 'never reached', key);
  await app.page.locator('.ml-diff-name').first().waitFor();
  await submit(app.page);
  await app.page.getByText('Nothing to review').waitFor();
  expect(app.read(wider)).toMatch(/stubborn5|Build the link block/);
  await app.page.keyboard.press('z');
  await app.undone();
  await app.selected('Not working', 'never reached');
  expect(app.snapshot()).toEqual(before);
});

test('a widened lesson is back in the queue when the mistake happens again', async () => {
  const app = await openQueue({ files: lesson(MISSED) });
  await app.press('Not working', 'stubborn', 'm');
  await app.save('workflow', 'Team');
  await app.page.getByText('Nothing to review').waitFor();
  await runOn(app, 'It happened again', 'stubborn');
  await app.save('note', 'Once more');
  await app.selected('Not working', 'last on 2026-03-14');
});

test('a lesson for the whole vault cannot be widened, so the hooks come first', async () => {
  const app = await openQueue({ files: { 'MISTAKE_LEDGER.md': ledger(lone('wide', { lines: [MISSED] })) } });
  expect(await app.remedies()).toEqual(['Check the hooksh', 'Sharpene', 'Add guardg', 'Dismissd']);
});

test('a new tag does not answer a mistake that came back, and new words do', async () => {
  const app = await openQueue({ files: lesson('**Seen again:** 2026-03-01 (named)') });
  await app.press('Not working', 'stubborn', 'e');
  await app.save('tags', '#mail');
  await app.press('Not working', '#mail', 'e');
  expect(app.read(path('Team/News'))).toContain('**Confirmed:** 2026-01-10');
  await app.save('fix', 'Count twice.');
  await app.page.getByText('Nothing to review').waitFor();
});

test('narrowing a lesson that was never named clears it', async () => {
  const runs = Array.from({ length: 20 }, () => run(['k3v7q2m5xa'])).flat();
  const app = await openQueue({ files: { ...lesson('**Id:** k3v7q2m5xa'), ...records('2026-03-13', runs) } });
  await app.press('Never named', 'stubborn', 'e');
  await app.page.locator('[name="applies"]:focus').waitFor();
  await app.save('applies', 'Only on Fridays.');
  await app.page.getByText('Nothing to review').waitFor();
});

test('ticked entries with one title and date are sent to drafts, and discarded', async () => {
  const twins = ['elm', 'oak', 'ash'].map((name) => fresh(name, { title: 'Twin' }));
  const { page, press, read } = await openQueue({ files: { [path('A')]: ledger(...twins) } });
  await press('Unconfirmed', 'Twin', 'ControlOrMeta+a');
  await page.keyboard.press('s');
  await page.getByText('Sent 3 lessons to drafts.').waitFor();
  expect(
    read('A/MISTAKE_DRAFTS.md')
      .match(/\b[a-z]{3}5$/gm)
      ?.sort(),
  ).toEqual(['ash5', 'elm5', 'oak5']);

  const app = await openQueue({ files: { 'A/MISTAKE_DRAFTS.md': ledger(...twins) } });
  await app.press('Draft', 'Twin', 'ControlOrMeta+a');
  await app.page.keyboard.press('x');
  await app.page.locator('.modal').getByRole('button', { name: 'Discard' }).click();
  await app.page.getByText('Discarded 3 drafts.').waitFor();
  expect(app.read('A/MISTAKE_DRAFTS.md')).not.toContain('Twin');
});

test("the keys still work after a notice's Undo is refused", async () => {
  const app = await openQueue({ files: { [path('A')]: ledger(fresh('elm'), fresh('oak')) } });
  await app.press('Unconfirmed', 'elm', 'c');
  await button(app.page, 'Undo').waitFor();
  await app.renameInApp('A', 'B');
  await app.row('Unconfirmed · B').waitFor();
  await app.finished();
  await button(app.page, 'Undo').click();
  await app.page.getByText('Nothing was undone').waitFor();
  await app.press('Unconfirmed', 'oak', 'c');
  await app.page.getByText('Nothing to review').waitFor();
});

test('a verdict on a pair is undone after its dialog has closed, before any earlier decision', async () => {
  const app = await openQueue({ files: { [path('A')]: ledger(EARLY), [path('B')]: ledger(DAWN) } });
  const { page } = app;
  await app.press('Unconfirmed', '', 'c');
  await button(page, 'Undo').waitFor();
  const before = app.snapshot();
  await app.runCommand('Look for more repeats');
  await page.getByText('Pair 1 of 1').waitFor();
  await page.keyboard.press('d');
  await page.getByText('That was the last pair').waitFor();
  await page.keyboard.press('Escape');
  await formClosed(page);
  await app.press('Unconfirmed', '', 'z');
  await app.undone();
  expect(app.snapshot()).toEqual(before);
});
