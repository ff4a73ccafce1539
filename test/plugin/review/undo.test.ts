import { expect, test } from 'vitest';
import { ledger } from '../../support/lessons.ts';
import { button, field, fill, formClosed, record, submit } from '../lessons/form-fixtures.ts';
import { EVERY_KIND, fresh, lone, openQueue, path, TOKEN } from './fixtures.ts';

const FILES = {
  ...EVERY_KIND,
  'Later/MISTAKE_DRAFTS.md': ledger(fresh('hunch')),
  [path('Lost')]: ledger(lone('unseen', { lines: ['**Seen again:** 2026-02-01 (never delivered)'] })),
  [path('Gone')]: ledger(
    lone('shelved', { lines: ['**Status:** retired 2026-01-20: Unneeded', '**Seen again:** 2026-02-01'] }),
  ),
};

const saving = (values) => async (page) => {
  await page.locator('.ml-form').waitFor();
  await fill(page, values);
  await submit(page);
  await formClosed(page);
};
const agreeing = (name) => (page) =>
  page.locator('.modal').getByRole('button', { name, exact: true }).click();

test.each([
  ['redact', 'Secret', 'x'],
  ['retire', 'Broken guard', 'r', saving({ reason: 'Unneeded' })],
  ['keep one', 'Conflict', '1'],
  ['sharpen', 'stubborn', 'e', saving({ fix: 'Count before sending.' })],
  ['add a guard', 'stubborn', 'g', saving({ pattern: 'cp', stops: 'cp a b', allows: 'ls' })],
  ['move', 'unseen', 'm', saving({ workflow: 'News' })],
  ['restore', 'shelved', 'u'],
  ["draft an incident's lesson", 'Incident', 'l'],
  ['dismiss an incident', 'Incident', 'd'],
  ['merge', 'Duplicate', '1', saving({})],
  ['promote', 'Repeat', 'p', saving({})],
  ['dismiss', 'Scope', 'd'],
  ['confirm', 'guessed', 'c'],
  ['send to drafts', 'guessed', 's'],
  ['finish a draft', 'hunch', 'f', (page) => record(page, {})],
  ['discard a draft', 'hunch', 'x', agreeing('Discard')],
  ['confirm all', 'Recheck due', 'a', agreeing('Confirm all')],
  ['edit', 'Wording', 'e', saving({ fix: 'Weigh it twice.' })],
])('%s: one notice, whose Undo gives back every byte and the item', async (_, words, key, finish) => {
  const app = await openQueue({ files: FILES });
  const { page, row, snapshot, notices } = app;
  const before = snapshot();
  const text = await row(words).textContent();
  await row(words).click();
  await page.keyboard.press(key);
  await finish?.(page);
  await button(page, 'Undo').waitFor();
  // A restored lesson is still one that did not work.
  if (key === 'u') await app.selected('Not working', 'Sharpen');
  else await expect.poll(() => page.locator('.ml-queue-main').allTextContents()).not.toContain(text);
  expect(snapshot()).not.toEqual(before);
  expect(await notices()).toHaveLength(1);

  await button(page, 'Undo').click();
  await app.undone();
  expect(snapshot()).toEqual(before);
  await expect.poll(() => page.locator('.ml-queue-main:focus').allTextContents()).toEqual([text]);
});

const THREE = { [path('News')]: ledger(fresh('first'), fresh('second'), fresh('third')) };

test('Z undoes one decision after another once their notices have gone, and keeps a later edit', async () => {
  const app = await openQueue({ files: THREE });
  const { page, press, read, write } = app;
  await app.hideNotices();
  for (const [title, key] of [
    ['first', 'c'],
    ['second', 'd'],
    ['third', 'c'],
  ])
    await press('Unconfirmed', title, key);
  await page.locator('.ml-empty:focus-within', { hasText: 'Nothing to review' }).waitFor();
  const retitled = (text) => text.replace('# Mistake Ledger', '# Ours');
  write(path('News'), retitled(read(path('News'))));

  await page.keyboard.press('z');
  await press('Unconfirmed', 'third', 'ControlOrMeta+z');
  await press('Unconfirmed', 'second', 'z');
  await app.selected('Unconfirmed', 'first');
  await app.undone(3);
  expect(read(path('News'))).toBe(retitled(THREE[path('News')]));
  await button(page, 'No decision to undo').waitFor();
});

test('an Undo that would lose an edit is refused, and the palette still undoes an earlier decision', async () => {
  const app = await openQueue({ files: THREE });
  const { page, press, read, write, notices } = app;
  await press('Unconfirmed', 'first', 'd');
  await press('Unconfirmed', 'second', 'c');
  await app.selected('Unconfirmed', 'third');
  const edited = read(path('News')).replace('Confirmed:** 2026-03-14', 'Confirmed:** 2026-03-13');
  write(path('News'), edited);
  await page.keyboard.press('z');
  await expect
    .poll(async () => (await notices()).at(-1))
    .toContain(`would lose an edit made to ${path('News')}`);
  expect(await notices()).not.toContain('Undone.');
  expect(read(path('News'))).toBe(edited);

  await app.runCommand('Undo a review decision');
  await page.locator('.suggestion-item', { hasText: 'Dismissed “first”.' }).click();
  await app.undone();
  expect(read(path('News'))).toMatch(/^(?![^]*Dismissed)[^]*2026-03-13/);
});

test('retiring a lesson and then its rule is one decision', async () => {
  const app = await openQueue({
    files: { [path('Wide')]: ledger(lone('boastful', { applies: 'Everything.', fix: 'Maybe count.' })) },
  });
  const { page, press, snapshot } = app;
  await press('Scope', 'boastful', 'p');
  await saving({ rule: 'Count twice.' })(page);
  app.write(path('Wide'), `${app.read(path('Wide'))}\n**Guard:** block command \`(\`\n`);
  await app.row('Broken guard').click();
  const before = snapshot();
  await page.keyboard.press('r');
  await saving({ reason: 'Unneeded' })(page);
  await button(page, 'Retire rule').click();
  const notice = page.locator('.notice', { hasText: 'Retired “boastful”' });
  await notice.filter({ hasText: 'Retired “Count twice' }).waitFor();
  expect(await notice.count()).toBe(1);
  await notice.getByRole('button', { name: 'Undo' }).click();
  await app.undone();
  expect(snapshot()).toEqual(before);
});

test('a form that is cancelled, or saves no change, leaves nothing to undo', async () => {
  const { page, press, selected } = await openQueue({ files: THREE });
  await press('Unconfirmed', 'first', 'e');
  await button(page, 'Cancel').click();
  await press('Unconfirmed', 'first', 'e');
  await saving({})(page);
  await selected('Unconfirmed', 'first');
  await button(page, 'No decision to undo').waitFor();
  expect(await button(page, 'Undo').count()).toBe(0);
});

const bar = (page) => page.locator('.ml-selection .ml-review-remedies button').allTextContents();
const TWO_OF_EACH = {
  [path('A')]: ledger(fresh('first'), fresh('second')),
  [path('B')]: ledger(fresh('third', { task: `Use ${TOKEN}` }), lone('leaky', { task: `Try ${TOKEN}x` })),
  'A/MISTAKE_DRAFTS.md': ledger(fresh('hunch'), fresh('notion')),
  'Fleet/incidents.md': ['The printer jammed.', 'The door stuck.']
    .map((what, at) => `INCIDENT\nid: incident-000${at + 1}\nseverity: low\nwhat: ${what}\n`)
    .join('\n'),
};

test.each([
  ['Unconfirmed 3', 'c', 'Confirmed 3 lessons.', agreeing('Confirm all')],
  ['Unconfirmed 3', 's', 'Sent 3 lessons to drafts.'],
  ['Unconfirmed 3', 'r', 'Retired 3 lessons.', saving({ reason: 'Unneeded' })],
  ['Draft 2', 'x', 'Discarded 2 drafts.', agreeing('Discard')],
  ['Secret 2', 'x', 'Redacted 2 items.'],
  ['Incident 2', 'l', 'Drafted 2 lessons.'],
  ['All 9', 'd', 'Dismissed 9 items.'],
])('ticking all of "%s" and pressing %s is one decision', async (filter, key, message, finish) => {
  const app = await openQueue({ files: TWO_OF_EACH });
  const { page, snapshot } = app;
  const before = snapshot();
  await button(page, filter).click();
  await page.keyboard.press('ControlOrMeta+a');
  await page.locator('.ml-selection').waitFor();
  await page.keyboard.press(key);
  await finish?.(page);
  await page.getByText(/^Nothing (?:under|to review)/).waitFor();
  expect(await app.notices()).toEqual([expect.stringContaining(message)]);
  await page.keyboard.press('z');
  await app.undone();
  expect(snapshot()).toEqual(before);
  await button(page, filter).waitFor();
  expect(await page.locator('.ml-selection').count()).toBe(0);
});

test('items are ticked by key, click and range, and only what fits them all is offered', async () => {
  const app = await openQueue({ files: TWO_OF_EACH });
  const { page, row, read } = app;
  await row('first').click();
  await page.keyboard.press('Space');
  await page.getByLabel('Tick Unconfirmed: third').click({ modifiers: ['Shift'] });
  await page.getByText('3 ticked').waitFor();
  expect(await bar(page)).toEqual(['Confirmc', 'Send to draftss', 'Retirer', 'Dismissd']);
  await page.getByLabel('Tick Draft: hunch').check();
  await expect.poll(() => bar(page)).toEqual(['Dismissd']);
  await app.expectAccessible();

  // While any item is ticked, a key never falls through to the selected one.
  await page.keyboard.press('f');
  await button(page, 'Draft 2').click();
  await page.getByText('1 ticked').waitFor();
  expect(await field(page, 'title').count()).toBe(0);
  await page.keyboard.press('d');
  await button(page, 'All 8').click();
  expect(read(path('A'))).toBe(TWO_OF_EACH[path('A')]);
  await page.getByText('3 ticked').waitFor();
  await page.keyboard.press('Escape');
  await page.locator('.ml-selection').waitFor({ state: 'detached' });
});

test('if one ticked item cannot be decided, none is', async () => {
  const conflict = `${ledger(fresh('third'))}\n<<<<<<< ours\nOne.\n=======\nTwo.\n>>>>>>> theirs\n`;
  const app = await openQueue({
    files: {
      ...THREE,
      'News/MISTAKE_DRAFTS.md': '',
      [path('Z')]: ledger(fresh('last')),
      'Z/MISTAKE_DRAFTS.md': conflict,
    },
  });
  const { page, snapshot, notices } = app;
  const before = snapshot();
  await button(page, 'Unconfirmed 4').click();
  await page.getByLabel('Tick all that are shown').check();
  await button(page, 'Send to drafts').last().click();
  await expect.poll(notices).toEqual([expect.stringContaining('git conflict markers')]);
  expect(snapshot()).toEqual(before);
  await page.getByText('4 ticked').waitFor();
});
