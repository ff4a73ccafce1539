import fs from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { loadCatalog } from '../../../src/core/lessons/catalog/catalog.ts';
import { recordNextRun } from '../../../src/core/lessons/changes/history.ts';
import { mergeLessons } from '../../../src/core/lessons/changes/merge.ts';
import { outcomesOf } from '../../../src/core/review/outcomes.ts';
import { reportRecurrence } from '../../../src/core/review/report-recurrence.ts';
import { foldUsage } from '../../../src/core/usage/fold.ts';
import { observedAnswers } from '../../../src/core/usage/next-run.ts';
import { MOST_USAGE_BYTES, RECORDS_FOLDER } from '../../../src/core/usage/record.ts';
import { loadUsage } from '../../../src/core/usage/usage.ts';
import { ledger, look } from '../../support/lessons.ts';
import { ID, LEDGER, open, OTHER, TODAY } from '../../support/recurrence.ts';
import { records, run, SERVER } from '../../support/usage.ts';

describe('a mistake that comes back is explained', () => {
  const LATE = run([ID], { named: [ID], isLate: true }).slice(1);
  const EARLIER = records('2026-03-01', run([OTHER]));
  const CASES = [
    ['no hook ran', [], 'not-known', 'no hook was watching'],
    ['hooks ran without the lesson', run([OTHER]), 'not-delivered', 'never reached the agent'],
    ['it came, and the answer did not name it', run([ID]), 'not-named', 'arrived and was not named'],
    ['the answer named it', run([ID], { named: [ID] }), 'named', 'the rule is wrong'],
    ['no answer was read', run([ID], { isAnswered: false }), 'not-known', 'no hook read'],
    ['only the correction brought it', [...run([OTHER]), ...LATE], 'not-delivered', 'never reached'],
    ['only the apology named it', [...run([ID]), LATE.at(-1)], 'not-named', 'was not named'],
    [
      'an earlier run named it, and the last did not',
      [...run([ID], { named: [ID] }), ...run([ID])],
      'not-named',
      'was not named',
    ],
    [
      "an earlier run named it, and the last one's answer was not read",
      [...run([ID], { named: [ID] }), ...run([ID], { isAnswered: false })],
      'not-known',
      'no hook read',
    ],
    [
      'only a guard of another lesson was seen',
      [{ event: 'blocked', ids: [OTHER] }],
      'not-known',
      'no hook was',
    ],
  ];

  test.each(CASES)('when %s', async (_, events, diagnosis, words) => {
    const { again, items } = open(events.length > 0 ? records(TODAY, events) : {});
    expect(await again()).toMatchObject({ diagnosis, why: expect.stringContaining(words) });
    expect(await items()).toMatchObject([
      { kind: 'recurred', diagnosis, reason: expect.stringContaining(words) },
    ]);
  });

  test.each(CASES)('from a line typed by hand and a summary, when %s', async (_, events, diagnosis) => {
    const { vault, root, items } = open({ ...EARLIER, ...records('2026-03-10', events) }, [
      '**Seen again:** 2026-03-10',
    ]);
    await foldUsage(vault);
    fs.rmSync(join(root, RECORDS_FOLDER), { recursive: true });
    expect(await items()).toMatchObject([{ diagnosis }]);
  });

  test('by what came before it, whatever later runs of that day do', async () => {
    const { again, items, add, read } = open(records(TODAY, run([OTHER])));
    await again({ note: 'In the footer.' });
    expect(read(LEDGER)).toContain(`**Seen again:** ${TODAY} (never delivered): In the footer.`);
    add(records(TODAY, [...run([OTHER]), ...run([ID], { named: [ID] })]));
    expect(await items()).toMatchObject([{ diagnosis: 'not-delivered' }]);
  });

  test('not by a later run, when no hook was watching at the time', async () => {
    const { again, items, add, read } = open(EARLIER);
    await again();
    add(records(TODAY, run([ID], { named: [ID] })));
    expect(read(LEDGER)).toContain(`**Seen again:** ${TODAY} (not known)`);
    expect(await items()).toMatchObject([{ diagnosis: 'not-known' }]);
  });

  test('not by hooks that were connected after it', async () => {
    const { again, items, add } = open();
    await again();
    add(records(TODAY, run([ID], { named: [ID] })));
    expect(await items()).toMatchObject([{ diagnosis: 'not-known' }]);
  });

  const torn = (files) =>
    Object.fromEntries(Object.entries(files).map(([path, text]) => [path, text.slice(0, -9)]));
  test.each([
    ["the day's records are torn", torn(records(TODAY, run([ID], { named: [ID] }))), TODAY, 'is damaged'],
    [
      'a summary is cut short',
      { ...records(TODAY, run([OTHER])), [`Logs/usage/device-${SERVER}.md`]: '# Les' },
      TODAY,
      'is damaged',
    ],
    [
      'two devices differ',
      { ...records(TODAY, run([ID])), ...records(TODAY, run([ID], { named: [ID] }), SERVER) },
      TODAY,
      'cannot tell in which',
    ],
    ['the lesson is younger', records('2026-01-04', run([OTHER])), '2026-01-04', 'not been written yet'],
  ])('as not known when %s', async (_, files, date, words) => {
    expect(await open(files).again({ date })).toMatchObject({
      diagnosis: 'not-known',
      why: expect.stringContaining(words),
    });
  });

  test('as not synced on a device that has no hooks, until a summary has a later day', async () => {
    const { vault, root, again, add } = open();
    const sync = async (day) => {
      add(records(day, run([OTHER]), SERVER));
      await foldUsage(vault);
      fs.rmSync(join(root, RECORDS_FOLDER), { recursive: true });
    };
    await sync('2026-03-13');
    expect((await again()).why).toContain('not synced');
    await sync(TODAY);
    expect(await again({ date: '2026-03-13' })).toMatchObject({ diagnosis: 'not-delivered' });
  });

  test('as not known once recording has been turned off', async () => {
    const { vault, source } = open(records(TODAY, run([OTHER])));
    const off = { ...vault, settings: { ...vault.settings, recordUsage: false } };
    const { diagnosis } = await reportRecurrence(off, await loadCatalog(vault), await source(), {});
    expect(diagnosis).toBe('not-known');
  });

  test('not as undelivered a second time, once the first correction has brought it', async () => {
    const { again } = open(records(TODAY, [...run([OTHER]), ...LATE]));
    expect([(await again()).diagnosis, (await again()).diagnosis]).toEqual(['not-delivered', 'not-known']);
  });

  test('by the records of its own day, and counts in its own month', async () => {
    const { vault, again } = open({
      ...records('2026-02-20', run([ID])),
      ...records(TODAY, run([ID], { named: [ID] })),
    });
    expect(await again({ date: '20 February 2026' })).toMatchObject({ diagnosis: 'not-named' });
    const { months } = outcomesOf(await loadCatalog(vault), '', vault.now());
    expect(months.map(({ repeated }) => repeated)).toEqual([0, 1, 0]);
  });

  test('only once another device in use has had time to sync', async () => {
    const { vault, root, again, add, items } = open(records('2026-03-13', run([ID]), SERVER));
    await foldUsage(vault);
    fs.rmSync(join(root, RECORDS_FOLDER), { recursive: true });
    add(records(TODAY, run([OTHER])));
    expect(await again()).toMatchObject({
      diagnosis: 'not-known',
      why: expect.stringContaining('not synced'),
    });
    add(records(TODAY, run([ID]), SERVER));
    expect(await items()).toMatchObject([{ diagnosis: 'not-named' }]);
  });

  test.each([
    [{ read: false, named: false, changed: false }, 'not-delivered'],
    [{ read: true, named: false, changed: false }, 'not-named'],
    [{ read: true, named: true, changed: false }, 'named'],
  ])('by the answers of a failed test: %o', async (answers, diagnosis) => {
    const { vault, source, items } = open();
    await recordNextRun(vault, await source(), answers);
    expect(await items()).toMatchObject([{ diagnosis }]);
    expect(outcomesOf(await loadCatalog(vault), '', vault.now()).tests).toEqual({ passed: 0, failed: 1 });
  });
});

test.each([
  ['full', 0.995],
  ['too large', 1.2],
])('a day whose records are %s explains nothing, and fills in no test', async (_, share) => {
  const [[path, text]] = Object.entries(records(TODAY, run([OTHER])));
  const { vault, again, source } = open({
    ...records('2026-03-13', run([ID], { named: [ID] })),
    [path]: text.repeat((MOST_USAGE_BYTES * share) / text.length),
  });
  const usage = await loadUsage(vault);
  expect(usage.problems).toMatchObject([{ file: path }]);
  expect(observedAnswers(usage, await loadCatalog(vault), await source(), TODAY)).toBeNull();
  expect(await again()).toMatchObject({ diagnosis: 'not-known' });
});

test('what reached the agent before two merges has still reached it', async () => {
  const { vault } = open({
    'MISTAKE_LEDGER.md': ledger({ title: 'Second' }, { title: 'Third' }),
    ...records(TODAY, run([ID])),
  });
  for (const [from, into] of [
    ['Stale', 'Second'],
    ['Second', 'Third'],
  ]) {
    const [[catalog, duplicate], [, survivor]] = [await look(vault, from), await look(vault, into)];
    await mergeLessons(vault, catalog, { duplicate, survivor, wording: 'survivor' });
  }
  expect(await reportRecurrence(vault, ...(await look(vault, 'Third')), {})).toMatchObject({
    diagnosis: 'not-named',
  });
});
