import { setTimeout as sleep } from 'node:timers/promises';
import { expect, it } from 'vitest';
import { Refusal } from '../../../src/core/refusal.ts';
import { applyEdits } from '../../../src/core/vault/edits.ts';
import { RECOVERY_COPY } from '../../../src/core/vault/unfinished-write.ts';
import { makeVault } from '../../support/vault.ts';

const FILE = 'News/Weekly/a.md';
const append = (line, path = FILE) => [{ path, change: (text) => `${text ?? ''}${line}\n` }];

/** A writer that may write only in `folder`. Its update is slow and checks nothing, so only a lock keeps two apart. */
function writerIn({ vault, read, write }, folder) {
  const confined =
    (operation) =>
    async (path, ...rest) => {
      if (!path.startsWith(folder)) throw new Refusal(`Cannot write ${path}: the disk is read-only.`);
      return operation(path, ...rest);
    };
  const update = async (path, change) => {
    const text = change(read(path));
    await sleep(5);
    write(path, text);
  };
  const { files } = vault;
  return {
    ...vault,
    sleep: (milliseconds) => sleep(Math.min(milliseconds, 5)),
    files: {
      ...files,
      write: confined(files.write),
      remove: confined(files.remove),
      update: confined(update),
    },
  };
}

it("loses no write among writers at the vault's root and in two nested sandboxes, and leaves no lock", async () => {
  const disk = makeVault({ [FILE]: 'Start\n' });
  const folders = ['', 'News/', 'News/Weekly/'];
  const linesOf = (folder) => Array.from({ length: 8 }, (_, at) => `${folder} ${at}`);
  await Promise.all(
    folders.map(async (folder) => {
      for (const line of linesOf(folder)) {
        await applyEdits(writerIn(disk, folder), append(line));
        await sleep(10);
      }
    }),
  );
  expect(disk.read(FILE).trimEnd().split('\n').sort()).toEqual(['Start', ...folders.flatMap(linesOf)].sort());
  expect(['.mistake-ledger', 'News/Weekly/.mistake-ledger'].filter(disk.exists)).toEqual([]);
});

it('takes back a change that reaches outside the sandbox', async () => {
  const disk = makeVault({ [FILE]: 'Start\n', 'Blog/b.md': 'Start\n' });
  const before = disk.snapshot();
  await expect(
    applyEdits(writerIn(disk, 'News/'), [...append('A'), ...append('B', 'Blog/b.md')]),
  ).rejects.toThrow(/Cannot write Blog/);
  expect(disk.snapshot()).toEqual(before);
});

it('writes nothing from a sandbox while a write that was cut short is not mended', async () => {
  const disk = makeVault({ [FILE]: 'Start\n', [RECOVERY_COPY]: 'A copy' });
  await expect(applyEdits(writerIn(disk, 'News/'), append('A'))).rejects.toThrow(/cut short/);
  expect(disk.read(FILE)).toBe('Start\n');
});
