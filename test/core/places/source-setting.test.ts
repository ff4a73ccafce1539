import { expect, test } from 'vitest';
import { loadCatalog } from '../../../src/core/lessons/catalog/catalog.ts';
import {
  isLessonPath,
  readingOf,
  roleOf,
  workflowOfFile,
} from '../../../src/core/lessons/catalog/lesson-files.ts';
import { usableSettings } from '../../../src/core/lessons/catalog/usable-settings.ts';
import { addLesson } from '../../../src/core/lessons/changes/add.ts';
import { finishedFile } from '../../../src/core/lessons/changes/draft-destination.ts';
import { rollUp } from '../../../src/core/logs/memory/rollup.ts';
import { readSettingsFile } from '../../../src/core/settings/settings-file.ts';
import { DEFAULT_SETTINGS, settingProblem, type Settings } from '../../../src/core/settings/settings.ts';
import { literalPath, type SourceSetting } from '../../../src/core/settings/sources.ts';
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
