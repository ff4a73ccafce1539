import { describe, expect, it } from 'vitest';
import { undoChanges } from '../../../src/core/review/undo.ts';
import { applyEdits } from '../../../src/core/vault/edits.ts';
import { asOneChange } from '../../../src/core/vault/one-change.ts';
import { makeVault } from '../../support/vault.ts';

const FILES = { 'a.md': 'one\n\ntwo\n', 'b.md': 'three\n' };
const EDITS = [
  { path: 'a.md', change: (text) => `${text}four\n`, moveTo: 'c.md' },
  { path: 'b.md', change: () => 'five\n' },
];

describe.each([
  ['by itself', (vault) => applyEdits(vault, EDITS)],
  ['among other operations', (vault) => asOneChange(vault, (each) => applyEdits(each, EDITS).then())],
])('a rename %s', (_, run) => {
  it('comes after every edit', async () => {
    const { vault, snapshot } = makeVault(FILES);
    const changes = await run(vault);
    expect(changes.map(({ movedTo }) => movedTo)).toEqual([undefined, undefined, 'c.md']);
    expect(snapshot()).toEqual({ 'b.md': 'five\n', 'c.md': 'one\n\ntwo\nfour\n' });
  });

  it('replaces no file', async () => {
    const { vault, snapshot } = makeVault({ ...FILES, 'c.md': 'mine\n' });
    await expect(run(vault)).rejects.toThrow('c.md already exists');
    expect(snapshot()).toEqual({ ...FILES, 'c.md': 'mine\n' });
  });

  it('is undone, and keeps what was written since', async () => {
    const { vault, snapshot, read, write } = makeVault(FILES);
    const changes = await run(vault);
    write('c.md', read('c.md').replace('one', 'zero'));
    await undoChanges(vault, changes);
    expect(snapshot()).toEqual({ ...FILES, 'a.md': 'zero\n\ntwo\n' });
  });

  it('is not undone over a new file of the old name', async () => {
    const { vault, snapshot, write } = makeVault(FILES);
    const changes = await run(vault);
    write('a.md', 'mine\n');
    const before = snapshot();
    await expect(undoChanges(vault, changes)).rejects.toThrow('a.md already exists');
    expect(snapshot()).toEqual(before);
  });
});
