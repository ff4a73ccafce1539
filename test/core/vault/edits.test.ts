import fs from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { applyEdits, previewEdits } from '../../../src/core/vault/edits.ts';
import { makeVault } from '../../support/vault.ts';

const LOCKS = '.mistake-ledger/locks';
const append = (path: string, more: string) => ({
  path,
  change: (text: string | null) => (text ?? '') + more,
});

test('edits of one path are chained, and a preview writes nothing', async () => {
  const { vault, snapshot } = makeVault({ 'a.md': 'a' });
  const edits = [
    append('b.md', '1'),
    append('a.md', ''),
    { path: 'c.md', change: () => null },
    append('b.md', '2'),
  ];
  const changes = [{ file: 'b.md', before: null, after: '12' }];
  expect(await previewEdits(vault, edits)).toEqual(changes);
  expect(snapshot()).toEqual({ 'a.md': 'a' });
  expect(await applyEdits(vault, edits)).toEqual(changes);
  expect(snapshot()).toEqual({ 'a.md': 'a', 'b.md': '12' });
});

test.each([
  [append('utf16.md', 'x'), 'save it as UTF-8'],
  [append('b.md', 'a\0b\0'), 'NUL characters'],
  [append('../b.md', 'x'), 'outside the vault'],
  [append('b.md', 'x'.repeat(200_001)), 'over the limit'],
  [append('b.md', '<<<<<<< a\n=======\n>>>>>>> b\n'), 'git conflict'],
])('a refusal of the last file leaves the vault as it was (%#)', async (edit, message) => {
  const { vault, root } = makeVault({ 'utf16.md': Buffer.from('\ufeffa', 'utf16le') });
  await expect(applyEdits(vault, [append('first.md', 'x'), edit])).rejects.toThrow(message);
  expect(fs.readdirSync(root)).toEqual(['utf16.md']);
});

describe('the lock', () => {
  function useFakeTime(made: ReturnType<typeof makeVault>) {
    vi.useFakeTimers();
    onTestFinished(() => void vi.useRealTimers());
    made.vault.sleep = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));
    return made;
  }

  test('lets callers in one process take turns', async () => {
    const { vault, read, snapshot } = makeVault({ 'count.md': '0' });
    const increment = async () => {
      const next = String(Number(read('count.md')) + 1);
      await vault.sleep(2);
      return [{ path: 'count.md', change: () => next }];
    };
    await Promise.all(Array.from({ length: 12 }, () => applyEdits(vault, increment)));
    expect(snapshot()).toEqual({ 'count.md': '12' });
  });

  test.each([
    ['fresh', () => String(Date.now())],
    ['half written', () => ''],
    ['from the future', () => String(Date.now() + 3_600_000)],
  ])('honours a claim that is %s for five seconds and no longer', async (_, stamp) => {
    const { vault, root, write, exists, snapshot } = useFakeTime(makeVault());
    write(`${LOCKS}/killed`, stamp());
    // Each read of an empty file that has just been changed would wait for it to fill, by the real clock.
    fs.utimesSync(join(root, LOCKS, 'killed'), 0, 0);
    const done = applyEdits(vault, [append('a.md', 'a')]);
    await vi.advanceTimersByTimeAsync(4_900);
    expect(exists('a.md')).toBe(false);
    await vi.advanceTimersByTimeAsync(400);
    expect(snapshot()).toEqual({ 'a.md': 'a' });
    await done;
  });

  test('stays with a slow holder, while a waiter gives up after 30 seconds', async () => {
    const { vault, snapshot } = useFakeTime(makeVault());
    const slow = applyEdits(vault, () => vault.sleep(40_000).then(() => [append('a.md', 'slow')]));
    await vi.advanceTimersByTimeAsync(10);
    const waiter = applyEdits(vault, [append('a.md', 'waiter')]).catch((error) => error.message);
    await vi.advanceTimersByTimeAsync(41_000);
    await slow;
    expect(await waiter).toContain('for 30 seconds');
    expect(snapshot()).toEqual({ 'a.md': 'slow' });
  });

  test('stops a holder whose claim was taken from writing', async () => {
    const { vault, root, snapshot } = makeVault();
    const stalled = applyEdits(vault, async () => {
      fs.rmSync(join(root, LOCKS), { recursive: true });
      return [append('a.md', 'a')];
    });
    await expect(stalled).rejects.toThrow('took over the lock');
    expect(snapshot()).toEqual({});
  });
});

test('only a real write probes a file, and a probe that fails leaves every file as it was', async () => {
  const { vault, snapshot } = makeVault({ 'a.md': 'a', 'b.md': 'b' });
  const before = snapshot();
  vault.files.probe = vi.fn((path) => Promise.reject(new Error(`${path} is read-only`)));
  const edits = ['a.md', 'b.md'].map((path) => ({ path, change: () => 'new' }));
  expect(await previewEdits(vault, edits)).toHaveLength(2);
  expect(vault.files.probe).not.toHaveBeenCalled();
  await expect(applyEdits(vault, edits)).rejects.toThrow('b.md is read-only');
  expect(snapshot()).toEqual(before);
});
