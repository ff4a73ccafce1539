import { expect, test } from 'vitest';
import { REVIEW_KINDS } from '../../../src/core/review/checks/item.ts';
import { openApp } from '../../host/harness.ts';
import { ledger, SEVEN_FIELDS } from '../../support/lessons.ts';
import { field, formClosed, runOn, submit } from '../lessons/form-fixtures.ts';

const now = '2026-03-14T12:00:00Z';
const date = '2026-01-10';
const TOKEN = `ghp_${'a1B2'.repeat(9)}`;
const path = (workflow) => `${workflow}/MISTAKE_LEDGER.md`;

/** A sound lesson that shares no word with another. */
const lone = (name, values = {}) => ({
  ...Object.fromEntries(Object.keys(SEVEN_FIELDS).map((key, at) => [key, `${name}${at}`])),
  title: name,
  date,
  ...values,
});

const PACKAGES = {
  title: 'Installed packages with the wrong tool',
  date,
  task: 'Install the packages of the site.',
  wentWrong: 'The lockfile was rewritten.',
  cause: 'Two package managers were mixed.',
  applies: 'Installing packages.',
};
const ZONES = {
  title: 'Meeting times were given in UTC',
  date,
  task: 'Invite guests to a meeting.',
  wentWrong: 'Guests joined an hour early.',
  cause: 'The calendar export has no time zone.',
  fix: 'Convert meeting times to the time zone of each guest.',
  applies: 'Invitations.',
};

const EVERY_KIND = {
  [path('Keys')]: ledger(lone('leaky', { task: `Log in with ${TOKEN}` })),
  'Fleet/incidents.md': 'INCIDENT\nid: incident-0001\nseverity: low\nwhat: The printer jammed.\n',
  [path('Gate')]: ledger(lone('unguarded', { lines: ['**Guard:** block command `(`'] })),
  [path('Site')]: ledger(
    { ...PACKAGES, fix: 'Use pnpm, not npm.' },
    {
      ...PACKAGES,
      date: '2026-01-20',
      title: 'Installed packages with another tool',
      fix: 'Use npm, not pnpm.',
    },
  ),
  [path('Again')]: ledger(lone('stubborn', { lines: ['**Seen again:** 2026-02-01'] })),
  [path('Fresh')]: ledger(lone('guessed', { date: '2026-03-10' }), lone('doubted', { date: '2026-03-11' })),
  [path('News')]: ledger(
    { date },
    {
      date: '2026-01-20',
      title: 'Sent with old links',
      fix: 'Always build the link block from the input file.',
    },
  ),
  [path('Team/Sales')]: ledger(ZONES),
  [path('Team/Hiring')]: ledger({ ...ZONES, date: '2026-01-20', title: 'Meeting times were sent in UTC' }),
  [path('Old')]: ledger(...['elm', 'oak', 'ash'].map((name) => lone(name, { date: '2025-01-01' }))),
  [path('Wide')]: ledger(lone('boastful', { applies: 'Applies to everything.' })),
  [path('Soft')]: ledger(lone('timid', { fix: 'Maybe count twice.' })),
};

async function openQueue(options) {
  const app = await openApp({ now, ...options });
  const { page } = app;
  await app.runCommand('Open review queue');
  const focused = page.locator('.ml-review-item:focus');
  return {
    ...app,
    focused,
    tab: page.getByRole('tab', { name: /^Review/ }),
    /** Waits for the focus to arrive by itself. */
    async press(kind, words, key) {
      const badge = page.locator('.ml-review-reason .ml-badge', { hasText: kind });
      await focused.filter({ has: badge, hasText: words }).waitFor();
      await page.keyboard.press(key);
    },
    async save(name, text) {
      await field(page, name).fill(text);
      await submit(page);
      await formClosed(page);
    },
  };
}

test('a queue that holds every kind of item is emptied by keyboard', async () => {
  const app = await openQueue({ files: EVERY_KIND });
  const { page, press, save, read } = app;
  await app.focused.waitFor();
  // Two entries are unconfirmed, and one of them becomes the draft.
  expect(await app.tab.innerText()).toMatch(new RegExp(`\\b${REVIEW_KINDS.length}$`));
  expect(await page.content()).not.toContain(TOKEN);
  await app.expectAccessible();

  await press('Secret', 'rotate', 'x');
  await press('Broken guard', 'unguarded', 'r');
  await save('reason', 'It guards nothing');
  await press('Conflict', 'pnpm', '2');
  await press('Not working', 'stubborn', 'e');
  await save('fix', 'Count before sending.');
  await press('Incident', 'printer', 'd');
  await press('Unconfirmed', 'guessed', 's');
  await page.locator('.ml-review-item', { hasText: 'A draft is waiting' }).waitFor();
  await press('Unconfirmed', 'doubted', 'c');
  await press('Draft', 'guessed', 'x');
  await page.getByRole('button', { name: 'Discard', exact: true }).last().press('Enter');
  await press('Duplicate', 'old links', '2');
  await field(page, 'wording').waitFor();
  await submit(page);
  await press('Repeat', 'UTC', 'p');
  expect(await field(page, 'rule').inputValue()).toBe(ZONES.fix);
  await submit(page);
  await press('Recheck due', 'Lesson 1 of 3', 'ArrowRight');
  await press('Recheck due', 'Lesson 2 of 3', 'r');
  await save('reason', 'Felled');
  await press('Recheck due', '2 lessons', 'a');
  await page.keyboard.press('Enter');
  await press('Scope', 'boastful', 'd');
  await press('Wording', 'timid', 'e');
  await save('fix', 'Weigh it twice.');
  await page.locator('.ml-empty:focus-within', { hasText: 'Nothing to review' }).waitFor();

  expect(read(path('Keys'))).toBe(EVERY_KIND[path('Keys')].replace(TOKEN, '[redacted]'));
  expect(read('Fleet/incidents.md')).toMatch(/^dismissed: incident \w{10}$/m);
  expect(read(path('Gate'))).toContain('retired 2026-03-14: It guards nothing');
  expect(read(path('Site'))).toMatch(
    /wrong tool\s+\S+ retired 2026-03-14: overruled by \[\[[^\]]*another tool/,
  );
  expect(read(path('Again'))).toMatch(/Count before sending[^]*Confirmed:\*\* 2026-03-14/);
  expect(read(path('Fresh'))).toMatch(/doubted[^]*Confirmed:\*\* 2026-03-14/);
  expect(read(path('Fresh')) + read('Fresh/MISTAKE_DRAFTS.md')).not.toContain('guessed');
  expect(read(path('News'))).toMatch(/stale links[^]*Always build[^]*old links[^]*merged into \[\[/);
  expect(read('Team/01.instructions.md')).toContain(ZONES.fix);
  expect(read(path('Old')).match(/Confirmed:|Felled/g)).toEqual(['Confirmed:', 'Felled', 'Confirmed:']);
  expect(read(path('Wide'))).toMatch(/Dismissed:\*\* scope \w{10}/);
  expect(read(path('Soft'))).toContain('Weigh it twice.');
});

test('the queue follows a watched note and the day, and marks the cards', async () => {
  const files = {
    'Plan.md': 'One.\n',
    [path('News')]: ledger(
      lone('watcher', { recheck: 'If [[Plan]] changes.' }),
      lone('dated', { recheck: 'On 2026-03-15.' }),
    ),
  };
  const app = await openQueue({ files, movableClock: true });
  const { page } = app;
  await page.getByText('Nothing to review').waitFor();
  await runOn(app, 'Confirm lesson', 'watcher');
  await expect.poll(() => app.read(path('News'))).toContain('Watching');
  await page.clock.fastForward('24:00:00');
  await page.getByRole('group', { name: 'Its recheck was due on 2026-03-15.' }).waitFor();
  app.write('Plan.md', 'Two.\n');
  await page.getByRole('group', { name: 'Plan.md has changed' }).waitFor();
  await page.getByRole('tab', { name: 'Lessons' }).click();
  await expect.poll(() => page.locator('.ml-card', { hasText: 'Recheck due' }).count()).toBe(2);
});

test("the sidebar has only its workflow's items, and draws few of a large group", async () => {
  const old = Array.from({ length: 300 }, (_, at) => lone(`n${at}x`, { date: '2025-01-01' }));
  const files = { [path('Old')]: ledger(...old), [path('Soft')]: EVERY_KIND[path('Soft')] };
  const app = await openApp({ now, files, settings: { briefingBudget: 100_000 } });
  await app.openNote(path('Old'));
  await app.runCommand('Show lessons for this workflow');
  await app.page.getByRole('tab', { name: 'Review 1' }).click();
  await app.page.getByText('Lesson 1 of 300').waitFor();
  expect(await app.page.locator('.ml-review-lesson').count()).toBe(3);
});

test('the second half of a double click does not decide the next item', async () => {
  const recent = ['first', 'second'].map((name) => lone(name, { date: '2026-03-10' }));
  const { page, runCommand, read } = await openApp({ now, files: { [path('News')]: ledger(...recent) } });
  const confirm = page.getByRole('button', { name: 'Confirm', exact: true });
  await runCommand('Open review');
  await confirm.first().click();
  await expect.poll(() => confirm.count()).toBe(1);
  await confirm.dispatchEvent('click', { detail: 2 });
  // While one remedy runs the card takes no other, so this one gets through only if that click was ignored.
  await page.getByRole('button', { name: 'Dismiss' }).dispatchEvent('click', { detail: 1 });
  await expect.poll(() => confirm.count()).toBe(0);
  expect(read(path('News')).match(/\*\*(?:Confirmed|Dismissed):/g)).toEqual(['**Confirmed:', '**Dismissed:']);
});
