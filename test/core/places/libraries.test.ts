import { expect, test } from 'vitest';
import { lessonFilesAbove } from '../../../src/core/lessons/catalog/files-above.ts';
import { findLessonFiles, isReadAt } from '../../../src/core/lessons/catalog/lesson-files.ts';
import { addLesson } from '../../../src/core/lessons/changes/add.ts';
import type { SourceSetting } from '../../../src/core/settings/sources.ts';
import { SEVEN_FIELDS } from '../../support/lessons.ts';
import { makeVault } from '../../support/vault.ts';

/** What the walk, a hook and the plugin's store each say of the file. */
async function verdicts(path: string, others: Record<string, string>, sources: SourceSetting[] = []) {
  const { vault } = makeVault({ [path]: '- Pin the image.\n', ...others }, { settings: { sources } });
  return [
    (await findLessonFiles(vault)).paths.includes(path),
    (await lessonFilesAbove(vault, [path])).includes(path),
    await isReadAt(vault, path),
  ];
}

test.each([
  ['venv/lib/tool/LESSONS.md', { '.gitignore': 'venv/\n' }],
  ['vendor/LESSONS.md', { '.gitignore': '\ufeff/vendor\r\ndist\r\n' }],
  ['App/dist/docs/solutions/a.md', { '.gitignore': '**/dist/*' }],
  ['App/target/GOTCHAS.md', { 'App/.gitignore': '/target\n' }],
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
  const { vault } = makeVault({ '.gitignore': 'dist\n', 'dist/x': '' });
  await expect(addLesson(vault, { workflow: 'dist', values: SEVEN_FIELDS })).rejects.toThrow('never be read');
});
