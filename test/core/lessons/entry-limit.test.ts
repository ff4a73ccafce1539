import { expect, it } from 'vitest';
import { loadCatalog } from '../../../src/core/lessons/catalog/catalog.ts';
import { addLesson } from '../../../src/core/lessons/changes/add.ts';
import { LIMITS } from '../../../src/core/text/limits.ts';
import { SEVEN_FIELDS, ledger } from '../../support/lessons.ts';
import { makeVault } from '../../support/vault.ts';

it.each([
  ['bullets', '- Do it\n'.repeat(LIMITS.entries + 1)],
  ['rows', 'LESSON\nrule: Do it\n\n'.repeat(LIMITS.entries + 1)],
  ['lines', '- a\r\n'.repeat(1_400_000)],
])('a file with too many %s is named, and the others are read', async (_, text) => {
  const { vault } = makeVault({ 'A/lessons.md': text, 'B/MISTAKE_LEDGER.md': ledger({}) });
  const { lessons, unread } = await loadCatalog(vault);
  expect(lessons.map(({ workflow }) => workflow)).toEqual(['B']);
  expect(unread.map(({ message }) => message)).toEqual([
    expect.stringContaining('A/lessons.md is over the limit of 50000 entries'),
  ]);
});

it('a file at the limit is read, and takes no entry that would make it unreadable', async () => {
  const text = '- Do it\n'.repeat(LIMITS.entries);
  const { vault, read } = makeVault({ 'lessons.md': text });
  expect((await loadCatalog(vault)).lessons).toHaveLength(LIMITS.entries);
  const lesson = { workflow: '', file: 'lessons.md', values: SEVEN_FIELDS, draft: false, confirmed: false };
  await expect(addLesson(vault, lesson)).rejects.toThrow('over the limit');
  expect(read('lessons.md') === text).toBe(true);
});
