import fc from 'fast-check';
import { expect, test } from 'vitest';
import { loadCatalog } from '../../src/core/lessons/catalog/catalog.ts';
import { retireLesson } from '../../src/core/lessons/changes/retire.ts';
import { COMMON_PIECES, PARSERS } from '../support/parsers.ts';
import { makeVault } from '../support/vault.ts';

const RUNS = { seed: 20260314, numRuns: 300 };

test.each(Object.entries(PARSERS))(
  'the parser for %s takes any text, and gives the same result when asked again',
  (_name, { read, openings = [], pieces }) => {
    const piece = fc.oneof(
      { weight: 4, arbitrary: fc.constantFrom(...pieces, ...openings) },
      { weight: 3, arbitrary: fc.constantFrom(...COMMON_PIECES) },
      { weight: 1, arbitrary: fc.string({ unit: 'binary', maxLength: 3 }) },
      { weight: 1, arbitrary: fc.constantFrom('\0', '\r', '\ufeff', '\ud800', '__proto__', 'constructor') },
    );
    const rest = fc.array(piece, { maxLength: 60, size: 'max' });
    const property = fc.property(fc.constantFrom('', ...openings), rest, (opening, parts) => {
      const text = opening + parts.join('');
      // A regex that keeps its place between calls would answer differently.
      expect(read(text)).toEqual(read(text));
    });
    fc.assert(property, RUNS);
  },
);

test('an entry with more fields than a call takes arguments is read and edited', async () => {
  const fields = 'Why: a\n'.repeat(130_000);
  const { vault } = makeVault({ '.learnings/ERRORS.md': `## [ERR-20260314-001] a\n### Metadata\n${fields}` });
  const catalog = await loadCatalog(vault);
  expect(catalog.problems).toEqual([]);
  expect((await retireLesson(vault, catalog, catalog.lessons[0], 'Old')).status).toBe('retired');
});

test('a daily file whose status is a list that holds itself is reported', () => {
  expect(JSON.stringify(PARSERS['daily memory'].read('---\nstatus: &a [*a]\n---\n'))).toContain(
    'It should be one of',
  );
});
