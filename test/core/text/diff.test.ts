import fc from 'fast-check';
import { expect, test } from 'vitest';
import { changedLines } from '../../../src/core/text/diff.ts';

const textOf = (lines: string[]) => lines.map((line) => `${line}\n`).join('');
const diff = (before: string[], after: string[]) => changedLines(textOf(before), textOf(after));

test('distant changes are separate hunks', () => {
  expect(diff([...'abcde'], [...'aXbcYe'])).toEqual([
    { line: 2, removed: [], added: ['X'] },
    { line: 5, removed: ['d'], added: ['Y'] },
  ]);
});

test('a very large change is one hunk without the shared ends', () => {
  const added = Array.from({ length: 1500 }, (_, index) => String(index));
  expect(diff(['a', 'z'], ['a', ...added, 'z'])).toEqual([{ line: 2, removed: [], added }]);
});

test('the hunks turn the old text into the new', () => {
  const lines = fc.array(fc.constantFrom('a', 'b', 'c', ''), { maxLength: 12 });
  const property = fc.property(lines, lines, (before, after) => {
    const patched = [...before];
    for (const { line, removed, added } of diff(before, after)) {
      expect(patched.splice(line - 1, removed.length, ...added)).toEqual(removed);
    }
    expect(patched).toEqual(after);
  });
  fc.assert(property, { seed: 1, numRuns: 2000 });
});

test('two huge texts with no line in common are one hunk', () => {
  const [removed, added] = ['a', 'b'].map((mark) => Array.from({ length: 100_000 }, (_, at) => mark + at));
  expect(diff(removed, added)).toEqual([{ line: 1, removed, added }]);
});

test('line ends and a byte order mark are no change, and a new file is all added', () => {
  expect(changedLines('\ufeffa\r\nb', 'a\nb\n')).toEqual([]);
  expect(changedLines(null, 'a\n')).toEqual([{ line: 1, removed: [], added: ['a'] }]);
});
