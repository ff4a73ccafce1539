import { expect } from 'vitest';
import { openApp } from '../../host/harness.ts';
import { ledger, SEVEN_FIELDS } from '../../support/lessons.ts';
import { field, formClosed, submit } from '../lessons/form-fixtures.ts';

export const now = '2026-03-14T12:00:00Z';
const date = '2026-01-10';
export const TOKEN = `ghp_${'a1B2'.repeat(9)}`;
export const path = (workflow) => `${workflow}/MISTAKE_LEDGER.md`;

/** An entry that a person confirmed on its own day. */
export const checked = (values) => ({
  ...values,
  lines: [`**Confirmed:** ${values.date}`, ...(values.lines ?? [])],
});

/** An unconfirmed entry that shares no word with another. */
export const fresh = (name, values = {}) => ({
  ...Object.fromEntries(Object.keys(SEVEN_FIELDS).map((key, at) => [key, `${name}${at}`])),
  title: name,
  date: '2026-03-10',
  ...values,
});

/** A sound lesson that shares no word with another. */
export const lone = (name, values = {}) => checked(fresh(name, { date, ...values }));

const PACKAGES = {
  title: 'Installed packages with the wrong tool',
  date,
  task: 'Install the packages of the site.',
  wentWrong: 'The lockfile was rewritten.',
  cause: 'Two package managers were mixed.',
  applies: 'Installing packages.',
};
export const ZONES = {
  title: 'Meeting times were given in UTC',
  date,
  task: 'Invite guests to a meeting.',
  wentWrong: 'Guests joined an hour early.',
  cause: 'The calendar export has no time zone.',
  fix: 'Convert meeting times to the time zone of each guest.',
  applies: 'Invitations.',
};

export const EVERY_KIND = {
  [path('Keys')]: ledger(lone('leaky', { task: `Log in with ${TOKEN}` })),
  'Fleet/incidents.md': 'INCIDENT\nid: incident-0001\nseverity: low\nwhat: The printer jammed.\n',
  [path('Gate')]: ledger(lone('unguarded', { lines: ['**Guard:** block command `(`'] })),
  [path('Site')]: ledger(
    checked({ ...PACKAGES, fix: 'Use pnpm, not npm.' }),
    checked({
      ...PACKAGES,
      date: '2026-01-20',
      title: 'Installed packages with another tool',
      fix: 'Use npm, not pnpm.',
    }),
  ),
  [path('Again')]: ledger(lone('stubborn', { lines: ['**Seen again:** 2026-02-01'] })),
  [path('Fresh')]: ledger(fresh('guessed'), fresh('doubted', { date: '2026-03-11' })),
  [path('News')]: ledger(
    checked({ date }),
    checked({
      date: '2026-01-20',
      title: 'Sent with old links',
      fix: 'Always build the link block from the input file.',
    }),
  ),
  [path('Team/Sales')]: ledger(checked(ZONES)),
  [path('Team/Hiring')]: ledger(
    checked({ ...ZONES, date: '2026-01-20', title: 'Meeting times were sent in UTC' }),
  ),
  [path('Old')]: ledger(...['elm', 'oak', 'ash'].map((name) => lone(name, { date: '2025-01-01' }))),
  [path('Wide')]: ledger(lone('boastful', { applies: 'Applies to everything.' })),
  [path('Soft')]: ledger(lone('timid', { fix: 'Maybe count twice.' })),
};

/** `prepare` runs before the queue is opened. Without it, this waits until the queue has all its items. */
export async function openQueue(options, prepare?) {
  const app = await openApp({ now, ...options });
  const { page } = app;
  await prepare?.(app);
  await app.runCommand('Open review queue');
  const open = page.locator('.ml-review:focus-within .ml-review-item');
  const finished = () =>
    page.locator('.ml-queue-head, .ml-empty-title', { hasText: /items?$|Nothing/ }).waitFor();
  if (!prepare) await finished();
  /** Waits until this item is selected, and has the keys. */
  const selected = (kind: string, words = '') =>
    open
      .filter({ has: page.locator('.ml-review-reason .ml-badge', { hasText: kind }), hasText: words })
      .waitFor({ state: 'attached' });
  const row = (words: string) => page.locator('.ml-queue-main', { hasText: words });
  return {
    ...app,
    row,
    selected,
    finished,
    tab: page.getByRole('tab', { name: /^Review/ }),
    titles: () => page.locator('.ml-queue-title').allTextContents(),
    remedies: () => page.locator('.ml-review-item .ml-review-remedies button').allTextContents(),
    async press(kind, words, key) {
      await selected(kind, words);
      await page.keyboard.press(key);
    },
    async save(name, text) {
      await field(page, name).fill(text);
      await submit(page);
      await formClosed(page);
    },
    async undone(times = 1) {
      await expect
        .poll(async () => (await app.notices()).filter((text) => text === 'Undone.').length)
        .toBe(times);
    },
  };
}
