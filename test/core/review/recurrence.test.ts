import fs from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { loadCatalog } from '../../../src/core/lessons/catalog/catalog.ts';
import { confirmLessons, recordNextRun } from '../../../src/core/lessons/changes/history.ts';
import { retireLesson } from '../../../src/core/lessons/changes/retire.ts';
import { reviseLesson } from '../../../src/core/lessons/changes/revise.ts';
import { readRecurrence } from '../../../src/core/lessons/entries/read-entry.ts';
import { circumstancesText } from '../../../src/core/lessons/recurrence.ts';
import { moveToWorkflow } from '../../../src/core/review/move-to-workflow.ts';
import { outcomesOf } from '../../../src/core/review/outcomes.ts';
import { dismissItem } from '../../../src/core/review/remedies.ts';
import { reportRecurrence } from '../../../src/core/review/report-recurrence.ts';
import { guardLines, look, SHAPES } from '../../support/lessons.ts';
import { ID, LEDGER, open, OTHER, TODAY } from '../../support/recurrence.ts';
import { records, run } from '../../support/usage.ts';
import { makeVault } from '../../support/vault.ts';

const ANSWERS = Object.entries({
  'a confirmation': async ({ vault, source }) => confirmLessons(vault, [await source()]),
  'a passed test': async ({ vault, source }) =>
    recordNextRun(vault, await source(), { read: true, named: true, changed: true }),
  'a guard': ({ read, write }) =>
    write(LEDGER, read(LEDGER).replace('**Id:**', `${guardLines()}\n\n**Id:**`)),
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

  test.each(ANSWERS)('outlasts %s, which settles only a repeat within reach', async (_name, answer) => {
    const folder = open();
    await folder.again({ workflow: 'Team/Sales' });
    await folder.again();
    await answer(folder);
    expect(await folder.items()).toMatchObject([{ kind: 'scope' }]);
  });

  test('is not settled by a promotion that does not reach a folder with no lessons', async () => {
    const { again, items, promote } = open({ 'Shop/note.md': '' });
    await again({ workflow: 'Shop' });
    await promote('Team/News/AGENTS.md');
    expect(await items()).toMatchObject([{ kind: 'scope', folder: 'Shop' }]);
  });

  test.each([
    ['Team', 0],
    ['Team/Sales', 0],
    ['Team/News', 1],
  ])(
    'after the lesson went to %s and the top folder was renamed, makes %i items',
    async (workflow, count) => {
      const { vault, again, source, items, root } = open();
      await again({ workflow: 'Team/Sales' });
      await moveToWorkflow(vault, await loadCatalog(vault), await source(), workflow);
      fs.renameSync(join(root, 'Team'), join(root, 'Crew'));
      expect(await items()).toHaveLength(count);
    },
  );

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

  test.each(ANSWERS)('is not settled by %s on the source', async (_name, answer) => {
    const folder = open();
    await folder.promote(file);
    await folder.again();
    await answer(folder);
    expect(await folder.items()).toMatchObject([{ kind: 'recurred', lessons: [{ file }] }]);
  });

  test('is open if it is reported after the rule was confirmed, whatever its day', async () => {
    const { vault, source, items, promote } = open();
    await promote(file);
    const later = { ...vault, now: () => new Date('2026-03-20T12:00') };
    const rule = (await loadCatalog(vault)).lessons.find((lesson) => lesson.file === file);
    await confirmLessons(later, [rule, await source()]);
    await reportRecurrence(later, await loadCatalog(vault), await source(), { date: '2026-03-19' });
    expect(await items()).toMatchObject([{ kind: 'recurred', lessons: [{ file }] }]);
  });

  test.each([
    ['source', 1],
    ['rule', 0],
  ])('after the %s is retired, makes %i items', async (which, count) => {
    const { vault, again, items, promote } = open();
    await promote(file);
    await again();
    const catalog = await loadCatalog(vault);
    const lesson = catalog.lessons.find(({ id }) => (id === ID) === (which === 'source'));
    await retireLesson(vault, catalog, lesson, 'Ended');
    expect(await items('recurred')).toMatchObject(Array(count).fill({ lessons: [{ file }] }));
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

test.each(['AGENTS.md', 'Team/CLAUDE.md', '.claude/skills/check/SKILL.md'])(
  'a repeat that is reported on the rule in %s is written in its source',
  async (file) => {
    const { vault, source, items, promote, read } = open();
    await promote(file);
    const [before, catalog] = [read(file), await loadCatalog(vault)];
    const rule = catalog.lessons.find((lesson) => lesson.file === file);
    await reportRecurrence(vault, catalog, rule, { note: 'Copy them when in a hurry.' });
    expect(read(file)).toBe(before);
    expect((await source()).seenAgain).toMatchObject([
      { workflow: rule.workflow, note: 'Copy them when in a hurry.' },
    ]);
    expect(await items()).toMatchObject([{ kind: 'recurred', lessons: [{ file }] }]);
  },
);

test.each(['AGENTS.md', 'CLAUDE.md'])(
  'of two rules from one lesson, the one reported in %s is blamed',
  async (file) => {
    const { vault, items, promote } = open();
    for (const each of ['AGENTS.md', 'CLAUDE.md']) await promote(each);
    const catalog = await loadCatalog(vault);
    const rule = catalog.lessons.find((lesson) => lesson.file === file);
    await reportRecurrence(vault, catalog, rule, {});
    expect(await items()).toMatchObject([{ lessons: [{ file }] }]);
    await confirmLessons(vault, [rule]);
    expect(await items()).toEqual([]);
    expect(outcomesOf(await loadCatalog(vault), '', vault.now()).recurring).toMatchObject([
      { lesson: { file } },
    ]);
  },
);

test('a repeat from before a confirmation is open if it was reported after it, until the next one', async () => {
  const { vault, again, source, items } = open();
  await confirmLessons(vault, [await source()]);
  await again({ date: '2026-03-13' });
  expect(await items()).toMatchObject([{ reason: expect.stringContaining('again on 2026-03-13') }]);
  await confirmLessons(vault, [await source()]);
  expect(await items()).toEqual([]);
});

test('a dismissal does not hide a second repeat of its day, once the first has been answered', async () => {
  const { vault, again, source, items } = open();
  await again();
  await dismissItem(vault, (await items())[0]);
  expect(await items()).toEqual([]);
  await confirmLessons(vault, [await source()]);
  await again();
  expect(await items()).toHaveLength(1);
  await dismissItem(vault, (await items())[0]);
  expect(await items()).toEqual([]);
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
      against: fc.constant({ id: ID, state: OTHER }),
      reportedOn: fc.constant('2026-03-15'),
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
