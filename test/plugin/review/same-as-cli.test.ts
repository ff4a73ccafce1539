import { expect, test } from 'vitest';
import { syntheticLessons } from '../../bench/support/lessons.mjs';
import { ledger } from '../../support/lessons.ts';
import { cliFor } from '../agents/built-cli.ts';
import { checked, lone, now, openQueue, path, ZONES } from './fixtures.ts';

/** Selects each item in turn, and gives its reason and the ids of the lessons that it shows. */
function readQueue({ page }) {
  return page.evaluate(async () => {
    const items = [];
    const press = async (key) => {
      const row = document.querySelector('.is-selected > .ml-queue-main');
      row.focus();
      row.dispatchEvent(new KeyboardEvent('keydown', { key, bubbles: true, cancelable: true }));
      await new Promise((resolve) => setTimeout(resolve));
    };
    await press('Home');
    for (let left = Number(document.querySelector('[aria-setsize]').ariaSetSize); left > 0; left--) {
      const ids = [...document.querySelectorAll('.ml-review-lesson .ml-card-history > :last-child dd')];
      items.push([document.querySelector('.ml-review-reason').lastChild.textContent, ids[0]?.textContent]);
      await press('ArrowDown');
    }
    return items;
  });
}

async function expectSame(app) {
  const printed = JSON.parse(cliFor(app.root)(['review', '--json', '--now', now]).stdout);
  const expected = printed.map(({ kind, reason, ids }) => [reason, kind === 'incident' ? undefined : ids[0]]);
  await expect.poll(() => readQueue(app), { timeout: 30_000 }).toEqual(expected);
  return printed;
}

test('the demo vault has the same items in the view as in the CLI', async () => {
  expect((await expectSame(await openQueue({ demo: true }))).length).toBeGreaterThan(5);
});

test('a vault of over 500 lessons has the same items after each edit', { timeout: 120_000 }, async () => {
  const lessons = syntheticLessons(600).map((values) =>
    checked({ ...values, applies: 'Here.', date: '2026-01-10' }),
  );
  const workflow = (at) => lessons.slice(at * 20, at * 20 + 20);
  const files = Object.fromEntries(
    Array.from({ length: 30 }, (_, at) => [path(`W${at}`), ledger(...workflow(at))]),
  );
  const app = await openQueue({
    files: { ...files, [path('Sales')]: ledger(checked(ZONES), lone('timid', { fix: 'Maybe.' })) },
  });
  const repeats = async () => (await expectSame(app)).filter(({ kind }) => kind === 'repeat').length;
  const before = await repeats();

  const again = { ...ZONES, title: 'Guests came early', task: 'Plan the interview.' };
  app.write(path('W3'), ledger(...workflow(3), checked(again)));
  expect(await repeats()).toBe(before + 1);

  // Words of the pair become common, which changes how alike two lessons are that nobody edited.
  const words = `${ZONES.cause} ${ZONES.fix}`.split(' ');
  const common = workflow(7).map((values, at) => ({ ...values, task: words.slice(at % 5).join(' ') }));
  app.write(path('W7'), ledger(...common, lone('hedged', { fix: 'Perhaps.' })));
  await repeats();
  app.write(path('W3'), ledger(...workflow(3)));
  await repeats();
});

test(
  'the view follows hidden folders, and resolves a link into one as the CLI does',
  { timeout: 120_000 },
  async () => {
    const hidden = 'App/.learnings/LEARNINGS.md';
    const learning = (more) =>
      `## [LRN-20260110-001] correction\n\n**Status**: resolved\n${more}\n### Summary\nQuote every path\n`;
    const files = {
      [hidden]: learning(''),
      [path('App')]: ledger(
        lone('watcher', { recheck: 'If [[LEARNINGS]] changes.' }),
        lone('timid', { fix: 'Maybe.' }),
      ),
    };
    const app = await openQueue({ files });
    expect((await expectSame(app)).map(({ kind }) => kind)).toEqual(['wording']);
    app.write(hidden, learning('**Seen again**: 2026-02-01\n'));
    expect((await expectSame(app)).map(({ kind }) => kind)).toEqual(['recurred', 'wording']);
  },
);
