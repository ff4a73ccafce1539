import { describe, expect, test } from 'vitest';
import { confirmLessons } from '../../../src/core/lessons/changes/history.ts';
import { mergeLessons } from '../../../src/core/lessons/changes/merge.ts';
import { ledger, look } from '../../support/lessons.ts';
import { ID, open, OTHER, TODAY } from '../../support/recurrence.ts';
import { records, run } from '../../support/usage.ts';

describe('lessons that are never named', () => {
  const runs = (count, options) => Array.from({ length: count }, () => run([ID, OTHER], options)).flat();
  const other = { 'Blog/MISTAKE_LEDGER.md': ledger({ title: 'Blurry cover', lines: [`**Id:** ${OTHER}`] }) };
  const idle = async (events) =>
    (await open({ ...other, ...records(TODAY, events) }).items('unnamed')).map(({ lessons }) =>
      lessons.map(({ id }) => id),
    );

  test('make one item after many runs', async () => {
    expect(await idle(runs(19))).toEqual([]);
    expect(await idle(runs(20))).toEqual([[ID, OTHER]]);
  });

  test('do not include one whose merged duplicate was named', async () => {
    const { vault, items } = open({
      'MISTAKE_LEDGER.md': other['Blog/MISTAKE_LEDGER.md'],
      ...records(TODAY, runs(20, { named: [ID] })),
    });
    expect(await items('unnamed')).toMatchObject([{ lessons: [{ id: OTHER }] }]);
    const [[catalog, duplicate], [, survivor]] = [await look(vault, 'Stale'), await look(vault, 'Blurry')];
    await mergeLessons(vault, catalog, { duplicate, survivor, wording: 'survivor' });
    expect(await items('unnamed')).toEqual([]);
  });

  test('do not include one that was named or has blocked, or whose answers no hook read', async () => {
    expect(await idle([...runs(20), { event: 'named', ids: [ID] }])).toEqual([[OTHER]]);
    expect(await idle([...runs(20), { event: 'blocked', ids: [OTHER] }])).toEqual([[ID]]);
    expect(await idle(runs(30, { isAnswered: false }))).toEqual([]);
  });

  test('leave the item when a person confirms them', async () => {
    const { vault, source, items } = open(records(TODAY, runs(20)));
    await confirmLessons(vault, [await source()]);
    expect(await items('unnamed')).toEqual([]);
  });
});
