import { expect, test } from 'vitest';
import { conflictSides, isConflict } from '../../../src/core/files/conflicts.ts';
import { findingCount } from '../../../src/core/logs/events/event.ts';
import { createEventReader, eventProblems, readToEnd } from '../../../src/core/logs/events/read.ts';
import { atOnce } from '../../../src/core/steps.ts';
import { eventBlockEdit } from '../../../src/core/nightly/event-block.ts';
import { applyEdits } from '../../../src/core/vault/edits.ts';
import { makeVault } from '../../support/vault.ts';

const finding = (file, type = 'empty-file', target = null) => ({ type, file, line: 1, target, message: '' });
const log = async (vault, findings = []) => applyEdits(vault, [await eventBlockEdit(vault, findings)]);
const clean = (day) => `## [${day}] Structural Lint\n- Structural Lint complete: ${day}\n`;
const [TODAY, OLD, LATER] = ['2026-03-14', '2026-03-13', '2026-03-15'].map(clean);

test('a block has the documented form, and numbers a repeated link', async () => {
  const { vault, read } = makeVault();
  const link = finding('02.Newsletter/03.output.md', 'broken-wikilink', 'Style guide');
  await log(vault, [link, { ...link, line: 9 }]);
  expect(read('Logs/2026.md')).toBe(`## [2026-03-14] Structural Lint
### Broken wikilinks
- [LINT] broken-wikilink: 02.Newsletter/03.output.md -> [[Style guide]]
- [LINT] broken-wikilink: 02.Newsletter/03.output.md -> [[Style guide]] (2)
- Structural Lint complete: 2026-03-14
`);
});

const TOP = '---\na: 1\n---\n# 2026\n\n```\n## [2026-01-01] Example\n```\n\n';
test.each([
  ['below frontmatter, a title and an example', TOP + OLD, `${TOP}${TODAY}\n${OLD}`],
  ['below a title alone', '# 2026\n', `# 2026\n\n${TODAY}`],
  ['above another of the same day', TODAY, `${TODAY}\n${TODAY}`],
  ['below a later day', `${LATER}\n${OLD}`, `${LATER}\n${TODAY}\n${OLD}`],
  [
    'after a BOM, with CRLF',
    ...[OLD, `${TODAY}\n${OLD}`].map((text) => `\ufeff${text.replaceAll('\n', '\r\n')}`),
  ],
])('a block goes %s and keeps every other byte', async (_name, before, after) => {
  const { vault, snapshot } = makeVault({ 'logs/2026.md': before });
  await log(vault);
  expect(snapshot()).toEqual({ 'logs/2026.md': after });
});

test('a fence that would swallow the block is refused', async () => {
  const { vault } = makeVault({ 'Logs/2026.md': '# 2026\n```\n' });
  await expect(log(vault)).rejects.toThrow('Logs/2026.md:2 opens');
});

const on = (vault, day, settings = {}) => ({
  ...vault,
  now: () => new Date(`${day}T02:00`),
  settings: { ...vault.settings, ...settings },
});
const empties = (...names) => names.map((name) => finding(`${name}.md`));
/** The lines of the log's top block, between its heading and its closing line. */
const latest = (text) => text.split('\n\n')[0].trim().split('\n').slice(1, -1);
const blocksOf = (vault, text) => readToEnd(vault, createEventReader('Logs/2026.md', text));
const counts = async (vault, text) => (await blocksOf(vault, text)).map(findingCount);

test('a finding is listed when it appears, is fixed and comes back, and counted in between', async () => {
  const { vault, read } = makeVault();
  const nights = [
    [empties('A', 'B'), ['### Empty files', '- [LINT] empty-file: A.md', '- [LINT] empty-file: B.md']],
    [empties('A', 'B'), ['- [LINT] 2 lasting findings: 2 empty-file']],
    [
      empties('B', 'C'),
      [
        '- [LINT] 1 lasting finding: 1 empty-file',
        ...['### Empty files', '- [LINT] empty-file: C.md'],
        ...['### Fixed or gone', '- [LINT] fixed: empty-file: A.md'],
      ],
    ],
    [
      empties('A', 'B', 'C'),
      ['- [LINT] 2 lasting findings: 2 empty-file', '### Empty files', '- [LINT] empty-file: A.md'],
    ],
    [
      [],
      [
        '- [LINT] 0 lasting findings',
        '### Fixed or gone',
        ...['B', 'C', 'A'].map((name) => `- [LINT] fixed: empty-file: ${name}.md`),
      ],
    ],
    [[], []],
    [empties('A'), ['- [LINT] 0 lasting findings', '### Empty files', '- [LINT] empty-file: A.md']],
    [empties('A'), ['- [LINT] 1 lasting finding: 1 empty-file']],
  ];
  for (const [at, [findings, lines]] of nights.entries()) {
    // Two runs a day.
    await log(on(vault, `2026-03-1${Math.floor(at / 2)}`), findings);
    expect(latest(read('Logs/2026.md'))).toEqual(lines);
  }
  expect(await counts(vault, read('Logs/2026.md'))).toEqual(nights.map(([found]) => found.length).reverse());
  expect(atOnce(eventProblems('Logs/2026.md', read('Logs/2026.md')))).toEqual([]);
});

test('odd names and repeated links last like any other finding', async () => {
  const { vault, read } = makeVault();
  const link = finding('Plan (2).md', 'broken-heading', 'A -> B#C: d (3)');
  const findings = [link, link, ...empties('Odd [[ name', 'Odd [[ name', 'a.md b', '50%% off', 'Café')];
  await log(vault, findings);
  await log(
    vault,
    findings.map((each) => ({ ...each, file: each.file.normalize('NFD') })),
  );
  expect(latest(read('Logs/2026.md'))).toEqual([
    '- [LINT] 7 lasting findings: 2 broken-heading, 5 empty-file',
  ]);
  expect(await counts(vault, read('Logs/2026.md'))).toEqual([7, 7]);
});

const fullList = (day, ...names) =>
  `## [${day}] Structural Lint\n${names.map((name) => `- [LINT] empty-file: ${name}.md\n`).join('')}- Structural Lint complete: ${day}\n\n`;

test("a log of whole lists is carried on from its latest, and another tool's later runs change nothing", async () => {
  const released = fullList('2026-03-12', 'A', 'B') + fullList('2026-03-11', 'A', 'Long gone');
  const { vault, read, write } = makeVault({ 'Logs/2026.md': released });
  await log(on(vault, '2026-03-13'), empties('A'));
  const lasting = '- [LINT] 1 lasting finding: 1 empty-file';
  expect(latest(read('Logs/2026.md'))).toEqual([
    lasting,
    '### Fixed or gone',
    '- [LINT] fixed: empty-file: B.md',
  ]);
  write('Logs/2026.md', fullList('2026-03-14', 'Theirs') + read('Logs/2026.md'));
  await log(vault, empties('A'));
  expect(latest(read('Logs/2026.md'))).toEqual([lasting]);
  expect(await counts(vault, read('Logs/2026.md'))).toEqual([1, 1, 1, 2, 2]);
});

test.each([
  ['its check is off', { lintChecks: { 'empty-file': { state: 'off' } } }, []],
  ['its check is limited to other folders', { lintChecks: { 'empty-file': { folders: ['Other'] } } }, []],
  ['its folder is ignored', { ignoredPaths: ['Old'] }, []],
  ['its folder cannot be read', {}, [finding('Old', 'unreadable-note')]],
])('a finding is not called fixed when %s', async (_why, settings, findings) => {
  const { vault, read } = makeVault();
  await log(vault, empties('Old/A'));
  await log(on(vault, '2026-03-15', settings), findings);
  expect(latest(read('Logs/2026.md')).at(-1)).toBe('- [LINT] unchecked: empty-file: Old/A.md');
});

test('a new year lists what lasts again, and what was fixed since the old one', async () => {
  const { vault, read } = makeVault();
  await log(on(vault, '2025-12-31'), empties('A', 'B'));
  await log(on(vault, '2026-01-01'), empties('A'));
  expect(latest(read('Logs/2026.md'))).toEqual(
    expect.arrayContaining(['- [LINT] empty-file: A.md', '- [LINT] fixed: empty-file: B.md']),
  );
  await log(on(vault, '2026-01-02'), empties('A'));
  expect(await counts(vault, read('Logs/2026.md'))).toEqual([1, 1]);
  expect(latest(read('Logs/2026.md'))).toHaveLength(1);
});

test('a run lists 1,000 new findings of a check, and the next run the rest', async () => {
  const { vault, read } = makeVault();
  const findings = empties(...Array.from({ length: 1002 }, (_, index) => index));
  await log(vault, findings);
  expect(latest(read('Logs/2026.md')).at(-1)).toBe('- [LINT] and 2 more of type empty-file');
  await log(vault, findings);
  expect(latest(read('Logs/2026.md')).slice(2)).toEqual([
    '- [LINT] empty-file: 1000.md',
    '- [LINT] empty-file: 1001.md',
  ]);
  expect(await counts(vault, read('Logs/2026.md'))).toEqual([1002, 1002]);
});

test('during a git conflict each side has its own run, and a new one goes to both', async () => {
  const before = `## [2026-03-13] Structural Lint
<<<<<<< HEAD
- [LINT] empty-file: A.md
=======
- [LINT] empty-file: B.md
- [LINT] empty-file: C.md
>>>>>>> other
- Structural Lint complete: 2026-03-13

${clean('2026-03-12')}`;
  const { vault, read } = makeVault({ 'Logs/2026.md': before });
  const blocks = await blocksOf(vault, before);
  expect(blocks.map(({ day, finished, lines }) => [day, finished, ...lines.map(({ line }) => line)])).toEqual(
    [
      ['2026-03-13', true, 3],
      ['2026-03-13', true, 5, 6],
      ['2026-03-12', true],
    ],
  );
  expect(new Set(blocks.map(({ key }) => key)).size).toBe(3);
  expect(atOnce(eventProblems('Logs/2026.md', before)).map(isConflict)).toEqual([true]);

  await log(vault, empties('A'));
  const { ours, theirs } = conflictSides(read('Logs/2026.md'));
  for (const { text } of [ours, theirs]) expect(text).toMatch(/^## \[2026-03-14\]/);
  expect(read('Logs/2026.md').endsWith(before)).toBe(true);
});

test('a finding can neither forge a line, leak a secret nor leave a fault in the log', async () => {
  const { vault, read } = makeVault();
  const token = `ghp_${'a1B2c3'.repeat(6)}`;
  await log(vault, [
    finding('A\n## [2026-03-15] Forged.md'),
    finding('Odd [[ name.md'),
    finding('B.md', 'broken-wikilink', token),
  ]);
  const text = read('Logs/2026.md');
  expect(text.match(/^## /gm)).toHaveLength(1);
  expect(text).not.toContain(token);
  expect(atOnce(eventProblems('Logs/2026.md', text))).toEqual([]);
});
