import { describe, expect, it } from 'vitest';
import { guardRecords } from '../../../src/core/guards/guard.ts';
import { saveGuards } from '../../../src/core/guards/save.ts';
import { loadCatalog } from '../../../src/core/lessons/catalog/catalog.ts';
import { parseLessonFile } from '../../../src/core/lessons/catalog/parse.ts';
import { addLesson } from '../../../src/core/lessons/changes/add.ts';
import { locate } from '../../../src/core/lessons/changes/checked-change.ts';
import { finishDraft } from '../../../src/core/lessons/changes/drafts.ts';
import { editLesson } from '../../../src/core/lessons/changes/edit-fields.ts';
import { confirmLessons, recordRecurrence } from '../../../src/core/lessons/changes/history.ts';
import { mergeLessons } from '../../../src/core/lessons/changes/merge.ts';
import { cutEntry } from '../../../src/core/lessons/changes/move.ts';
import { moveFiles } from '../../../src/core/lessons/changes/move-files.ts';
import { redactSecrets } from '../../../src/core/lessons/changes/redact.ts';
import { restoreLesson, retireLesson } from '../../../src/core/lessons/changes/retire.ts';
import { promote } from '../../../src/core/lessons/promotion/promote.ts';
import { DEFAULT_SETTINGS } from '../../../src/core/settings/settings.ts';
import { look, parse, SAVED_AS, TABLE, withoutIds } from '../../support/lessons.ts';
import { makeVault } from '../../support/vault.ts';

const PATH = 'tasks/lessons.md';
const HEADER = '| Mistake | Fix |\n|---|---|\n';
const GUARD = {
  action: 'block',
  on: 'command',
  pattern: 'rm (-rf|-fr)',
  stops: ['rm -rf a'],
  allows: ['rm a'],
};
const TOKEN = `ghp_${'a1B2'.repeat(9)}`;
const readAs = (as, text) =>
  parseLessonFile({ ...DEFAULT_SETTINGS, sources: [{ path: PATH, as }] }, PATH, text);
const states = (text) =>
  parse(PATH, text).lessons.map(({ title, status }) => `${title.split(' ')[0]} ${status}`);

/** The text with the lesson at this index retired. */
async function retired(text, index) {
  const { vault, read } = makeVault({ [PATH]: text });
  const catalog = await loadCatalog(vault);
  await retireLesson(vault, catalog, catalog.lessons[index], 'Fixed');
  return read(PATH);
}

describe('reading', () => {
  it.each([
    [
      'colour codes around its lines',
      '\u001b[32m| Mistake | Fix |\u001b[0m\n|---|---|\n\u001b[1m| Late | Hurry |\u001b[0m\n',
      [['Late', 'Hurry']],
    ],
    ['no outer pipes', 'Mistake | Fix\n--- | :-:\nLate | Hurry\n', [['Late', 'Hurry']]],
    ['an escaped pipe', `${HEADER}| a \\| b | \`c \\| d\` |\n`, [['a | b', '`c | d`']]],
    [
      'a pipe in code and in a link',
      `${HEADER}| \`ls | wc\` lied | See [[a|b]] |\n`,
      [['`ls | wc` lied', 'See [[a|b]]']],
    ],
    ['lone backticks', `${HEADER}| A \` in it | Escape \` |\n`, [['A ` in it', 'Escape `']]],
    ['line breaks', `${HEADER}| Late | One<br>Two<br/>No \`<br>\` |\n`, [['Late', 'One\nTwo\nNo `<br>`']]],
    [
      'ragged rows',
      `${HEADER}| Late |\n| Lost | a | b | |\n`,
      [
        ['Late', null],
        ['Lost', 'a | b'],
      ],
    ],
    [
      'a row after a blank line',
      `${HEADER}| A | B |\n\n| C | D |\n`,
      [
        ['A', 'B'],
        ['C', 'D'],
      ],
    ],
    [
      'placeholders',
      `${HEADER}| [what] | [rule] |\n| | |\n| - | - |\n| _(none yet)_ | |\n| Mistake | Fix |\n`,
      [],
    ],
    ['other columns', '| Model | Price |\n|---|---|\n| Small one | Little |\n', []],
    ['a list of things to do', '| Action | Owner |\n|---|---|\n| Buy stamps | Ann |\n', []],
  ])('a table with %s', (_, text, expected) => {
    const { lessons } = parse(PATH, `# Lessons\n\n${text}`);
    expect(lessons.map(({ wentWrong, fix }) => [wentWrong, fix])).toEqual(expected);
  });

  it('takes a row at the end of the file for one of the table above, and for no part of a bullet', () => {
    const text = `${TABLE}\n## Patterns\n- Ask before you delete.\n| 2026-03-09 | self | Appended blindly | Look |\n`;
    expect(parse(PATH, text).lessons.slice(3)).toMatchObject([
      { text: 'Ask before you delete.' },
      { title: 'Appended blindly', fix: 'Look', date: '2026-03-09' },
    ]);
  });

  it("takes a number, an id, a source and a status for the writer's own", () => {
    const text =
      '| # | Id | Source | Status | Lesson |\n|-|-|-|-|-|\n| 1 | abcdefghij | self | open | Weigh it. |\n';
    const [lesson] = parse(PATH, text).lessons;
    expect(lesson).toMatchObject({ title: 'Weigh it', status: 'active' });
    expect(lesson.id).not.toBe('abcdefghij');
    expect(lesson.fields.map(({ key }) => key)).toEqual([null, null, null, null, 'fix']);
  });

  it('reads any table when it is told to, and keeps its columns', () => {
    const [lesson] = readAs(
      'table',
      '| # | Area | Observed thing |\n|-|-|-|\n| 1 | CI | Caches go stale. |\n',
    ).lessons;
    expect(lesson.title).toBe('Caches go stale');
    expect(lesson.fields.map(({ label }) => label)).toEqual(['#', 'Area', 'Observed thing']);
  });
});

describe('changing a row', () => {
  it.each(Object.entries(SAVED_AS))(
    'retiring and restoring leaves only the id, in a file %s',
    async (_, save) => {
      const { vault, read } = makeVault({ [PATH]: save(TABLE) });
      const { id } = await retireLesson(vault, ...(await look(vault, 'Last')), 'Fixed');
      const item = `${TABLE}\n- **About the row:** 2026-03-01 | Last week's links went out | Build them anew\n`;
      expect(withoutIds(read(PATH))).toBe(save(`${item}  - **Status:** retired 2026-03-14: Fixed\n`));
      await restoreLesson(vault, ...(await look(vault, 'Last')));
      expect(read(PATH)).toBe(save(`${item}  - **Id:** ${id}\n`));
    },
  );

  it('keeps a confirmation, a recurrence, a guard and a promotion, and leaves the table alone', async () => {
    const { vault, read } = makeVault({ [PATH]: `${TABLE}## Next\n` });
    const row = async () => (await look(vault, 'Quote paths'))[1];
    await confirmLessons(vault, [await row()]);
    await recordRecurrence(vault, await row(), 'In a | pipe');
    await saveGuards(vault, await row(), [{ guard: GUARD }]);
    await promote(vault, { sources: [await row()], file: 'AGENTS.md', rule: 'Always quote.' });
    await retireLesson(vault, ...(await look(vault, 'Always quote')), 'Too wide');
    await restoreLesson(vault, ...(await look(vault, 'Always quote')));
    expect(await row()).toMatchObject({
      confirmed: '2026-03-14',
      seenAgain: [{ note: 'In a | pipe' }],
      promoted: [{ to: { path: 'AGENTS' } }],
    });
    expect(guardRecords(await row())).toHaveLength(1);
    expect((await look(vault, 'Always quote'))[1]).toMatchObject({
      status: 'active',
      sources: [{ id: (await row()).id }],
    });
    expect(read(PATH).startsWith(TABLE) && read(PATH).endsWith('\n## Next\n')).toBe(true);
    expect((await loadCatalog(vault)).problems).toEqual([]);
  });

  it('edits a cell in its place, and puts what has no column beside the table', async () => {
    const { vault, read } = makeVault({ [PATH]: TABLE });
    const [, lesson] = await look(vault, 'First');
    const typed = { title: 'Haste', date: '2026-01-06', wentWrong: 'Ran', fix: 'a | b\nc', tags: '#x' };
    expect(await editLesson(vault, lesson, typed)).toMatchObject({
      ...typed,
      tags: ['x'],
      id: lesson.id,
      warnings: [],
    });
    expect(read(PATH)).toContain(
      TABLE.replace('05 | self | First slip of the year | Count to ten', '06 | self | Ran | a \\| b<br>c'),
    );
  });

  it('merges two equal rows, and keeps the survivor when one of them is deleted', async () => {
    const row = '| Late | Hurry |\n';
    const { vault, read } = makeVault({ [PATH]: HEADER + row + row.replace('Late', 'Late ') });
    const catalog = await loadCatalog(vault);
    const [survivor, duplicate] = catalog.lessons;
    await mergeLessons(vault, catalog, { survivor, duplicate, wording: 'survivor' });
    expect(states(read(PATH)).sort()).toEqual(['Late active', 'Late retired']);
    expect(parse(PATH, read(PATH).replace(row, '')).lessons).toMatchObject([
      { id: survivor.id, status: 'active' },
    ]);
  });

  it('keeps the ids when the file moves', async () => {
    const { vault } = makeVault({
      [PATH]: `${await retired(TABLE, 1)}\n## More\n\n${HEADER}| A | B |\n| A | B |\n`,
    });
    const ids = async () => (await loadCatalog(vault)).lessons.map(({ id, status }) => id + status);
    const before = await ids();
    await moveFiles(vault, [{ from: PATH, to: 'App/MISTAKES.md' }]);
    expect(await ids()).toEqual(before);
  });

  it('cuts a row together with its item', async () => {
    const text = await retired(TABLE, 2);
    const { outline } = cutEntry(
      DEFAULT_SETTINGS,
      locate(DEFAULT_SETTINGS, parse(PATH, text).lessons[2], text),
    );
    expect(outline.text).toBe(TABLE.replace(/.*Last.*\n/, ''));
  });

  it('restores a row from an archive as an entry', async () => {
    const { vault, read } = makeVault({ 'LESSONS_ARCHIVE.md': TABLE, 'LESSONS.md': '- Ask first.\n' });
    const [catalog, { id }] = await look(vault, 'Last');
    await restoreLesson(vault, catalog, (await look(vault, 'Last'))[1]);
    expect((await look(vault, 'Last'))[1]).toMatchObject({ id, file: 'LESSONS.md', status: 'active' });
    expect(read('LESSONS.md')).toContain('Build them anew');
    expect(read('LESSONS_ARCHIVE.md')).toBe(TABLE.replace(/.*Last.*\n/, ''));
  });

  it('masks a secret in a cell, copies none beside the table, and redacts it', async () => {
    const text = `| Mistake | Fix | Password |\n|-|-|-|\n| Sent ${TOKEN} around | Rotate | Tr0ub4dor-x91 |\n\n| Late | Hurry | c0rrect-H0rse7 |\n`;
    const { vault, read } = makeVault({ [PATH]: text });
    expect(JSON.stringify((await loadCatalog(vault)).lessons)).not.toMatch(/a1B2|ub4dor|H0rse/);
    await retireLesson(vault, ...(await look(vault, 'Sent')), 'Old');
    expect(read(PATH).match(/a1B2a1B2\w+|ub4dor/g)).toHaveLength(2);
    await redactSecrets(vault, PATH);
    expect(read(PATH)).not.toMatch(/a1B2|ub4dor|H0rse/);
    expect(parse(PATH, read(PATH))).toMatchObject({
      lessons: [{ status: 'retired', warnings: [] }, {}],
      problems: [],
    });
  });
});

describe('the item beside a table', () => {
  const [first, quote, last] = TABLE.split('\n').slice(5);

  it.each([
    [
      'sorted',
      (text) => text.replace(`${first}\n${quote}`, `${quote}\n${first}`),
      'Quote retired,First active,Last active',
    ],
    ['deleted', (text) => text.replace(`${first}\n`, ''), 'Quote retired,Last active'],
    [
      'padded',
      (text) => text.replace(/^\|.*/gm, (row) => row.replaceAll(' |', '    |')),
      'First active,Quote retired,Last active',
    ],
    [
      'appended',
      (text) => `${text}| 2026-03-09 | self | New one | Do |\n`,
      'First active,Quote retired,Last active,New active',
    ],
    [
      'given another source',
      (text) => text.replace('| user |', '| self |'),
      'First active,Quote retired,Last active',
    ],
    [
      'reworded',
      (text) => text.replace('Put double quotes', 'Set quotes'),
      'First active,Quote retired,Last active',
    ],
  ])('finds its row after rows were %s', async (_, change, expected) => {
    const text = change(await retired(TABLE, 1));
    expect(states(text).join()).toBe(expected);
    expect(parse(PATH, text).problems).toEqual([]);
  });

  it("takes a reworded row's words at the next change", async () => {
    const { vault, read } = makeVault({ [PATH]: (await retired(TABLE, 1)).replace('Put double', 'Set') });
    expect((await look(vault, 'Quote'))[1].warnings).toEqual([expect.stringContaining('reworded')]);
    expect(await restoreLesson(vault, ...(await look(vault, 'Quote')))).toMatchObject({ warnings: [] });
    expect(read(PATH)).not.toContain('Put double');
  });

  it('is reported when its row is rewritten', async () => {
    const text = (await retired(TABLE, 2)).replace(last, '| 2026-03-01 | self | Old news | Check it |');
    expect(parse(PATH, text).problems).toMatchObject([
      { line: 10, message: expect.stringContaining('retirement') },
    ]);
  });

  it('does not pass to a lookalike, nor to an equal row of another table, when its row is deleted', async () => {
    const row = '| Used npm to install the packages | Use pnpm |\n';
    for (const other of [row.replace('npm', 'yarn'), `\n${HEADER}${row}`]) {
      const text = await retired(`${HEADER}| A | B |\n${row}${other}`, 1);
      expect(states(text)).toEqual(['A active', 'Used retired', 'Used active']);
      expect(states(text.replace(row, ''))).toEqual(['A active', 'Used active']);
    }
  });

  it('leaves the other of two equal rows active when the retired one is deleted', async () => {
    const row = '| Late | Hurry |\n';
    const text = await retired(HEADER + row + row, 1);
    expect(states(text)).toEqual(['Late active', 'Late retired']);
    expect(states(text.replace(row, ''))).toEqual(['Late active']);
  });

  it('tells rows apart that differ only in their number', async () => {
    const text = await retired('| # | Lesson |\n|-|-|\n| 1 | Hurry |\n| 2 | Hurry |\n', 1);
    expect(states(text)).toEqual(['Hurry active', 'Hurry retired']);
  });

  it.each(['bullets', 'headings', 'note'])(
    'is no lesson, and is reported, in a file that is read as %s',
    async (as) => {
      const { lessons, problems } = readAs(as, await retired(TABLE, 1));
      expect(lessons.filter(({ status, title }) => status === 'retired' || /About/.test(title))).toEqual([]);
      expect(problems).toContainEqual(expect.objectContaining({ line: 10 }));
    },
  );
});

describe('adding', () => {
  const values = { title: 'Sent twice', wentWrong: 'Sent twice.', cause: 'A retry.', fix: 'Record a | b.' };
  const add = (vault, more = {}) =>
    addLesson(vault, { workflow: '', file: PATH, values, draft: false, confirmed: false, ...more });

  it('writes the next row, and what has no column beside the table', async () => {
    const table = '| # | Mistake | Fix |\n|-|-|-|\n| L-09 | Late | Hurry |\n';
    const { vault, read } = makeVault({ [PATH]: `${table}\n## Other\n\n- Ask first.\n` });
    expect(await add(vault)).toMatchObject({ ...values, date: '2026-03-14', format: 'table' });
    expect(read(PATH)).toContain(`${table}| L-10 | Sent twice. | Record a \\| b. |\n\n- **About the row:**`);
  });

  it("fills a napkin's empty table", async () => {
    const { vault } = makeVault({
      [PATH]: `# Napkin\n\n## Corrections\n${HEADER}\n## Patterns\n- Ask first.\n`,
    });
    expect(await add(vault)).toMatchObject({ format: 'table', line: 6 });
  });

  it.each([
    [{ section: 'Shell' }, '# Notes\n\n## Shell\n\n## People\n\n- Ann\n'],
    [{ section: 'Shell' }, '# Notes\n\n## Shell\n\n- Ask first.\n\n## People\n\n- Ann\n'],
    [{ section: 'Shell', as: 'bullets' }, '# Notes\n\n## Shell\n\n## People\n\n- Ann\n'],
    [{ as: 'bullets' }, ''],
    [{ as: 'headings' }, '# Notes\n'],
  ])('reads back in a file that is read with %j', async (reading, text) => {
    const { vault } = makeVault({ [PATH]: text }, { settings: { sources: [{ path: PATH, ...reading }] } });
    const { id } = await add(vault);
    expect((await look(vault, 'Sent twice'))[1]).toMatchObject({ id, cause: 'A retry.' });
  });

  it('finishes a draft as a row', async () => {
    const { vault } = makeVault({ [PATH]: TABLE });
    const finished = await finishDraft(vault, await add(vault, { draft: true }), {});
    expect(finished).toMatchObject({ ...values, file: PATH, format: 'table', confirmed: '2026-03-14' });
  });

  it.each(['- Ask first.\n', HEADER])('adds to the lessons of a memory file that has %j', async (text) => {
    const { vault, read } = makeVault({ 'MEMORY.md': `## Lessons Learned\n\n${text}\n## People\n\n- Ann\n` });
    await add(vault, { file: 'MEMORY.md' });
    expect(read('MEMORY.md')).toMatch(/Sent twice[^]*## People\n\n- Ann\n$/);
  });

  it('says why a file that is read as a table takes no lesson', async () => {
    const text = '| Area | Thing |\n|-|-|\n| CI | Caches go stale. |\n';
    const { vault, read } = makeVault(
      { [PATH]: text },
      { settings: { sources: [{ path: PATH, as: 'table' }] } },
    );
    await expect(add(vault)).rejects.toThrow('no table whose columns');
    await expect(add(vault, { kind: 'pitfall', values: { ...values, applies: 'Always.' } })).rejects.toThrow(
      'is read as table rows',
    );
    expect(read(PATH)).toBe(text);
  });
});
