import { expect, test } from 'vitest';
import { lessonFilesAbove } from '../../../src/core/lessons/catalog/files-above.ts';
import { findLessonFiles, isReadAt } from '../../../src/core/lessons/catalog/lesson-files.ts';
import { loadCatalog } from '../../../src/core/lessons/catalog/catalog.ts';
import { addLesson } from '../../../src/core/lessons/changes/add.ts';
import type { SourceSetting } from '../../../src/core/settings/sources.ts';
import { skippedFiles } from '../../../src/core/sources/skipped.ts';
import { SEVEN_FIELDS } from '../../support/lessons.ts';
import { makeVault } from '../../support/vault.ts';

const TEXT = '# Lessons\n\n- Pin the image.\n';

/** What the walk, a hook and the plugin's store each say of the file. */
async function verdicts(path: string, others: Record<string, string>, sources: SourceSetting[] = []) {
  const { vault } = makeVault({ [path]: TEXT, ...others }, { settings: { sources } });
  return [
    (await findLessonFiles(vault)).paths.includes(path),
    (await lessonFilesAbove(vault, [path])).includes(path),
    await isReadAt(vault, path),
  ];
}

test.each([
  ['venv/lib/tool/LESSONS.md', { '.gitignore': 'venv/\n' }],
  ['vendor/tool/LESSONS.md', { '.gitignore': '\ufeff/vendor\r\ndist\r\n' }],
  ['App/dist/docs/solutions/a.md', { '.gitignore': '**/dist/*' }],
  ['App/target/doc/GOTCHAS.md', { 'App/.gitignore': '/target\n' }],
  ['venv/LESSONS.md', { '.gitignore': 'venv/\n' }],
  ['env/LESSONS.md', { '.gitignore': 'env/\n', 'env/pyvenv.cfg': '' }],
  ['dist/LESSONS.md', { '.gitignore': 'dist\n' }],
  ['build/LESSONS.md', { '.gitignore': 'build\n', 'LESSONS.md': `${TEXT}- Added since the build.\n` }],
  [
    'build/LESSONS.md',
    { '.gitignore': 'build\n', 'LESSONS.md': '- (Retired 2026-06-01: Old) Pin the image.\n' },
  ],
  ['build/LESSONS.md', { '.gitignore': 'build\n', 'src/LESSONS.md': TEXT }],
  ['build/tasks/lessons.md', { '.gitignore': 'build\n', 'tasks/lessons.md': TEXT }],
  ['env/tool/LESSONS.md', { 'env/.gitignore': '*\n' }],
  ['Private/py/site-packages/a/LESSONS.md', { '.gitignore': 'Private/\n' }],
  ['Private/vendor/a/LESSONS.md', { '.gitignore': 'Private/\nvendor/\n' }],
  ['vendor/theirs/LESSONS.md', { '.gitignore': 'vendor/*\n!vendor/ours/\n' }],
  ['trees/fix/LESSONS.md', { 'trees/fix/.git': 'gitdir: /repo/.git/worktrees/fix\n' }],
  ['fix/.claude/lessons.md', { 'fix/.git': 'gitdir: C:\\repo\\.git\\worktrees\\fix\r\n' }],
])('%s is skipped', async (path, others) => {
  expect(await verdicts(path, others)).toEqual([false, false, false]);
});

test.each([
  ['tasks/lessons.md', { '.gitignore': 'tasks/\n' }],
  ['.claude/lessons.md', { '.gitignore': '.claude/\n' }],
  ['build/LESSONS.md', { '.gitignore': 'LESSONS.md\n' }],
  ['build/MISTAKES.md', { '.gitignore': '/build/\n', 'MISTAKES.md': '# Lessons\n\n- Another.\n' }],
  ['env/LESSONS.md', { '.gitignore': 'env/\n' }],
  ['env/tasks/lessons.md', { '.gitignore': 'env/\n' }],
  ['build/.learnings/LEARNINGS.md', { '.gitignore': 'build\n' }],
  ['Private/LESSONS.md', { '.gitignore': 'Private/\n' }],
  ['Private/build/LESSONS.md', { '.gitignore': 'Private/\n' }],
  ['Private/vendor/LESSONS.md', { 'Private/.gitignore': '*\n' }],
  ['vendor/LESSONS.md', {}],
  ['App/vendor/LESSONS.md', { '.gitignore': '/vendor\n' }],
  ['App/vendor/LESSONS.md', { '.gitignore': 'vendor/\n', 'App/.gitignore': '!vendor/\n' }],
  ['vendor/ours/LESSONS.md', { '.gitignore': 'vendor/*\n!vendor/ours/\n' }],
  ['module/LESSONS.md', { 'module/.git': 'gitdir: ../.git/modules/module\n' }],
  ['LESSONS.md', { '.git': 'gitdir: /repo/.git/worktrees/fix\n' }],
])('%s is read beside %j', async (path, others) => {
  expect(await verdicts(path, others)).toEqual([true, true, true]);
});

test.each([
  ['App/vendor/tool/Notes.md', true],
  ['App/vendor', true],
  ['*/vendor/*/Notes.md', true],
  ['App', false],
  ['**/Notes.md', false],
])('the source %s leads into an ignored library: %s', async (path, isRead) => {
  const found = await verdicts('App/vendor/tool/Notes.md', { '.gitignore': 'vendor\n' }, [{ path }]);
  expect(found).toEqual([isRead, isRead, isRead]);
});

test('no lesson is recorded where it would be skipped', async () => {
  const { vault } = makeVault({ '.gitignore': 'dist\n', 'dist/app/x': '' });
  await expect(addLesson(vault, { workflow: 'dist/app', values: SEVEN_FIELDS })).rejects.toThrow(
    'never be read',
  );
});

test('a skipped file can be found, unless a tool copied it or it is in a virtual environment', async () => {
  const { vault } = makeVault({
    '.gitignore': 'build\ndist\nvenv\n',
    'dist/LESSONS.md': TEXT,
    'LESSONS.md': TEXT,
    'build/LESSONS.md': TEXT,
    'build/Site/LESSONS.md': '- Mine.\n',
    'venv/tool/LESSONS.md': '- Theirs.\n',
  });
  expect(await skippedFiles(vault, await loadCatalog(vault))).toEqual([
    'build/LESSONS.md',
    'build/Site/LESSONS.md',
  ]);
});
