import { expect, it } from 'vitest';
import { Refusal } from '../../../src/core/refusal.ts';
import { applyEdits } from '../../../src/core/vault/edits.ts';
import { asOneChange } from '../../../src/core/vault/one-change.ts';
import { makeVault } from '../../support/vault.ts';

const FILES = { 'a.md': 'one\ntwo\n', 'b.md': 'three\n' };
const append = (vault, path, line) => applyEdits(vault, [{ path, change: (text) => (text ?? '') + line }]);

it('writes each file once, and the one that loses text last', async () => {
  const { vault, snapshot } = makeVault(FILES);
  const told = [];
  await asOneChange({ ...vault, onEdited: (changes) => told.push(changes) }, async (rehearsal) => {
    await applyEdits(rehearsal, [{ path: 'a.md', change: () => 'one\n' }]);
    await append(rehearsal, 'new.md', 'two\n');
    await append(rehearsal, 'new.md', 'four\n');
    expect(snapshot()).toEqual(FILES);
  });
  expect(told).toEqual([
    [
      { file: 'new.md', before: null, after: 'two\nfour\n' },
      { file: 'a.md', before: 'one\ntwo\n', after: 'one\n' },
    ],
  ]);
  expect(snapshot()).toEqual({ ...FILES, 'a.md': 'one\n', 'new.md': 'two\nfour\n' });
});

it('writes nothing when a later operation refuses', async () => {
  const { vault, snapshot } = makeVault(FILES);
  const change = asOneChange(vault, async (rehearsal) => {
    await append(rehearsal, 'a.md', 'more\n');
    throw new Refusal('No.');
  });
  await expect(change).rejects.toThrow('No.');
  expect(snapshot()).toEqual(FILES);
});

it('writes nothing, and keeps the edit, when someone changes one of the files meanwhile', async () => {
  const { vault, snapshot, write } = makeVault(FILES);
  const change = asOneChange(vault, async (rehearsal) => {
    for (const path of ['a.md', 'b.md']) await append(rehearsal, path, 'more\n');
    write('b.md', 'theirs\n');
  });
  await expect(change).rejects.toThrow('b.md changed meanwhile');
  expect(snapshot()).toEqual({ ...FILES, 'b.md': 'theirs\n' });
});
