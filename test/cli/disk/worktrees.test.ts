import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { inMainCheckout, placeInVault } from '../../../src/cli/disk/worktrees.mts';
import { makeVault } from '../../support/vault.ts';

/** A repository with the vault in `notes`, a worktree inside the vault, one beside it, and an unrelated repository. */
function repository() {
  const { root } = makeVault({ 'main/notes/W/a.md': 'a', 'main/src/a.md': 'a', 'other/notes/W/a.md': 'a' });
  const git = (folder, ...args) =>
    execFileSync('git', ['-c', 'user.name=A', '-c', 'user.email=a@example.com', ...args], {
      cwd: join(root, folder),
      stdio: 'pipe',
    });
  for (const folder of ['main', 'other']) git(folder, 'init');
  git('main', 'add', '.');
  git('main', 'commit', '-m', 'Start');
  git('main', 'worktree', 'add', 'notes/.claude/worktrees/inside');
  git('main', 'worktree', 'add', '../beside');
  return (path) => join(root, path);
}

test('a path in a worktree stands for the same path of the vault', () => {
  const at = repository();
  const places = {
    'main/notes/W/new/b.md': 'W/new/b.md',
    'main/notes/.claude/worktrees/inside/notes/W': 'W',
    'main/notes/.claude/worktrees/inside/src': null,
    'beside/notes': '',
    'beside/notes/W/new/b.md': 'W/new/b.md',
    'beside/src': null,
    'other/notes/W': null,
  };
  for (const [path, place] of Object.entries(places))
    expect(placeInVault(at('main/notes'), at(path)), path).toBe(place);
  expect(placeInVault(at('main'), at('main/notes/.claude/worktrees/inside/src'))).toBe('src');
  expect(placeInVault(at('beside/notes'), at('main/notes/W'))).toBe('W');
});

test("a worktree's folder is found in the main checkout", () => {
  const at = repository();
  expect(
    ['beside/notes/W', 'main/notes/.claude/worktrees/inside', 'main/notes', ''].map(at).map(inMainCheckout),
  ).toEqual([at('main/notes/W'), at('main'), null, null]);
});
