import { describe, expect, it } from 'vitest';
import { conflictLine, conflictSides } from '../../../src/core/files/conflicts.ts';
import { loadIncidents } from '../../../src/core/fleet/incidents.ts';
import { claimableTasks } from '../../../src/core/fleet/tasks.ts';
import { checkAction } from '../../../src/core/guards/check.ts';
import { loadCatalog } from '../../../src/core/lessons/catalog/catalog.ts';
import { conflicted, incident, lessonRow, rows, STYLES } from '../../support/conflicts.ts';
import { guardLines, ledger, SEVEN_FIELDS } from '../../support/lessons.ts';
import { makeVault } from '../../support/vault.ts';

const LEDGER = 'MISTAKE_LEDGER.md';
const named = (title, more = {}) => ({ title, fix: `Fix ${title}.`, ...more });
const catalogOf = (text, path = LEDGER) => loadCatalog(makeVault({ [path]: text }).vault);

describe.each(STYLES)('in the %s style', (style) => {
  it.each(['\n', '\r\n'])('each side of entries cut in half is whole, with line end %j', async (eol) => {
    const [base, ours, theirs] = [[], [named('Alpha')], [named('Beta')]].map((added) =>
      ledger(named('Base'), ...added).replaceAll('\n', eol),
    );
    const text = conflicted(base, ours, theirs, style);
    expect(conflictSides(text)).toMatchObject({ ours: { text: ours }, theirs: { text: theirs } });
    const { lessons, problems } = await catalogOf(text);
    expect(lessons.map(({ title, fix, recheck }) => [title, fix, recheck])).toEqual(
      ['Base', 'Alpha', 'Beta'].map((title) => [title, `Fix ${title}.`, SEVEN_FIELDS.recheck]),
    );
    expect(lessons.map(({ line }) => text.split(eol)[line - 1])).toEqual(
      lessons.map(({ title }) => `## 2026-03-14: ${title}`),
    );
    expect(problems).toEqual([expect.objectContaining({ line: conflictLine(text) })]);
  });

  it('the guards of both sides block', async () => {
    const guarded = (word) => named(word, { lines: [guardLines(`block command \`${word}\``, word, 'ls')] });
    const text = conflicted(ledger(), ledger(guarded('wipe')), ledger(guarded('drop')), style);
    const { vault } = makeVault({ [LEDGER]: text });
    for (const command of ['wipe', 'drop']) {
      const { blocks } = await checkAction(vault, { places: [''], command, writes: [], tags: [] });
      expect(blocks.map(({ title }) => title)).toEqual([command]);
    }
  });

  it('incidents and tasks of both sides are listed', async () => {
    const task = (what) => `TASK\nid: task-0001\nstatus: open\nwhat: ${what}\n`;
    const [base, ours, theirs] = [[], [incident(2, 'Alpha')], [incident(2, 'Beta')]].map((added) =>
      rows(incident(1, 'Base'), ...added),
    );
    const { vault } = makeVault({
      'Fleet/incidents.md': conflicted(base, ours, theirs, style),
      'Fleet/tasks.md': conflicted('', task('Alpha'), task('Beta'), style),
    });
    const { items, problems } = await loadIncidents(vault);
    expect(items.map(({ what }) => what).sort()).toEqual(['Alpha', 'Base', 'Beta']);
    expect(problems).toHaveLength(1);
    expect((await claimableTasks(vault, 'editor')).items.map(({ what }) => what)).toEqual(['Alpha', 'Beta']);
  });
});

it('shows a lesson once when the sides differ only in its history', async () => {
  const [base, ours, theirs] = [[], ['**Seen again:** 2026-04-01'], ['**Seen again:** 2026-04-02']].map(
    (lines) => ledger({ lines }),
  );
  const { lessons } = await catalogOf(conflicted(base, ours, theirs));
  expect(lessons.map(({ seenAgain }) => seenAgain.map(({ date }) => date))).toEqual([
    ['2026-04-01', '2026-04-02'],
  ]);
});

it('shows both versions of a lesson that both sides reworded', async () => {
  const { lessons } = await catalogOf(
    conflicted(ledger({}), ledger({ fix: 'Ours.' }), ledger({ fix: 'Theirs.' })),
  );
  expect(lessons.map(({ fix }) => fix)).toEqual(['Ours.', 'Theirs.']);
  expect(new Set(lessons.map(({ id }) => id)).size).toBe(2);
});

it('reports an entry that git may have put under RETIRED with no conflict', async () => {
  const entry = (title, line) => `\n### ${title}\n\n- **What works:** It does.\n- ${line}\n`;
  const file = (last) =>
    `## DO NOT\n\n## SUCCESS PATTERNS\n\n## RETIRED\n${entry('One', '**Status:** retired 2026-04-01: old')}${entry('Two', last)}`;
  const linesOf = async (last) =>
    (await catalogOf(file(last), 'LESSONS.md')).problems.map(({ line }) => line);
  expect(await linesOf('**Id:** abcdefghij')).toEqual([12]);
  expect(await linesOf('**Status:** retired\n- **Id:** abcdefghij')).toEqual([]);
});

it('reads a conflict among rows that stand in a code fence', async () => {
  const [base, ours, theirs] = [[], [lessonRow(2, 'Alpha')], [lessonRow(2, 'Beta')]].map(
    (added) => `\`\`\`\n${rows(lessonRow(1, 'Base'), ...added)}\`\`\`\n`,
  );
  const { lessons } = await catalogOf(conflicted(base, ours, theirs), 'Fleet/lessons.md');
  expect(lessons.map(({ fix }) => fix)).toEqual(['Base', 'Alpha', 'Beta']);
});

it('leaves the markers that a lesson quotes, also inside a real conflict', async () => {
  const fix = 'Look for:\n\n```\n<<<<<<< HEAD\na\n=======\nb\n>>>>>>> main\n```';
  const [ours, theirs] = [named('Alpha', { fix }), named('Beta')].map((added) => ledger({ fix }, added));
  const sides = conflictSides(conflicted(ledger({ fix }), ours, theirs, 'diff3'));
  expect([sides.ours.text, sides.theirs.text]).toEqual([ours, theirs]);
});

it("reports a sync tool's copy of a fleet file", async () => {
  const copy = 'Fleet/incidents (conflicted copy).md';
  const { vault } = makeVault({ 'Fleet/incidents.md': incident(1, 'Base'), [copy]: incident(1, 'Base') });
  expect((await loadIncidents(vault)).problems.map(({ file }) => file)).toEqual([copy]);
});
