import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { findingCount, findingsPerNight, newestFirst } from '../../../src/core/logs/events/event.ts';
import { filterChoices, filterEvents } from '../../../src/core/logs/events/filter.ts';
import { noteHistory } from '../../../src/core/logs/events/history.ts';
import { createEventReader, eventProblems } from '../../../src/core/logs/events/read.ts';
import { findMentions } from '../../../src/core/logs/mentions.ts';
import { atOnce } from '../../../src/core/steps.ts';
import { makeVault } from '../../support/vault.ts';

function read(text) {
  const reader = createEventReader('Logs/2026.md', text);
  while (reader.readSlice());
  return reader.blocks;
}
const run = (day, lines = [], type = 'Structural Lint') =>
  [`## [${day}] ${type}`, ...lines, `- ${type} complete: ${day}\n`].join('\n');
const empty = (...files) => files.map((file) => `- [LINT] empty-file: ${file}`);
const BLOCK = run('2026-03-14', [
  '### Broken wikilinks',
  '- [LINT] broken-wikilink: A b/C.md -> [[Style guide]]',
]);

describe('reading', () => {
  test.each(
    Object.entries({
      'as specified': BLOCK,
      'with CRLF and a BOM': `\ufeff${BLOCK.replaceAll('\n', '\r\n')}`,
      'below frontmatter and a title': `---\nyear: 2026\n---\n# Log\n\n${BLOCK}`,
      'with stars, tabs and trailing spaces': BLOCK.replaceAll('\n- ', '  \n*\t'),
      'with non-breaking spaces': BLOCK.replace('] Structural ', ']\u00a0Structural\u00a0').replace(
        '- [LINT] ',
        '-\u00a0[LINT]\u00a0',
      ),
      'in other letter case': BLOCK.replace('[LINT]', '[lint]').replace('complete', 'COMPLETE'),
      'with the date in words': BLOCK.replace('[2026-03-14]', '14 March 2026 —'),
      'with a time': BLOCK.replace('[2026-03-14]', '[2026-03-14 02:25 UTC]'),
    }),
  )('a block is read %s', (_name, text) => {
    const finding = { type: 'broken-wikilink', file: 'A b/C.md', target: 'Style guide' };
    const line = { tag: 'LINT', category: 'Broken wikilinks', finding, problem: null };
    expect(read(text)).toMatchObject([
      { day: '2026-03-14', type: 'Structural Lint', finished: true, lines: [line] },
    ]);
  });

  test('any type and tag is read, and only a lint line is a finding', () => {
    const [block] = read(run('2026-03-14', ['- [SYNC] pushed: Notes/A.md', '  and two more'], 'Backup'));
    expect(block).toMatchObject({ type: 'Backup', finished: true });
    expect(block.lines).toMatchObject([
      { tag: 'SYNC', finding: null },
      { text: 'and two more', problem: null },
    ]);
  });

  test.each(['', '- Structural Lint complete: 2026-0', '- [SYNC] Backup complete: 2026-03-14'])(
    'a block that ends in "%s" did not finish',
    (last) => expect(read(`## [2026-03-14] Structural Lint\n${last}`)[0].finished).toBe(false),
  );

  test('what fits no format is kept, and reported with its line', () => {
    const text =
      'Stray\n## [2026-02-31] Lint\n## Notes\n## [2026-03-14] Lint\n- [LINT] broken-wikilink: A.md -> [[Sty\n- [LI\n```\n## [2026-03-13] Lint';
    expect(atOnce(eventProblems('Logs/2026.md', text)).map(({ line, message }) => [line, message])).toEqual([
      [1, expect.stringContaining('not an event')],
      [2, expect.stringContaining('not a day in the calendar')],
      [3, expect.stringContaining('no date')],
      [5, expect.stringContaining('cut off')],
      [6, expect.stringContaining('not an event')],
      [7, expect.stringContaining('never closed')],
    ]);
    expect(read(text).at(-1).lines.at(-1).text).toBe('## [2026-03-13] Lint');
  });

  test('no line of text is ever dropped', () => {
    const start = fc.constantFrom('', '- ', '- [A B] ', '  ', '> ', '```', '<!-- ', '\t* ', '- [LINT] a: ');
    const property = fc.property(fc.array(start, { maxLength: 30 }), (starts) => {
      const lines = read(starts.map((each, index) => `${each}word${index}`).join('\n')).flatMap(
        (block) => block.lines,
      );
      expect(lines.map(({ line, text }) => text.endsWith(`word${line - 1}`))).toEqual(starts.map(() => true));
    });
    fc.assert(property, { seed: 3 });
  });

  test('the first slice is the same size however long the block, and the rest follows', () => {
    const [short, long] = [2000, 20_000].map((count) =>
      createEventReader('x', run('2026-03-14', Array(count).fill('- [AB] c'))),
    );
    expect([short.readSlice(), long.readSlice()]).toEqual([true, true]);
    expect(long.blocks[0].lines.length).toBe(short.blocks[0].lines.length);
    while (long.readSlice());
    expect(long.blocks[0].lines.length).toBe(20_000);
  });

  test('a log kept oldest first is shown newest first, and two runs of one day have their own keys', () => {
    const blocks = newestFirst(read(run('2026-03-13') + run('2026-03-14') + run('2026-03-14')));
    expect(blocks.map(({ line }) => line)).toEqual([3, 5, 1]);
    expect(new Set(blocks.map(({ key }) => key)).size).toBe(3);
  });
});

describe('filters', () => {
  const blocks = read(
    `${BLOCK}${run('2026-03-13', ['- [SYNC] Pushed the style sheet', 'oops'], 'Backup')}## [2026-03-12] Backup\n`,
  );
  test.each([
    [{ query: 'STYLE' }, ['14:1', '13:1']],
    [{ query: 'style backup' }, ['13:1']],
    [{ query: '03-12' }, ['12:0']],
    [{ tag: 'SYNC' }, ['13:1']],
    [{ type: 'Backup' }, ['13:2', '12:0']],
    [{ type: 'broken-wikilink' }, ['14:1']],
    [{ type: 'broken-wikilink', tag: 'SYNC' }, []],
    [{ flagged: true }, ['13:1', '12:0']],
  ])('%o keeps the days and lines %j', (filter, kept) => {
    const shown = filterEvents(blocks, { query: '', tag: '', type: '', flagged: false, ...filter });
    expect(shown.map(({ day, lines }) => `${day.slice(8)}:${lines.length}`)).toEqual(kept);
  });

  test('the choices are what the log holds', () => {
    expect(filterChoices(blocks)).toEqual({
      tags: ['LINT', 'SYNC'],
      types: ['Backup', 'Structural Lint', 'broken-wikilink'],
      flagged: 2,
    });
  });
});

describe('findings per night', () => {
  test('a night counts its latest finished run, and one without is a gap, not a zero', () => {
    const blocks = read(
      run('2026-03-30', [...empty('A.md'), '- [LINT] and 40 more of type empty-file']) +
        run('2026-03-30', empty('A.md', 'B.md')) +
        `## [2026-03-29] Structural Lint\n${empty('A.md')}\n` +
        run('2026-03-28', [], 'Backup') +
        run('2026-03-27'),
    );
    expect(findingCount(blocks[0])).toBe(41);
    expect(findingsPerNight(blocks, '2026', '2026-03-31').map(({ findings }) => findings)).toEqual([
      0,
      null,
      null,
      41,
      null,
    ]);
  });

  test('a past year shows the 30 nights up to its last run', () => {
    const nights = findingsPerNight(read(run('2025-12-30') + run('2025-01-01')), '2025', '2026-03-14');
    expect([nights[0].day, nights.at(-1).day]).toEqual(['2025-12-01', '2025-12-30']);
  });
});

test.each([
  ['Moved My notes/Plan A.md to Old/B.md.', ['My notes/Plan A.md', 'Old/B.md']],
  [
    'See `Gone now.md` and (C.MD), [[D#Top|the top]] or [e](E%20f.md)',
    ['Gone now.md', 'C.MD', 'D', 'E f.md'],
  ],
  ['Not https://example.com/README.md, A.mdx, A.md.bak or .md', []],
])('the notes in "%s" are found', (text, paths) => {
  expect(findMentions(text, (path) => path === 'My notes/Plan A.md').map(({ path }) => path)).toEqual(paths);
});

test('a history spans years, follows a move and leaves out namesakes', async () => {
  const { vault } = makeVault({
    'Logs/2026.md':
      run('2026-01-03', [
        ...empty('New/Plan.md', 'Plan.md', 'Old New/Plan.md'),
        '- [LINT] broken-heading: X.md -> [[Plan#Top]]',
      ]) +
      run(
        '2026-01-02',
        ['- [MOVE] Draft.md -> New/Plan.md', '- [EDIT] A plan was made in Other/Plan.md'],
        'Tidy',
      ),
    'Logs/2025.md': run('2025-12-31', empty('Draft.md', 'B.md')) + run('2025-12-30', empty('B.md')),
    'Logs/2024.md': Buffer.alloc(17 * 1024 * 1024, 'a'),
  });
  const resolve = (path) => ({ Plan: 'New/Plan.md', 'Other/Plan.md': path })[path] ?? null;
  const { blocks, failures } = await noteHistory(vault, 'New/Plan.md', resolve);
  expect(blocks.map(({ day, lines }) => [day, ...lines.map(({ text }) => text)])).toEqual([
    ['2026-01-03', 'empty-file: New/Plan.md', 'broken-heading: X.md -> [[Plan#Top]]'],
    ['2026-01-02', 'Draft.md -> New/Plan.md'],
    ['2025-12-31', 'empty-file: Draft.md'],
  ]);
  expect(failures).toEqual([expect.stringContaining('Logs/2024.md is over the size limit')]);
});

test('a history follows a move from a path with spaces, and takes in no note that ends alike', async () => {
  const lines = ['- [MOVE] Old Folder/Old name.md -> New.md', '- [LINT] empty-file: Old Folder/Old name.md'];
  const { vault } = makeVault({
    'Logs/2026.md': run('2026-01-02', [...lines, '- [EDIT] Touched Some name.md']),
  });
  const { blocks } = await noteHistory(vault, 'New.md', () => null);
  expect(blocks[0].lines.map(({ tag }) => tag)).toEqual(['MOVE', 'LINT']);
});
