// Generated text for the parsers, and the checks that their properties share.
import { Parser as CommonMark } from 'commonmark';
import fc from 'fast-check';
import { expect } from 'vitest';
import { COMMON_PIECES } from './parsers.ts';

/** The seed is fixed, so that a run fails only when the code has changed. FUZZ_SEED=7 tries other texts. */
export const RUNS = { seed: Number(process.env.FUZZ_SEED ?? 20260314), numRuns: 400 };
const BOM = '\ufeff';

/** Text made of a parser's own syntax and of noise. Some of it is short, which is more often well formed. */
export function textsFor({ openings = [], pieces }) {
  const piece = fc.oneof(
    { weight: 4, arbitrary: fc.constantFrom(...pieces, ...openings) },
    { weight: 3, arbitrary: fc.constantFrom(...COMMON_PIECES) },
    { weight: 1, arbitrary: fc.string({ unit: 'binary', maxLength: 3 }) },
    { weight: 1, arbitrary: fc.constantFrom('\0', '\r', BOM, '\ud800', '__proto__', 'constructor') },
  );
  const rest = fc.oneof(
    { weight: 3, arbitrary: fc.array(piece, { maxLength: 60, size: 'max' }) },
    { weight: 1, arbitrary: fc.array(piece, { maxLength: 4 }) },
  );
  return fc.tuple(fc.constantFrom('', ...openings), rest).map((parts) => parts.flat().join(''));
}

export const withLf = (text) => text.replace(/\r\n?/g, '\n');
export const lineAt = (text, offset) => withLf(text.slice(0, offset)).split('\n').length;
export const filled = (lines) => lines.filter((line) => line.trim() !== '');

export function linesOf(text) {
  const lines = withLf(text.replace(/^\ufeff/, '')).split('\n');
  return lines.at(-1) === '' ? lines.slice(0, -1) : lines;
}

export function expectInOrder(numbers) {
  expect(numbers).toEqual(numbers.toSorted((a, b) => a - b));
}

/** The spans lie inside the text, in order, and none is empty or overlaps another. */
export function expectSpans(text, spans) {
  expectInOrder([0, ...spans.flatMap(({ start, end }) => [start, start + 1, end]), text.length]);
}

/** Each thing names a line of the text that is not blank. */
export function expectOnFilledLines(text, things) {
  const lines = linesOf(text);
  expect(things.filter(({ line }) => !/[^ \t]/.test(lines[line - 1] ?? ''))).toEqual([]);
}

/** What `part` has that is not found in `whole` in the same order. Both are strings or both are lists. */
export function missingFrom(whole, part) {
  let found = 0;
  for (let at = 0; at < whole.length; at++) if (found < part.length && whole[at] === part[found]) found++;
  return [...part.slice(found)];
}

/** The CommonMark nodes in the text that `isWanted` picks, by type. */
export function nodesIn(markdown, isWanted) {
  const walker = new CommonMark().parse(markdown).walker();
  const types = [];
  for (let step = walker.next(); step; step = walker.next())
    if (isWanted(step.node)) types.push(step.node.type);
  return types;
}

/** `ignored` names the keys that hold offsets or raw text, which do differ. */
export const sameHoweverSaved = (...ignored) => ({
  'CRLF and a byte order mark change nothing'(text, { read }) {
    const plain = withLf(text).replace(/^\ufeff+/, '');
    const result = (saved) =>
      JSON.stringify(read(saved), (key, value) => {
        if (ignored.includes(key)) return undefined;
        return typeof value === 'string' ? withLf(value) : value;
      });
    expect(result(BOM + plain.replaceAll('\n', '\r\n'))).toBe(result(plain));
  },
});
