import { expect, test } from 'vitest';
import { lintVault } from '../../../src/core/lint/lint.ts';
import { Refusal } from '../../../src/core/refusal.ts';
import { parseSettings } from '../../../src/core/settings/settings.ts';
import { makeVault } from '../../support/vault.ts';

const KEPT = '---\na: 1\n---\n## Related\n';
const brief = (findings) => findings.map(({ type, file, line }) => `${type} ${file}:${line}`);

async function lint(files, { settings = {}, ...options } = {}) {
  return brief(await lintVault(makeVault(files, { settings }).vault, options));
}

test.each([
  ['frontmatter may follow a BOM, with CRLF', '\ufeff---\r\nrelated: a\r\n---\r\n', []],
  ['the closing dashes may end the file', '---\nRelated: a\n---', []],
  ['a Related heading of any level will do', '---\na: 1\n---\n### Related notes', []],
  ['a Related heading in code will not', '---\na: 1\n---\n```\n## Related\n```', ['missing-related A.md:1']],
  ['duplicate keys are invalid', '---\na: 1\na: 2\n---\n', ['invalid-frontmatter A.md:3']],
  ['a list at the top level is invalid', '---\n- a\n---\n', ['invalid-frontmatter A.md:2']],
  ['a block that never closes is invalid', '---\na: 1\n', ['invalid-frontmatter A.md:1']],
  ['dashes further down are a rule', '# Related\n\n---\na: 1\n', ['missing-frontmatter A.md:1']],
  ['a note of white space is empty, and only that', '\ufeff \n\t\n', ['empty-file A.md:1']],
])('%s', async (_rule, text, found) => expect(await lint({ 'A.md': text }, { all: true })).toEqual(found));

test('---js frontmatter is never run', async () => {
  const found = await lint(
    { 'A.md': '---js\n{ a: (globalThis.ran = true) }\n---\n# Related' },
    { all: true },
  );
  expect([found, globalThis.ran]).toEqual([['missing-frontmatter A.md:1'], undefined]);
});

test('each house rule is on by itself only where half the notes follow it', async () => {
  const files = { 'A.md': KEPT, 'B.md': '---\na: 1\n---\n', 'C.md': 'Text', 'D.md': 'Text' };
  expect(await lint(files)).toEqual(['missing-frontmatter C.md:1', 'missing-frontmatter D.md:1']);
  expect(await lint({ ...files, 'E.md': 'Text' })).toEqual([]);
});

test('a house rule is on where the logs already report it', async () => {
  const log = '## [2026-03-13] Lint\n- [LINT] missing-related: Z.md\n- Lint complete: 2026-03-13\n';
  expect(await lint({ 'A.md': 'Text', 'Logs/2026.md': log })).toEqual(['missing-related A.md:1']);
});

test('a setting turns a check on or off, or limits it to folders', async () => {
  const files = { 'In/A.md': '[[Gone]]', 'Inner/B.md': '[[Gone]]', 'C.md': '' };
  const lintChecks = {
    'missing-related': { state: 'on', folders: ['inner'] },
    'broken-wikilink': { folders: ['In/'] },
    'empty-file': { state: 'off' },
  };
  const settings = { lintChecks };
  expect(await lint(files, { settings })).toEqual([
    'broken-wikilink In/A.md:1',
    'missing-related Inner/B.md:1',
  ]);
  expect(await lint(files, { settings, only: ['empty-file'] })).toEqual(['empty-file C.md:1']);
  expect(await lint(files, { settings, all: true })).toContain('empty-file C.md:1');
});

test.each([
  [[]],
  [{ typo: {} }],
  [{ 'empty-file': 'off' }],
  [{ 'empty-file': { state: 1 } }],
  [{ 'empty-file': { folders: [1] } }],
])('the check settings %j are reported, and the defaults used', (lintChecks) => {
  const { settings, problems } = parseSettings({ lintChecks }, null);
  expect([settings.lintChecks, problems]).toEqual([{}, [expect.stringContaining('lintChecks')]]);
});

test('files for agents need neither frontmatter nor a Related section', async () => {
  const paths = ['W/MISTAKE_LEDGER.md', 'W/01.instructions.md', 'tasks/lessons.md', 'AGENTS.md', 'CLAUDE.md'];
  paths.push('Logs/hermes-task-queue.md', 'Fleet/state.md', 'send/SKILL.md');
  expect(await lint(Object.fromEntries(paths.map((path) => [path, 'Text'])), { all: true })).toEqual([]);
});

test('faults in the logs are reported at their lines', async () => {
  const found = await lint({
    'Logs/2026.md':
      '## [2026-03-13] Lint\n- [LINT] broken-wikilink: A.md -> [[Cu\n- Lint complete: 2026-03-13\n',
    'Logs/heartbeat.md': '- [2027-01-01 02:25 UTC] dispatcher: ok\n- [2026-03-13 02:\n',
    'Logs/memory/2026-03-13.md': "---\ndate: '2026-03-13'\ntier: local\nstatus: done\n---\n",
  });
  const places = ['2026.md:2', 'heartbeat.md:1', 'heartbeat.md:2', 'memory/2026-03-13.md:4'];
  expect(found).toEqual(places.map((place) => `invalid-log Logs/${place}`));
});

test('an unreadable note or folder is a finding, and the rest is still checked', async () => {
  const { vault } = makeVault({
    'Huge.md': Buffer.alloc(17 * 1024 * 1024, 'a'),
    'Shut/A.md': 'Text',
    'Z.md': '[[Huge#Unknown]]\n[[Gone]]',
  });
  const { list } = vault.files;
  vault.files.list = (folder) => (folder === 'Shut' ? Promise.reject(new Refusal('Denied.')) : list(folder));
  const findings = await lintVault(vault);
  expect(brief(findings)).toEqual([
    'unreadable-note Shut:1',
    'unreadable-note Huge.md:1',
    'broken-wikilink Z.md:2',
  ]);
  expect(findings[1].message).toContain('size limit');
});

test('a long note is read to its end', async () => {
  expect(await lint({ 'A.md': `${'Words.\n'.repeat(50_000)}[[Gone]]` })).toEqual([
    'broken-wikilink A.md:50001',
  ]);
});
