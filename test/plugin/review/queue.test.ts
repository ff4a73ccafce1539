import { expect, test } from 'vitest';
import { openApp } from '../../host/harness.ts';
import { ledger } from '../../support/lessons.ts';
import { button, field, runOn, submit } from '../lessons/form-fixtures.ts';
import { EVERY_KIND, fresh, lone, now, openQueue, path, TOKEN, ZONES } from './fixtures.ts';

/** The check that reads this note, and so those after it, cannot end until it is released. */
function slowNote(note) {
  let release;
  const held = new Promise((resolve) => (release = resolve));
  const hold = ({ beforeDiskCall }) =>
    beforeDiskCall(async (_operation, file) => void (file === note && (await held)));
  return { hold, release };
}

const many = (count) => Array.from({ length: count }, (_, at) => fresh(`n${at}x`));

test('a queue that holds every kind of item is emptied by keyboard', async () => {
  const app = await openQueue({ files: EVERY_KIND });
  const { page, press, save, read } = app;
  // One of the two unconfirmed entries becomes the draft.
  expect(await app.tab.innerText()).toMatch(/\b12$/);
  expect(await page.content()).not.toContain(TOKEN);
  await app.expectAccessible();

  await press('Secret', 'rotate', 'x');
  await press('Broken guard', 'unguarded', 'r');
  await save('reason', 'It guards nothing');
  await press('Conflict', 'pnpm', '2');
  await press('Not working', 'stubborn', 'e');
  await save('fix', 'Count before sending.');
  await press('Incident', 'printer', 'd');
  await press('Duplicate', 'old links', '2');
  await field(page, 'wording').waitFor();
  await submit(page);
  await press('Repeat', 'UTC', 'p');
  expect(await field(page, 'rule').inputValue()).toBe(ZONES.fix);
  await submit(page);
  await press('Scope', 'boastful', 'd');
  await press('Unconfirmed', 'guessed', 's');
  await app.row('Draft').waitFor();
  await press('Unconfirmed', 'doubted', 'c');
  await press('Draft', 'guessed', 'x');
  await page.getByRole('button', { name: 'Discard', exact: true }).last().press('Enter');
  await press('Recheck due', 'Lesson 1 of 3', 'ArrowRight');
  await press('Recheck due', 'Lesson 2 of 3', 'r');
  await save('reason', 'Felled');
  await press('Recheck due', '2 lessons', 'a');
  await page.keyboard.press('Enter');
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
  expect(read(path('Old')).match(/2026-03-14.*/g)).toEqual([
    '2026-03-14',
    '2026-03-14: Felled',
    '2026-03-14',
  ]);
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
  await app.row('watcher').click();
  await page.getByRole('group', { name: 'Plan.md has changed' }).waitFor();
  await page.getByRole('tab', { name: 'Lessons' }).click();
  await expect.poll(() => page.locator('.ml-card', { hasText: 'Recheck due' }).count()).toBe(2);
});

test("the sidebar has only its workflow's items, and draws one lesson of a large group", async () => {
  const old = Array.from({ length: 300 }, (_, at) => lone(`n${at}x`, { date: '2025-01-01' }));
  const files = { [path('Old')]: ledger(...old), [path('Soft')]: EVERY_KIND[path('Soft')] };
  const app = await openApp({ now, files, settings: { briefingBudget: 100_000 } });
  await app.openNote(path('Old'));
  await app.runCommand('Show lessons for this workflow');
  await app.page.getByRole('tab', { name: 'Review 1' }).click();
  await app.page.locator('.ml-queue-main').click();
  await app.page.getByText('Lesson 1 of 300').waitFor();
  expect(await app.page.locator('.ml-review-lesson').count()).toBe(1);
});

test('the second half of a double click does not decide the next item', async () => {
  const files = { [path('News')]: ledger(fresh('first'), fresh('second')) };
  const { page, read, selected } = await openQueue({ files });
  const confirm = button(page, 'Confirm');
  await confirm.click();
  await selected('Unconfirmed', 'second');
  await confirm.dispatchEvent('click', { detail: 2 });
  // While its remedy runs an item takes no other, so this one gets through only if that click was ignored.
  await page.getByRole('button', { name: 'Dismiss', exact: true }).dispatchEvent('click', { detail: 1 });
  await expect.poll(() => confirm.count()).toBe(0);
  expect(read(path('News')).match(/\*\*(?:Confirmed|Dismissed):/g)).toEqual(['**Confirmed:', '**Dismissed:']);
});

test('a second key is ignored while the decision is being written, and then acts on the next item', async () => {
  const app = await openQueue({ files: { [path('News')]: ledger(fresh('first'), fresh('second')) } });
  const { hold, release } = slowNote(path('News'));
  hold(app);
  for (const key of ['c', 'd', 'z']) await app.press('Unconfirmed', 'first', key);
  release();
  await app.press('Unconfirmed', 'second', 'd');
  await app.page.getByText('Nothing to review').waitFor();
  expect(await app.notices()).toEqual(['Confirmed “first”.Undo', 'Dismissed “second”.Undo']);
});

test('a filter shows one kind, counts follow the decisions, and an emptied filter leads back', async () => {
  const { page, titles, press, selected } = await openQueue({ files: EVERY_KIND });
  await button(page, 'Unconfirmed 2').click();
  await expect.poll(titles).toEqual(['guessed', 'doubted']);
  await press('Unconfirmed', 'guessed', 'c');
  await button(page, 'Unconfirmed 1').waitFor();
  await button(page, 'All 11').waitFor();
  await press('Unconfirmed', 'doubted', 'c');
  await button(page, 'Show all items').click();
  await page.getByText('10 items').waitFor();
  await selected('Secret');
});

test('a long queue draws few rows, and keeps its scroll, focus and selection as items come and go', async () => {
  const app = await openQueue({ files: { [path('News')]: ledger(...many(200)) } });
  const { page, row, press, selected } = app;
  await press('Unconfirmed', 'n0x', 'End');
  await press('Unconfirmed', 'n199x', 'ArrowUp');
  await selected('Unconfirmed', 'n198x');
  expect((await app.titles()).length).toBeLessThan(40);
  const top = async () => (await row('n198x').boundingBox()).y;
  const before = await top();

  app.write(path('Keys'), EVERY_KIND[path('Keys')]);
  app.write(path('News'), ledger(...many(200).slice(10)));
  await page.getByText('191 items').waitFor();
  expect(Math.abs((await top()) - before)).toBeLessThan(1);
  expect(await page.locator(':focus').textContent()).toContain('n198x');

  await page.getByRole('tab', { name: 'Lessons' }).click();
  await app.tab.click();
  await page
    .getByRole('group', { name: /^Unconfirmed/ })
    .filter({ hasText: 'n198x' })
    .waitFor();
});

test('on a phone, the list and the open item take turns', async () => {
  const { page, row, read, selected } = await openQueue({ files: EVERY_KIND, mobile: true });
  const item = page.locator('.ml-review-item');
  expect(await item.isVisible()).toBe(false);
  await page.getByRole('combobox', { name: 'Kind of item' }).selectOption({ label: 'Unconfirmed (2)' });
  await row('doubted').click();
  await selected('Unconfirmed', 'doubted');
  expect([await item.isVisible(), await row('doubted').isVisible()]).toEqual([true, false]);
  await button(page, 'Previous item').click();
  await button(page, 'Confirm').click();
  await item.filter({ hasText: 'doubted' }).waitFor();
  expect(read(path('Fresh'))).toMatch(/guessed[^]*Confirmed:\*\*[^]*doubted/);
  await button(page, 'Back to the list').click();
  await row('doubted').and(page.locator(':focus')).waitFor();
});

test('the first items show while a check is still running, and late ones leave the selection alone', async () => {
  const files = {
    ...EVERY_KIND,
    [path('Keys')]: '',
    [path('Gate')]: '',
    'Plan.md': 'One.\n',
    [path('Watch')]: ledger(
      lone('watcher', { recheck: 'If [[Plan]] changes.', lines: ['**Watching:** [[Plan]] aaaaaaaaaa'] }),
    ),
  };
  const { hold, release } = slowNote('Plan.md');
  const app = await openQueue({ files }, hold);
  const { page, selected } = app;
  await page.getByText('5 items so far. Still looking…').waitFor();
  expect(await app.tab.innerText()).toMatch(/5\+$/);
  await selected('Not working', 'stubborn');

  release();
  await app.finished();
  expect((await app.titles())[0]).toContain('Installed packages');
  expect(await app.tab.innerText()).toMatch(/11$/);
  await app.press('Not working', 'stubborn', 'd');
  await selected('Incident');
  expect(app.read(path('Again'))).toContain('Dismissed');
});

test('it never says "Nothing to review" while a check is still running', async () => {
  const watcher = lone('watcher', {
    recheck: 'If [[Plan]] changes.',
    lines: ['**Watching:** [[Plan]] aaaaaaaaaa'],
  });
  const files = { 'Plan.md': 'One.\n', [path('News')]: ledger(watcher, fresh('guessed')) };
  const { hold, release } = slowNote('Plan.md');
  const { page, press, selected } = await openQueue({ files }, hold);
  await press('Unconfirmed', 'guessed', 'c');
  await page.getByText('Looking for things to review').waitFor();
  release();
  await selected('Recheck due', 'watcher');
});

test.each([
  ['never delivered', ['Widen its scopep', 'Movem', 'Check the hooksh'], 'h', '.ml-agents'],
  ['not named', ['Sharpen when it appliese', 'Add guardg'], 'e', '[name="applies"]:focus'],
  ['named', ['Rewrite the rulee', 'Retirer'], 'e', '[name="fix"]:focus'],
  [null, ['Sharpene', 'Add guardg'], 'g', '[name="pattern"]:focus'],
])('a lesson that came back (%s) has the remedies for that first', async (why, first, key, opened) => {
  const lines = [`**Seen again:** 2026-02-01${why ? ` (${why})` : ''}`];
  const app = await openQueue({ files: { [path('Again')]: ledger(lone('stubborn', { lines })) } });
  expect((await app.remedies()).slice(0, first.length)).toEqual(first);
  await app.press('Not working', 'stubborn', key);
  await app.page.locator(opened).waitFor();
});

test('a repeat that was out of reach is promoted to a place that reaches it', async () => {
  const lines = ['**Seen again:** 2026-02-01 (in `Team/Hiring`, out of reach)'];
  const files = {
    [path('Team/Sales')]: ledger(lone('narrow', { lines })),
    [path('Team/Hiring')]: ledger(lone('other')),
  };
  const { page, press, read } = await openQueue({ files });
  await press('Scope', 'narrow', 'p');
  await field(page, 'rule').waitFor();
  await submit(page);
  await page.getByText('Nothing to review').waitFor();
  expect(read('Team/01.instructions.md')).toContain('narrow');
});

test.each([
  ['a queue', EVERY_KIND],
  ['an empty queue', { [path('News')]: ledger(lone('sound')) }],
])('%s leads to the search for more repeats', async (_, files) => {
  const { page } = await openQueue({ files });
  await button(page, 'Look for more repeats').click();
  await page.locator('.modal-title', { hasText: 'repeats' }).waitFor();
});
