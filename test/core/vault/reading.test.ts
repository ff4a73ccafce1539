import { expect, test } from 'vitest';
import { conflictLine } from '../../../src/core/files/conflicts.ts';
import { originalOfConflictCopy } from '../../../src/core/files/copy-names.ts';
import { decode } from '../../../src/core/files/decode.ts';
import { checkLimits } from '../../../src/core/text/limits.ts';
import { matchesPattern } from '../../../src/core/files/patterns.ts';
import { existingSpelling, walkVault } from '../../../src/core/vault/walk.ts';
import { NOT_UTF8 } from '../../support/encodings.ts';
import { makeVault } from '../../support/vault.ts';

test.each(Object.entries(NOT_UTF8))('a file with %s is refused by name', (_name, bytes) => {
  expect(() => decode('a.md', bytes)).toThrow('a.md is not valid UTF-8. To use it, save it as UTF-8.');
});

test.each([
  ['a byte order mark', '\ufeffНе удаляйте файлы 日本 🙂'],
  ['a replacement character of its own', 'Caf\ufffd'],
  ['a stray NUL', 'one\0two\0three'],
  ['the NULs that a power cut leaves', `- ok\n${'\0'.repeat(300)}- ok\n`],
])('UTF-8 with %s is read as it is', (_name, text) => {
  expect(decode('a.md', Buffer.from(text))).toBe(text);
});

test.each([
  ['16 MB', '語語語語\n'.repeat(1_400_000)],
  ['a.md:2 is over the limit of 200000', `\n${'x'.repeat(200_001)}`],
  ['100 levels', '> - '.repeat(51)],
  ['100 levels', Array.from({ length: 101 }, (_, depth) => `${'  '.repeat(depth)}- a`).join('\n')],
])('a text past the limit is refused: %s', (message, text) => {
  expect(() => checkLimits('a.md', text)).toThrow(message);
});

test('a long list and a long rule are not nesting', () => {
  expect(() => checkLimits('a.md', `${'- a\n  - b\n'.repeat(500)}${'-'.repeat(500)}`)).not.toThrow();
});

test.each([
  ['a\r\n<<<<<<< HEAD\r\nb\r\n=======\r\nc\r\n>>>>>>> main\r\n', 2],
  ['```\n<<<<<<< HEAD\nb\n=======\nc\n>>>>>>> main\n```\n', null],
  ['Title\n=======\n<<<<<<< alone\n', null],
])('the conflict in %j is at line %s', (text, line) => {
  expect(conflictLine(text)).toBe(line);
});

test.each([
  ['a/L.sync-conflict-20260314-080000-ABCDEF7.md', 'a/L.md'],
  ["L (Laptop's conflicted copy 2026-03-14).md", 'L.md'],
  ['L (Conflicted copy Phone (2) 202603140800).md', 'L.md'],
  ['L_conflict-20260314-080000.md', 'L.md'],
  ['Merge conflict (notes).md', null],
])('%s is a conflict copy of %s', (path, original) => {
  expect(originalOfConflictCopy(path)).toBe(original);
});

test.each([
  ['archive/', 'Archive/a.md', true],
  ['Archive', 'Archived/a.md', false],
  ['Archive', 'a/Archive/b.md', false],
  ['**/Archive', 'a/b/Archive/c.md', true],
  ['*.old.md', 'a/b.old.md', true],
  ['a/*/c.md', 'a/b/b/c.md', false],
  ['', 'a.md', false],
])('the ignored path %j matches %s: %s', (pattern, path, expected) => {
  expect(matchesPattern(pattern, path)).toBe(expected);
});

test('a walk skips hidden and ignored paths, but not .learnings', async () => {
  const paths = ['b.md', 'a/.learnings/E.md', '.git/x.md', 'a/node_modules/x.md', 'Old/x.md'];
  const { vault } = makeVault(Object.fromEntries(paths.map((path) => [path, ''])), {
    settings: { ignoredPaths: ['Old'] },
  });
  expect(await walkVault(vault, ['.learnings'])).toEqual({
    files: ['a/.learnings/E.md', 'b.md'],
    folders: ['a', 'a/.learnings'],
    problems: [],
  });
});

test('a path takes the spelling that is already on disk', async () => {
  const { vault } = makeVault({ 'News/Mistake_Ledger.md': '' });
  expect(await existingSpelling(vault.files, 'news/MISTAKE_LEDGER.md')).toBe('News/Mistake_Ledger.md');
  expect(await existingSpelling(vault.files, 'news/New/a.md')).toBe('News/New/a.md');
});
