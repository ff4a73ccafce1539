import { expect, test } from 'vitest';
import { briefFolder } from '../../../src/core/briefing/folder.ts';
import { loadAbove, loadCatalog } from '../../../src/core/lessons/catalog/catalog.ts';
import { missingDismissals } from '../../../src/core/lessons/catalog/missing-sources.ts';
import { sourcesAfterRename } from '../../../src/core/settings/renamed-sources.ts';
import { DEFAULT_SETTINGS, type Settings } from '../../../src/core/settings/settings.ts';
import { type SourceSetting } from '../../../src/core/settings/sources.ts';
import { withInherited } from '../../../src/core/sources/inherited.ts';
import { makeVault } from '../../support/vault.ts';

const RULE = '- Quote every path in a shell command.\n';
const by = (...sources: SourceSetting[]): Settings => ({ ...DEFAULT_SETTINGS, sources });

test('a source that leads nowhere is a problem', async () => {
  const paths = [
    'Gone.md',
    'Old/*.md',
    'notes/a.md',
    'Notes/b.txt',
    'notes',
    'Notes/none-*.md',
    '*.notes.md',
    '**/c*.md',
  ];
  const sources = [
    ...paths.map((path) => ({ path })),
    { path: 'Notes/c.md', workflow: 'Site' },
    { path: 'Dismissed.md', dismissed: true as const },
  ];
  const { vault } = makeVault(
    { 'Notes/a.md': RULE, 'Notes/b.txt': '', 'Notes/c.md': RULE },
    { settings: { sources } },
  );
  expect(
    (await loadCatalog(vault)).problems.map(({ file, message }) => `${file}: ${message.split('. ')[0]}`),
  ).toEqual([
    'Gone.md: This source is gone, so its lessons are not read',
    'Old/*.md: This source is gone: no file matches it, so its lessons are not read',
    'notes/a.md: This source is not read, because the file is spelled Notes/a.md',
    'Notes/b.txt: This source is not a Markdown file, so it is not read',
    'Notes/none-*.md: This source is gone: no file matches it, so its lessons are not read',
    '*.notes.md: This source is gone: no file matches it, so its lessons are not read',
    'Notes/c.md: This source applies to the folder Site, which is gone',
  ]);
});

test.each([
  ['Notes/a.md', 'Notes/a.md', 'Log/b*.md', ['Log/b[*].md']],
  ['Notes/.ai/a.md', 'Notes', 'Log', ['Log/.ai/a.md']],
  ['Notes/*.md', 'Notes', 'Log', ['Log/*.md']],
  ['Notes', 'Notes/a.md', 'Log/a.md', ['Notes']],
  ['Notes/ci-*.md', 'Notes/ci-a.md', 'Notes/b.md', ['Notes/ci-*.md', 'Notes/b.md']],
  ['Notes/a.md', 'Notes/A.md', 'Notes/b.md', ['Notes/a.md']],
  ['Notes 2', 'Notes', 'Log', ['Notes 2']],
])('the source %s follows %s to %s', (path, from, to, after) => {
  expect(sourcesAfterRename([{ path, as: 'table' }], from, to, false)).toEqual(
    after.map((each) => ({ path: each, as: 'table' })),
  );
});

test("a source follows its workflow, and replaces what was left at its file's new path", () => {
  const sources: SourceSetting[] = [
    { path: 'b.md', dismissed: true },
    { path: 'a.md', workflow: 'Work/Site' },
  ];
  expect(sourcesAfterRename(sources, 'Work', 'Job', false)[1]).toEqual({
    path: 'a.md',
    workflow: 'Job/Site',
  });
  expect(sourcesAfterRename(sources, 'work', 'Job', true)).toEqual(sources);
  expect(sourcesAfterRename(sources, 'a.md', 'b.md', false)).toEqual([
    { path: 'b.md', workflow: 'Work/Site' },
  ]);
});

test("a briefing names a source that is gone, if it was for the agent's folder", async () => {
  const sources = [{ path: 'Notes/Deploys.md', workflow: 'Site' }];
  const { vault } = makeVault({ 'Site/LESSONS.md': RULE }, { settings: { sources } });
  expect((await briefFolder(vault, { workflow: 'Site' })).text).toContain('- Notes/Deploys.md');
  expect((await briefFolder(vault, { workflow: '' })).text).not.toContain('Deploys');
});

test.each([
  [{ path: 'Notes/a.md', workflow: 'Blog' }, 'applies to the folder Blog, which is gone'],
  [{ path: 'Blog/a.md' }, 'This source is gone'],
  [{ path: 'Notes/inc-*.md', workflow: 'Web' }, 'no file matches it'],
])('a session in a renamed folder hears of %j', async (source, words) => {
  const { vault } = makeVault({ 'Notes/a.md': RULE, 'Web/a.md': RULE }, { settings: { sources: [source] } });
  expect((await loadAbove(vault, ['Web'], [])).problems).toMatchObject([
    { file: source.path, message: expect.stringContaining(words) },
  ]);
});

test('a dismissed path that is gone is found', async () => {
  const sources = ['Private', 'personal', 'a.md', '*.draft.md'].map((path) => ({
    path,
    dismissed: true as const,
  }));
  const { vault } = makeVault({ 'Personal/LESSONS.md': RULE }, { settings: { sources } });
  expect(await missingDismissals(vault)).toEqual(['Private', 'a.md']);
});

test.each([
  ['Ops/a.md', 'a.md', { as: 'headings', section: 'Lessons', workflow: 'Site' }],
  ['Ops/a.md', 'Ops/b.md', { as: 'headings' }],
  ['Ops/MISTAKE_LEDGER.md', 'MISTAKE_LEDGER.md', { as: 'headings' }],
])('moving %s to %s keeps what it inherited', (from, to, choices) => {
  const before = by(
    { path: 'Ops', workflow: 'Site', section: 'Lessons', as: 'table' },
    { path: from, as: 'headings' },
  );
  expect(withInherited(before, sourcesAfterRename(before.sources, from, to, false), from, to)).toEqual([
    before.sources[0],
    { path: to, ...choices },
  ]);
});
