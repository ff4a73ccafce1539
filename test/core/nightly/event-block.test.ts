import { expect, test } from 'vitest';
import { eventProblems } from '../../../src/core/logs/events/read.ts';
import { atOnce } from '../../../src/core/steps.ts';
import { eventBlockEdit } from '../../../src/core/nightly/event-block.ts';
import { applyEdits } from '../../../src/core/vault/edits.ts';
import { makeVault } from '../../support/vault.ts';

const finding = (file, type = 'empty-file', target = null) => ({ type, file, line: 1, target, message: '' });
const log = async (vault, findings = []) => applyEdits(vault, [await eventBlockEdit(vault, findings)]);
const clean = (day) => `## [${day}] Structural Lint\n- Structural Lint complete: ${day}\n`;
const [TODAY, OLD, LATER] = ['2026-03-14', '2026-03-13', '2026-03-15'].map(clean);

test('a block has the documented form, and lists a repeated link once', async () => {
  const { vault, read } = makeVault();
  const link = finding('02.Newsletter/03.output.md', 'broken-wikilink', 'Style guide');
  await log(vault, [link, { ...link, line: 9 }]);
  expect(read('Logs/2026.md')).toBe(`## [2026-03-14] Structural Lint
### Broken wikilinks
- [LINT] broken-wikilink: 02.Newsletter/03.output.md -> [[Style guide]]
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

test('each check lists 100, new ones first even across New Year, and counts the rest', async () => {
  const { vault, read } = makeVault({}, { now: '2025-12-31T23:59:00' });
  const old = Array.from({ length: 100 }, (_, index) => finding(`Old ${index}.md`));
  await log(vault, old);
  const lastYear = read('Logs/2025.md');
  const findings = [...old, finding('New.md'), finding('Newer.md'), finding('A.md', 'missing-frontmatter')];
  await log({ ...vault, now: () => new Date('2026-01-01T00:01:00') }, findings);
  const lines = read('Logs/2026.md')
    .split('\n')
    .filter((line) => line.includes('empty-file'));
  expect(lines).toHaveLength(101);
  expect(lines.slice(0, 3).map((line) => line.split(': ')[1])).toEqual(['New.md', 'Newer.md', 'Old 0.md']);
  expect(lines.at(-1)).toBe('- [LINT] and 2 more of type empty-file');
  expect(read('Logs/2026.md')).toContain('missing-frontmatter: A.md');
  expect(read('Logs/2025.md')).toBe(lastYear);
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
