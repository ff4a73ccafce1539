import { expect, test } from 'vitest';
import { withoutIds } from '../../support/lessons.ts';
import {
  button,
  field,
  FILES,
  fill,
  formClosed,
  LEDGER,
  markedFields,
  openLogForm,
  openVault,
  runOn,
  submit,
} from './form-fixtures.ts';

const OLD = 'Research/MISTAKE_LEDGER.md';
const RETIRED = `## 2026-01-05: Stale links in the reading list

**Status:** retired 2026-02-01: The list is generated.

**Verified fix:** Open every link first.
`;

const strip = (page) => page.getByRole('region', { name: 'Similar lessons' });
const again = (page, title) => strip(page).getByRole('group', { name: title }).getByRole('button');
/** The lines that the ledger has gained. */
const added = (app) =>
  withoutIds(app.read(LEDGER))
    .split('\n')
    .filter((line) => !FILES[LEDGER].includes(line));

test.each([
  ['a desktop', { theme: 'light' }],
  ['a phone', { theme: 'dark', mobile: true }],
] as const)(
  'on %s a repeat is caught as it is typed, moving no field, and recorded once',
  async (_, look) => {
    const app = await openLogForm({ ...look, files: { [OLD]: RETIRED } });
    const { page } = app;
    const places = () => Promise.all(['title', 'confirmed'].map((name) => field(page, name).boundingBox()));
    await page.keyboard.type('Zebra');
    await strip(page).getByText('No similar lesson so far.').waitFor();
    const before = await places();
    await fill(page, { title: 'Stale links went out again' });
    await strip(page).getByText('Stale links went out').waitFor();
    expect(await strip(page).getByRole('status').innerText()).toBe('Is it one of these?');
    expect(await places()).toEqual(before);
    expect(await page.evaluate(() => document.activeElement.getAttribute('name'))).toBe('title');
    await app.expectAccessible();
    await app.screenshot(`similar-lessons-${look.theme}`);

    await fill(page, { date: '2026-04-30', wentWrong: 'Two links\nwere old.' });
    await again(page, 'went out').click();
    await formClosed(page);
    expect(added(app)).toEqual([
      '**Seen again:** 2026-04-30: Stale links went out again. Two links were old.',
    ]);
    await app.runCommand('Log a mistake');
    expect(await field(page, 'title').inputValue()).toBe('');
  },
);

test('a retired lesson is offered too, takes no credential, and can be restored once it has come back', async () => {
  const app = await openLogForm({ files: { [OLD]: RETIRED } });
  const { page } = app;
  await fill(page, { title: 'Stale links went out again' });
  await strip(page).getByText('Retired').waitFor();

  await fill(page, { evidence: `ghp_${'aB3x'.repeat(9)}` });
  await again(page, 'reading list').click();
  expect(await markedFields(page)).toEqual(['evidence']);
  expect(app.read(OLD)).toBe(RETIRED);

  await fill(page, { evidence: '' });
  await again(page, 'reading list').click();
  await button(page, 'Restore').click();
  await expect.poll(() => app.read(OLD)).not.toContain('**Status:** retired');
  expect(app.read(OLD)).toContain(
    '**Seen again:** 2026-05-01 (in `Newsletter`, out of reach): Stale links went out again.',
  );
});

test('a recurrence is recorded from the palette, with a note', async () => {
  const app = await openVault();
  await runOn(app, 'It happened again', 'Subject line');
  await field(app.page, 'note').waitFor();
  await app.page.keyboard.type('It had 60 characters.');
  await app.page.keyboard.press('Enter');
  await formClosed(app.page);
  expect(added(app)).toEqual(['**Seen again:** 2026-05-01: It had 60 characters.']);
});

test('a next-run test needs all three answers, keeps them while the run goes on, and fails on one no', async () => {
  const app = await openVault({ mobile: true, theme: 'dark' });
  const { page } = app;
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  await runOn(app, 'Test the next run', 'Stale links');
  expect(await page.getByRole('list', { name: 'Checklist' }).innerText()).toContain('Assemble the issue.');
  await press('Space');
  await submit(page);
  expect(new Set(await markedFields(page))).toEqual(new Set(['named', 'changed']));
  await app.expectAccessible();
  await app.screenshot('next-run');
  await press('Space', 'Escape');
  await formClosed(page);
  expect(added(app)).toEqual([]);

  await runOn(app, 'Test the next run', 'Stale links');
  await field(page, 'note').waitFor();
  await press('Tab', 'Tab', 'ArrowRight', 'Tab');
  await page.keyboard.type('It copied the last issue.');
  await submit(page);
  await formClosed(page);
  expect(added(app)).toEqual([
    '**Next run:** 2026-05-01 failed: read the ledger: yes, named the lesson: yes, behaved differently: no. It copied the last issue.',
  ]);
});
