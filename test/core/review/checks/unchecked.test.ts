import { expect, it } from 'vitest';
import { loadCatalog } from '../../../../src/core/lessons/catalog/catalog.ts';
import { confirmLessons } from '../../../../src/core/lessons/changes/history.ts';
import { countOfItems, reviewQueue } from '../../../../src/core/review/queue.ts';
import { dismissItem } from '../../../../src/core/review/remedies.ts';
import { ledger } from '../../../support/lessons.ts';
import { makeVault } from '../../../support/vault.ts';

const NEWS = 'News/MISTAKE_LEDGER.md';
const entries = (count, date) => Array.from({ length: count }, (_, at) => ({ title: `${date} ${at}`, date }));

async function unconfirmed(vault, day = '2026-03-14') {
  const then = { ...vault, now: () => new Date(`${day}T12:00`) };
  return (await reviewQueue(then, await loadCatalog(vault))).filter(({ kind }) => kind === 'unconfirmed');
}

it('keeps an unconfirmed entry in the queue for years, until a person confirms it', async () => {
  const { vault } = makeVault({ [NEWS]: ledger({ date: '2026-03-01' }) });
  for (const day of ['2026-03-01', '2026-04-01', '2036-01-01'])
    expect(await unconfirmed(vault, day)).toMatchObject([{ lessons: [{ date: '2026-03-01' }] }]);
  await confirmLessons(vault, (await unconfirmed(vault))[0].lessons);
  expect(await unconfirmed(vault, '2036-01-01')).toEqual([]);
});

it("lists recent entries one by one, and then each workflow's older ones as one item", async () => {
  const { vault } = makeVault({
    [NEWS]: ledger(...entries(300, '2026-02-11'), ...entries(2, '2026-02-12')),
    'Site/MISTAKE_LEDGER.md': ledger(...entries(3, '2024-01-01')),
  });
  const items = await unconfirmed(vault);
  expect(items.map(({ lessons }) => lessons.length)).toEqual([1, 1, 300, 3]);
  expect(items[2].reason).toContain('300 entries in News');
  expect([countOfItems(items), countOfItems(items.slice(0, 2))]).toEqual(['4 (305 lessons)', '2']);
});

it('does not bring a dismissed entry back when it joins the older ones', async () => {
  const { vault } = makeVault({ [NEWS]: ledger(...entries(3, '2026-03-01')) });
  await dismissItem(vault, (await unconfirmed(vault))[0]);
  const [older] = await unconfirmed(vault, '2026-06-01');
  expect(older.lessons.map(({ title }) => title)).toEqual(['2026-03-01 1', '2026-03-01 2']);
});

it('does not let the dismissal of the older entries hide one that grows old later', async () => {
  const { vault } = makeVault({ [NEWS]: ledger(...entries(2, '2025-01-01'), ...entries(1, '2026-03-01')) });
  await dismissItem(vault, (await unconfirmed(vault))[1]);
  expect(await unconfirmed(vault)).toHaveLength(1);
  const later = await unconfirmed(vault, '2026-06-01');
  expect(later.flatMap(({ lessons }) => lessons.map(({ title }) => title))).toContain('2026-03-01 0');
});
