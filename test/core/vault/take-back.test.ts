import { expect, it } from 'vitest';
import { Refusal } from '../../../src/core/refusal.ts';
import { applyEdits } from '../../../src/core/vault/edits.ts';
import { makeVault } from '../../support/vault.ts';

const FILES = { 'a.md': 'a\n', 'last.md': 'last\n' };
const EDITS = ['a.md', 'new.md', 'last.md'].map((path) => ({
  path,
  change: (text) => `${text ?? ''}ours\n`,
}));

/** Runs the edits on a disk that does `first`, and then fails, when the last file is to be written. */
function failAtLast({ vault }, first = () => undefined) {
  const update = (path, ...rest) => {
    if (path !== 'last.md') return vault.files.update(path, ...rest);
    first();
    return Promise.reject(new Refusal('The disk is full.'));
  };
  return applyEdits({ ...vault, files: { ...vault.files, update } }, EDITS);
}

it('a write that fails takes the earlier ones back', async () => {
  const opened = makeVault(FILES);
  await expect(failAtLast(opened)).rejects.toThrow(/^The disk is full\.$/);
  expect(opened.snapshot()).toEqual(FILES);
});

it('nothing is taken back when the failed write may have changed its file', async () => {
  const opened = makeVault(FILES);
  await expect(failAtLast(opened, () => opened.write('last.md', 'la'))).rejects.toThrow(
    'Already written: a.md, new.md.',
  );
  expect(opened.snapshot()).toMatchObject({ 'a.md': 'a\nours\n', 'new.md': 'ours\n' });
});

it('a file that someone has written to since is not taken back', async () => {
  const opened = makeVault(FILES);
  await expect(failAtLast(opened, () => opened.write('a.md', 'theirs\n'))).rejects.toThrow(
    'Already written: a.md.',
  );
  expect(opened.snapshot()).toEqual({ ...FILES, 'a.md': 'theirs\n' });
});
