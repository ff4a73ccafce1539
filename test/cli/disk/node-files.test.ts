import fs from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { walkVault } from '../../../src/core/vault/walk.ts';
import { makeVault } from '../../support/vault.ts';

const append = (text: string | null) => `${text ?? ''}+`;

test('an update keeps the mode, and clears what a killed writer left', async () => {
  const { vault, root, snapshot } = makeVault({ 'a.md': 'a', '.mistake-ledger-abc.tmp': 'half' });
  fs.chmodSync(join(root, 'a.md'), 0o666);
  await vault.files.update('a.md', append);
  expect([snapshot(), fs.statSync(join(root, 'a.md')).mode & 0o777]).toEqual([{ 'a.md': 'a+' }, 0o666]);
});

test('an update starts again when another program changed the file', async () => {
  const { vault, write, snapshot } = makeVault({ 'a.md': 'a' });
  await vault.files.update('a.md', (text) => {
    if (text === 'a') write('a.md', 'theirs');
    return append(text);
  });
  expect(snapshot()).toEqual({ 'a.md': 'theirs+' });
});

/** Leaves the start of `text` in the file, as a save under way does, and the rest once the reader waits. */
function halfSaved(text, length) {
  const folder = makeVault({ 'a.md': text.slice(0, length) });
  // However slow the machine, the save has only just begun.
  const now = vi.spyOn(Date, 'now').mockReturnValue(fs.statSync(join(folder.root, 'a.md')).mtimeMs);
  const wait = vi.spyOn(Atomics, 'wait').mockImplementation(() => {
    folder.write('a.md', text);
    return 'timed-out';
  });
  onTestFinished(() => [now, wait].forEach((spy) => spy.mockRestore()));
  return folder;
}

test.each([0, 4096])(
  'a file that an editor has refilled to %i bytes is read once it is whole',
  async (length) => {
    const text = 'line\n'.repeat(1000);
    expect(await halfSaved(text, length).vault.files.read('a.md')).toBe(text);
  },
);

test('an update does not take a half-saved file for the whole', async () => {
  const { vault, snapshot } = halfSaved('theirs', 0);
  await vault.files.update('a.md', append);
  expect(snapshot()).toEqual({ 'a.md': 'theirs+' });
});

test('a file that stays empty is read as empty, and an old one with no wait', async () => {
  const { vault, root } = makeVault({ 'new.md': '', 'old.md': '' });
  expect(await vault.files.read('new.md')).toBe('');
  fs.utimesSync(join(root, 'old.md'), 1e9, 1e9);
  const wait = vi.spyOn(Atomics, 'wait');
  onTestFinished(() => wait.mockRestore());
  expect(await vault.files.read('old.md')).toBe('');
  expect(wait).not.toHaveBeenCalled();
});

test('a link inside the vault is written through, even when its file is not there yet', async () => {
  const { vault, root, snapshot } = makeVault();
  fs.symlinkSync('real.md', join(root, 'link.md'));
  await vault.files.update('link.md', append);
  await vault.files.update('link.md', append);
  expect(snapshot()).toEqual({ 'real.md': '++' });
});

test.each(['../x.md', 'folder/a.md', 'folder/new/b.md', 'file.md', 'dangling.md'])(
  'no write leaves the vault through %s',
  async (path) => {
    const [{ vault, root }, outside] = [makeVault(), makeVault({ 'a.md': 'a' })];
    fs.symlinkSync(outside.root, join(root, 'folder'));
    fs.symlinkSync(join(outside.root, 'a.md'), join(root, 'file.md'));
    fs.symlinkSync(join(outside.root, 'new.md'), join(root, 'dangling.md'));
    await expect(vault.files.update(path, append)).rejects.toThrow('outside the vault');
    expect(outside.snapshot()).toEqual({ 'a.md': 'a' });
  },
);

test('link loops end', async () => {
  const [{ vault, root }, outside] = [makeVault({ 'a/b.md': '' }), makeVault({ 'c.md': '' })];
  fs.symlinkSync(root, join(root, 'a/up'));
  fs.symlinkSync('self.md', join(root, 'self.md'));
  fs.symlinkSync(outside.root, join(root, 'out'));
  fs.symlinkSync(outside.root, join(outside.root, 'again'));
  expect((await walkVault(vault)).files).toEqual(['a/b.md', 'out/c.md', 'self.md']);
  await expect(vault.files.read('self.md')).rejects.toThrow('form a loop');
  await expect(vault.files.update('self.md', append)).rejects.toThrow('form a loop');
});

test.each([
  ['ENOSPC', 'the disk is full'],
  ['EACCES', 'permission was denied'],
])('%s is explained, and leaves the old file and nothing else', async (code, message) => {
  const { vault, snapshot, exists } = makeVault({ 'a.md': 'a' });
  const flush = vi.spyOn(fs, 'fsyncSync').mockImplementation(() => {
    throw Object.assign(new Error(code), { code });
  });
  onTestFinished(() => flush.mockRestore());
  await expect(vault.files.update('a.md', append)).rejects.toThrow(`Cannot write a.md: ${message}`);
  await expect(vault.files.update('new/deep/b.md', append)).rejects.toThrow(message);
  expect([snapshot(), exists('new')]).toEqual([{ 'a.md': 'a' }, false]);
});

test('a folder is not taken for a file, and a read-only one takes no file', async () => {
  const { vault, root } = makeVault();
  fs.mkdirSync(join(root, 'a.md'));
  fs.mkdirSync(join(root, 'shut'), 0o555);
  await expect(vault.files.read('a.md')).rejects.toThrow('it is a folder');
  await expect(vault.files.checkWritable('shut/new/b.md')).rejects.toThrow('its folder is read-only');
});
