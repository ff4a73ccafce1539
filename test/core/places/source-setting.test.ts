import fc from 'fast-check';
import { expect, test } from 'vitest';
import { briefFolder } from '../../../src/core/briefing/folder.ts';
import { folderOf, joinPath, reachesAny } from '../../../src/core/files/paths.ts';
import { judgeAccess } from '../../../src/core/guards/files.ts';
import { loadAbove, loadCatalog } from '../../../src/core/lessons/catalog/catalog.ts';
import { lessonFilesAbove } from '../../../src/core/lessons/catalog/files-above.ts';
import {
  findLessonFiles,
  isLessonPath,
  isReadAt,
  readingOf,
  roleOf,
  workflowOfFile,
} from '../../../src/core/lessons/catalog/lesson-files.ts';
import { missingDismissals } from '../../../src/core/lessons/catalog/missing-sources.ts';
import { holdsOnlyLessons } from '../../../src/core/lessons/catalog/only-lessons.ts';
import { usableSettings } from '../../../src/core/lessons/catalog/usable-settings.ts';
import { addLesson } from '../../../src/core/lessons/changes/add.ts';
import { finishedFile } from '../../../src/core/lessons/changes/draft-destination.ts';
import { rollUp } from '../../../src/core/logs/memory/rollup.ts';
import { sourcesAfterRename } from '../../../src/core/settings/renamed-sources.ts';
import { readSettingsFile } from '../../../src/core/settings/settings-file.ts';
import { DEFAULT_SETTINGS, settingProblem, type Settings } from '../../../src/core/settings/settings.ts';
import { literalPath, type SourceSetting } from '../../../src/core/settings/sources.ts';
import { withInherited } from '../../../src/core/sources/inherited.ts';
import type { VaultAccess } from '../../../src/core/vault/access.ts';
import { SEVEN_FIELDS } from '../../support/lessons.ts';
import { makeVault } from '../../support/vault.ts';

const RULE = '- Quote every path in a shell command.\n';
const by = (...sources: SourceSetting[]): Settings => ({ ...DEFAULT_SETTINGS, sources });
const read = (settings: Settings, ...paths: string[]) => paths.filter((path) => isLessonPath(settings, path));

test('a file, a folder and a glob are read, and a dot folder only where it is spelled out', () => {
  const wanted = [
    '.notes/a.md',
    '.cursor/rules/style.mdc',
    'Notes/Deep/a.md',
    'Site/.ai/a.md',
    '.claude/plans/a.md',
  ];
  const others = [
    'Notes/a.txt',
    'Notes/.old/a.md',
    'Notes/node_modules/a.md',
    'Site/a.md',
    '.claude/skills/a/SKILL.md',
  ];
  const settings = by(
    ...['.notes/a.md', '.cursor/rules/*.mdc', 'Notes/', '*/.ai', '.claude'].map((path) => ({ path })),
  );
  expect(read(settings, ...wanted, ...others)).toEqual(wanted);
  expect(wanted.map((path) => workflowOfFile(settings, path))).toEqual(['', '', 'Notes/Deep', 'Site', '']);
});

test('each choice comes from the narrowest source that makes it, in whatever order they stand', () => {
  const sources: SourceSetting[] = [
    { path: 'Notes/Ops/a.md', as: 'table' },
    { path: 'Notes/Ops', workflow: 'Ops/' },
    { path: 'Notes', workflow: 'Site', section: 'Lessons', as: 'bullets' },
  ];
  for (const settings of [by(...sources), by(...sources.reverse())]) {
    expect(readingOf(settings, 'Notes/Ops/a.md')).toEqual({ section: 'Lessons', as: 'table' });
    expect(['Notes/Ops/a.md', 'Notes/b.md'].map((path) => workflowOfFile(settings, path))).toEqual([
      'Ops',
      'Site',
    ]);
  }
});

test('a dismissal gives way only to a source within it, and no source to the ignored paths', () => {
  const settings = by(
    { path: 'Notes' },
    { path: 'Notes/Old', dismissed: true },
    { path: 'Notes/Old/Kept' },
    { path: 'Notes/Old/b.md' },
    { path: '*.draft.md', dismissed: true },
    { path: 'gotchas.md', dismissed: true },
  );
  const kept = ['Notes/Old/Kept/a.md', 'Notes/Old/b.md'];
  expect(read(settings, ...kept, 'Notes/Old/LESSONS.md', 'Notes/Old/Kept/a.draft.md', 'GOTCHAS.md')).toEqual(
    kept,
  );
  expect(read({ ...settings, ignoredPaths: ['Notes'] }, ...kept)).toEqual([]);
});

test('a source for one file is not for its namesakes', () => {
  const wanted = ['Notes/a*.md', 'Notes/[x].md', 'Notes/deploy.md'];
  const settings = by(...wanted.map((path) => ({ path: literalPath(path) })));
  expect(read(settings, ...wanted, 'Notes/ab.md', 'Notes/x.md', 'Notes/Deploy.md')).toEqual(wanted);
  const twins = by({ path: 'lessons.md', dismissed: true }, { path: 'LESSONS.md' });
  expect(read(twins, 'lessons.md', 'LESSONS.md')).toEqual(['LESSONS.md']);
});

test.each([undefined, 'note', 'bullets'] as const)(
  'a folder read as %s leaves its drafts, archive, ledger and instructions as they are',
  async (as) => {
    const entry = '## 2026-03-01: Sent twice\n\n**Verified fix:** Record each send.\n';
    const { vault } = makeVault(
      {
        'Notes/AGENTS.md': `# Agents\n\n${RULE}`,
        'Notes/LESSONS_ARCHIVE.md': entry,
        'Notes/MISTAKE_DRAFTS.md': `${entry}\n`,
        'Notes/MISTAKE_LEDGER.md': entry + entry.replace('Sent', 'Paid'),
      },
      { settings: { sources: [{ path: 'Notes', workflow: '', as }] } },
    );
    const { lessons } = await loadCatalog(vault);
    expect(lessons.map(({ status, workflow }) => `${status} in ${workflow}`)).toEqual([
      'retired in ',
      'draft in Notes',
      'active in Notes',
      'active in Notes',
    ]);
    expect(roleOf(vault.settings, 'Notes/a.md')).toBe(as === 'note' ? 'note' : 'lessons');
  },
);

test.each([
  [['Notes'], 'Give each source a path'],
  [[{ path: '../a.md' }], 'outside the vault'],
  [[{ path: '/' }], 'Name a file, a folder or a glob'],
  [[{ path: 'a.md', as: 'rows' }], 'Source "a.md": For "as", use bullets, headings, table or note.'],
  [[{ path: 'a.md', dismiss: true }], 'There is no "dismiss". Write "dismissed".'],
  [[{ path: 'a.md', dismissed: 'yes' }], 'true or false'],
  [[{ path: 'a.md', workflow: null }], 'as the workflow'],
  [[{ path: 'a.md', section: ' ' }], "a heading's text"],
  [{ path: 'a.md' }, 'Use a list.'],
])('with the sources %j nothing is briefed', (sources, message) => {
  expect(
    usableSettings([{ path: 'data.json', stored: { sources }, damage: null }], {}, null).doubt,
  ).toContain(message);
});

test.each([
  '{"sources": [{"path": "Notes/a.md", "workflow": "Site", "as": "rows"}]}',
  '{"sources": {"path": "Notes/a.md", "workflow": "Site"}}',
  '{"sources": [{"workflow": "Site", "path": "Notes/a.md"},]}',
  "{'sources': [{'path': 'Notes/a.md', 'workflow': 'Site'}, {'path': 'b.md', 'dismissed': true}]}",
  '{\n "sources": [\n  {\n   "path": "Notes/a.md",\n   "workflow": "Site"',
  '{"sources": [{"path": "Notes/a.md", "workflow": "Site"}], "sources": []}',
])('guards are still found by %s', (text) => {
  const { settings, doubt } = usableSettings([readSettingsFile('data.json', Buffer.from(text))], {}, null);
  expect(doubt).toContain('nothing is briefed');
  expect(read(settings, 'Notes/a.md', 'b.md').map((path) => workflowOfFile(settings, path))).toEqual([
    'Site',
  ]);
});

test('what any config folder dismisses is not read', () => {
  const files = [[{ path: 'a.md' }, { path: 'b.md' }], [{ path: 'a.md', dismissed: true }]].map(
    (sources) => ({
      path: 'data.json',
      stored: { sources },
      damage: null,
    }),
  );
  expect(read(usableSettings(files, {}, null).settings, 'a.md', 'b.md')).toEqual(['b.md']);
});

test.each(['Notes', 'Notes/a.md', '*.md'])('lessonFiles sends %s to Sources', (name) => {
  expect(settingProblem('lessonFiles', [name])).toContain('in Sources');
});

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

test('a copy of drafts or of an archive is not read, unless it is added by name', () => {
  const copies = [
    'MISTAKE_DRAFTS 1.md',
    'MISTAKE_DRAFTS copy.md',
    'MISTAKE_DRAFTS v2.md',
    'MISTAKE_DRAFTS - Copy (2).md',
    'Copy of MISTAKE_DRAFTS.md',
    'LESSONS_ARCHIVE copy 2.md',
  ].flatMap((name) => [`Site/${name}`, `tasks/lessons/${name}`]);
  // The second is a conflict copy, which is listed so that it gets reported.
  const others = ['Site/notes copy.md', 'Site/MISTAKE_DRAFTS 2.md', 'Site/MISTAKE_DRAFTS.old.md'];
  expect(read(by({ path: 'Site' }, { path: others[2] }), ...copies, ...others)).toEqual(others);
});

test('a rollup leaves a day that is a source where it is', async () => {
  const days = Array.from({ length: 20 }, (_, at) => `Logs/memory/2026-01-${at + 10}.md`);
  const { vault } = makeVault(Object.fromEntries(days.map((day) => [day, RULE])), {
    settings: { sources: [{ path: days[0] }] },
  });
  expect((await rollUp(vault)).moved[0].from).toBe(days[1]);
});

test('a draft remembers a source that stands outside its workflow', async () => {
  const sources = [{ path: 'Notes/Deploys.md', workflow: 'Site' }];
  const { vault } = makeVault({ 'Notes/Deploys.md': RULE, 'Site/x.md': '' }, { settings: { sources } });
  const draft = await addLesson(vault, {
    workflow: '',
    file: 'Notes/Deploys.md',
    draft: true,
    values: SEVEN_FIELDS,
  });
  expect([draft.file, finishedFile(vault.settings, draft, 'Site')]).toEqual([
    'Site/MISTAKE_DRAFTS.md',
    'Notes/Deploys.md',
  ]);
});

test('only a file that holds lessons may quote what a guard forbids', async () => {
  const feedback = '---\nname: No mocks\ntype: feedback\n---\nUse a real database.\n';
  const sources = [{ path: 'Notes/a.md' }, { path: 'GOTCHAS.md', dismissed: true as const }];
  const { vault } = makeVault(
    { 'memory/old.md': feedback, 'Lessons/Week 1.md': RULE },
    { settings: { sources } },
  );
  const { mayQuote } = judgeAccess(vault, holdsOnlyLessons);
  const allowed: string[] = [];
  for (const path of [
    'Notes/a.md',
    'Notes/b.md',
    'GOTCHAS.md',
    'memory/old.md',
    'memory/new.md',
    'Lessons/Week 1.md',
  ])
    if (await mayQuote(path, RULE)) allowed.push(path);
  expect(allowed).toEqual(['Notes/a.md', 'memory/old.md']);
  expect(await mayQuote('memory/new.md', feedback)).toBe(true);
});

test('a file that is mostly not lessons stays guarded', async () => {
  const readme = `# Tool\n\n## Gotchas\n\n${RULE}\n## Install\n\nRun it.\n`;
  const entry =
    '## 2026-03-01: Old host\n\n**What went wrong:** It was down.\n\n**Verified fix:** Use the new one.\n';
  const guarded = {
    'TOOLS.md': RULE,
    'README.md': readme,
    'GOTCHAS.md': readme,
    'AGENTS.md': RULE,
    'Site/README.md': readme,
    'Site/todo.md': RULE,
  };
  const exempt = {
    'MEMORY.md': readme,
    'LESSONS.md': readme,
    '.claude/napkin.md': RULE,
    'Site/host.md': entry,
    'Inc/a.md': RULE,
  };
  const sources: SourceSetting[] = [
    ...['README.md', 'GOTCHAS.md', 'LESSONS.md'].map((path) => ({ path, section: 'Gotchas' })),
    { path: 'AGENTS.md', as: 'note' },
    { path: 'Site' },
    { path: 'Inc', as: 'note' },
  ];
  const files = { ...guarded, ...exempt };
  const { mayQuote } = judgeAccess(makeVault(files, { settings: { sources } }).vault, holdsOnlyLessons);
  const allowed: string[] = [];
  for (const path of Object.keys(files)) if (await mayQuote(path, entry)) allowed.push(path);
  expect(allowed).toEqual(Object.keys(exempt));
  expect([await mayQuote('Site/new.md', entry), await mayQuote('Site/new.md', readme)]).toEqual([
    true,
    false,
  ]);
});

const FOLDERS =
  `Site|Notes|Fleet|a*|tasks|tasks/lessons|Mistakes|memory|docs/solutions|docs|vendor|node_modules|.ai|
  .claude|.claude/skills|.claude/memory|.claude/agent-memory|.cursor/rules|.Jules|.learnings`.split(/\|\s*/);
const NAMES = `a.md|A.md|a*.md|a.mdc|a.txt|lessons.md|mistakes.mdc|GOTCHAS.md|AGENTS.md|MISTAKE_LEDGER.md|
  MISTAKE_DRAFTS.md|a (conflicted copy).md|lessons 2.md`.split(/\|\s*/);
const anyFolder = fc.array(fc.constantFrom(...FOLDERS), { maxLength: 3 }).map((names) => names.join('/'));
const anyFile = fc
  .tuple(anyFolder, fc.constantFrom(...NAMES))
  .map(([folder, name]) => joinPath(folder, name));

/** Sources made from the vault's own paths: each name is kept or turned into a wildcard, and the end may be cut. */
const anySource = (paths: string[]) =>
  fc.record(
    {
      path: fc
        .tuple(
          fc.constantFrom(...paths),
          fc.array(fc.constantFrom('', '', '', '*', '**')),
          fc.integer({ min: 1, max: 7 }),
        )
        .map(([path, wild, length]) =>
          path
            .split('/')
            .slice(0, length)
            .map((name, at) => wild[at] || literalPath(name))
            .join('/'),
        ),
      as: fc.constantFrom('note', 'table'),
      workflow: fc.constantFrom('', 'Site', 'Notes/docs'),
      dismissed: fc.constantFrom(undefined, true),
    },
    { requiredKeys: ['path'] },
  );

function inMemory(paths: readonly string[], settings: Settings): VaultAccess {
  const list = (folder: string) => {
    const start = joinPath(folder, '');
    const below = paths.filter((path) => path.startsWith(start) && folderOf(path) !== folder);
    const folders = [...new Set(below.map((path) => start + path.slice(start.length).split('/')[0]))];
    return Promise.resolve({ files: paths.filter((path) => folderOf(path) === folder), folders });
  };
  const read = (path: string) => Promise.resolve(path === '.gitignore' ? 'vendor/\n' : null);
  return { settings, files: { list, read }, yieldToUi: () => undefined } as VaultAccess;
}

test('the walk, the look-up of one path and the hooks agree on what is read, and for which workflow', async () => {
  const anyVault = fc
    .uniqueArray(anyFile, { minLength: 1, maxLength: 12 })
    .chain((paths) => fc.tuple(fc.constant(paths), fc.array(anySource(paths), { maxLength: 4 })));
  await fc.assert(
    fc.asyncProperty(anyVault, async ([paths, sources]) => {
      const settings = by(...(sources as SourceSetting[]));
      const vault = inMemory(paths, settings);
      const found = (await findLessonFiles(vault)).paths;
      for (const path of paths)
        expect([path, await isReadAt(vault, path)]).toEqual([path, found.includes(path)]);
      for (const place of ['', 'Site', 'site', 'Notes/docs/x', ...paths]) {
        const reaches = (path: string) => reachesAny(workflowOfFile(settings, path), [place]);
        const above = await lessonFilesAbove(vault, [place]);
        expect(found).toEqual(expect.arrayContaining(above));
        expect(above.filter(reaches).sort()).toEqual(found.filter(reaches));
      }
    }),
    { numRuns: 100 },
  );
});
