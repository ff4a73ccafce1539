import fs from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { loadCatalog } from '../../../src/core/lessons/catalog/catalog.ts';
import { confirmLessons, recordNextRun } from '../../../src/core/lessons/changes/history.ts';
import { reviseLesson } from '../../../src/core/lessons/changes/revise.ts';
import { readRecurrence } from '../../../src/core/lessons/entries/read-entry.ts';
import { planPromotion } from '../../../src/core/lessons/promotion/promote.ts';
import { circumstancesText } from '../../../src/core/lessons/recurrence.ts';
import { outcomesOf } from '../../../src/core/review/outcomes.ts';
import { reviewQueue } from '../../../src/core/review/queue.ts';
import { reportRecurrence } from '../../../src/core/review/report-recurrence.ts';
import { foldUsage } from '../../../src/core/usage/fold.ts';
import { RECORDS_FOLDER } from '../../../src/core/usage/record.ts';
import { applyEdits } from '../../../src/core/vault/edits.ts';
import { ledger, look, SHAPES } from '../../support/lessons.ts';
import { records, run, SERVER } from '../../support/usage.ts';
import { makeVault } from '../../support/vault.ts';

const TODAY = '2026-03-14';
const ID = 'k3v7q2m5xa';
const OTHER = 'p4d6w2n7cd';
const LEDGER = 'Team/News/MISTAKE_LEDGER.md';

function open(files = {}, lines = []) {
  const folder = makeVault({
    [LEDGER]: ledger({
      title: 'Stale links',
      date: '2026-01-05',
      lines: ['**Confirmed:** 2026-01-05', ...lines, `**Id:** ${ID}`],
    }),
    'Team/Sales/01.instructions.md': 'Sell.\n',
    ...files,
  });
  const { vault } = folder;
  const source = async () => (await loadCatalog(vault)).lessons.find(({ id }) => id === ID);
  return {
    ...folder,
    source,
    again: async (report = {}) => reportRecurrence(vault, await loadCatalog(vault), await source(), report),
    items: async (...kinds) =>
      (await reviewQueue(vault, await loadCatalog(vault))).filter(({ kind }) =>
        (kinds.length > 0 ? kinds : ['recurred', 'scope']).includes(kind),
      ),
    promote: async (file) =>
      applyEdits(
        vault,
        await planPromotion(vault, { sources: [await source()], file, rule: 'Open every link first.' }),
      ),
    add: (more) => Object.entries(more).forEach(([path, text]) => folder.write(path, text)),
  };
}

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
  [{ date: '2026-03-15' }, 'is in the future'],
  [{ date: '03/04/2026' }, '03/04/2026'],
  [{ workflow: 'Team/Sale' }, 'There is no folder Team/Sale'],
  [{ workflow: '../Out' }, 'outside the vault'],
])('%o is refused, and nothing is written', async (report, cause) => {
  const { again, snapshot } = open();
  const before = snapshot();
  await expect(again(report)).rejects.toThrow(cause);
  expect(snapshot()).toEqual(before);
});

describe('a repeat in a workflow that the lesson does not reach', () => {
  test('is a matter of scope, until a rule reaches it', async () => {
    const { again, items, promote } = open({ 'Team/News/Old/note.md': '' });
    await again({ workflow: 'team/sales' });
    expect(await items()).toMatchObject([
      { kind: 'scope', folder: 'Team/Sales', reason: expect.stringContaining('promote it') },
    ]);
    await promote('Team/News/AGENTS.md');
    expect(await items()).toHaveLength(1);
    await promote('Team/AGENTS.md');
    expect(await items()).toEqual([]);
  });

  test('stays settled when the folders are renamed', async () => {
    const { again, items, promote, root } = open();
    await again({ workflow: 'Team/Sales' });
    await promote('Team/AGENTS.md');
    fs.renameSync(join(root, 'Team'), join(root, 'Crew'));
    expect(await items()).toEqual([]);
  });

  test('is not one in a folder below its own', async () => {
    const { again, items } = open({ 'Team/News/Old/note.md': '' });
    await again({ workflow: 'Team/News/Old' });
    expect(await items()).toMatchObject([{ kind: 'recurred' }]);
  });
});

describe.each(['AGENTS.md', 'MISTAKE_LEDGER.md'])('a repeat after a promotion to %s', (file) => {
  test("counts against the rule, and leaves the rule's file alone", async () => {
    const { vault, again, items, promote, read } = open();
    await promote(file);
    const before = read(file);
    await again({ workflow: 'Team/Sales', note: 'Once more.' });
    expect(read(file)).toBe(before);
    expect(await items()).toMatchObject([
      { kind: 'recurred', lessons: [{ file }], reason: expect.stringContaining('after it became a rule') },
    ]);
    expect(outcomesOf(await loadCatalog(vault), '', vault.now()).recurring).toMatchObject([
      { lesson: { file }, repeats: 1 },
    ]);
  });

  test('is answered on the rule, and a second one on the same day is open again', async () => {
    const { vault, again, items, promote, read, write } = open();
    await promote(file);
    await again();
    write(file, read(file).replaceAll('Open every link first', 'Click every link first'));
    const rule = (await loadCatalog(vault)).lessons.find((lesson) => lesson.file === file);
    await confirmLessons(vault, [rule]);
    expect(await items()).toEqual([]);
    await again();
    expect(await items()).toMatchObject([{ lessons: [{ file }] }]);
  });

  test('is not explained by a run in another workflow that named its source', async () => {
    const { vault, again, promote, add } = open();
    await promote(file);
    const { id } = (await loadCatalog(vault)).lessons.find((lesson) => lesson.file === file);
    add(records(TODAY, [...run([ID], { named: [ID] }), ...run([id])]));
    expect(await again({ workflow: 'Team/Sales' })).toMatchObject({ diagnosis: 'not-known' });
    expect(await again()).toMatchObject({ diagnosis: 'named' });
  });

  test('counts against the lesson if it is dated before', async () => {
    const { again, items, promote } = open();
    await promote(file);
    await again({ date: '2026-03-01' });
    expect(await items()).toMatchObject([{ lessons: [{ id: ID }] }]);
  });
});

test.each(Object.keys(SHAPES))('where and why are read back from %s', async (path) => {
  const { vault } = makeVault({ [path]: SHAPES[path], 'Q1 (old), #2 *new*/note.md': '' });
  const report = { workflow: 'Q1 (old), #2 *new*', note: '(named) twice' };
  const { lesson } = await reportRecurrence(vault, ...(await look(vault, 'Quote paths')), report);
  expect(lesson.seenAgain).toMatchObject([{ date: TODAY, ...report }]);
});

test('the circumstances of a recurrence never mix with its note', () => {
  const circumstances = fc.record(
    {
      workflow: fc.stringMatching(/^[a-z (),:]{0,12}$/),
      diagnosis: fc.constantFrom('not-delivered', 'not-named', 'named'),
      ruleState: fc.constant(OTHER),
    },
    { requiredKeys: [] },
  );
  fc.assert(
    fc.property(circumstances, fc.constantFrom('Twice.', '(named)', 'See `a`, named): b'), (each, note) => {
      expect(readRecurrence(`${TODAY}${circumstancesText(each)}: ${note}`)).toEqual({
        date: TODAY,
        note,
        ...each,
      });
    }),
  );
});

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

test('an edit from the command line reopens nothing that a person had settled', async () => {
  const { vault, again, source, items, read, write } = open();
  write(LEDGER, read(LEDGER).replace('When the template changes.', 'Every 30 days.'));
  await again();
  await confirmLessons(vault, [await source()]);
  await reviseLesson(vault, await source(), { applies: 'Issues with links.' });
  expect(await items('recurred', 'due', 'unconfirmed')).toMatchObject([{ kind: 'unconfirmed' }]);
  await again();
  expect(await items()).toMatchObject([{ reason: expect.stringContaining('It happened again on') }]);
});
