import fc from 'fast-check';
import { expect, test } from 'vitest';
import { mayHaveBrokenLink } from '../../../src/core/lint/quick-link-check.ts';
import { createResolver } from '../../../src/core/vault/resolve-link.ts';
import { findLinks } from '../../../src/core/markdown/links.ts';
import { scan } from '../../../src/core/markdown/scan.ts';

const resolve = createResolver(['A.md', "it''s.md", '5%%.md', 'Notes/B.md']);
const isSuspect = (text, inComments = false) => mayHaveBrokenLink(text, 'A.md', resolve, inComments);

test('a note whose links are plainly sound is not parsed', () => {
  expect(isSuspect('[[A]] ![[ notes/b |x]] [y](https://example.com)\n%% [[Gone#Part]] %%\n')).toBe(false);
});

test('a note that is passed over has no link that lint could report', () => {
  const piece = fc.constantFrom(
    ...[
      '[[A]]',
      '[[B|b]]',
      '[[Gone]]',
      '[[A#Part]]',
      '[[5%%]]',
      `a: '[[it''s]]'`,
      '[x](Gone.md)',
      '[x](mailto:a)',
    ],
    ...[
      '%%',
      '%% [[Gone]] %%',
      '\n%% [[Gone]] %%\n',
      '\n',
      '\n',
      '\r',
      '---\n',
      ' ',
      '`',
      '$',
      '\\',
      '<!--',
      '-->',
    ],
    ...['[', ']', '[[', '|', '> ', '- ', '%', '```'],
  );
  let passedOver = 0;
  const property = fc.property(fc.array(piece, { maxLength: 7 }), fc.boolean(), (pieces, inComments) => {
    const text = pieces.join('');
    if (isSuspect(text, inComments)) return;
    const links = findLinks(scan(text)).filter(({ inComment }) => inComments || !inComment);
    expect(links.filter(({ path, subpath }) => subpath !== '' || resolve(path, 'A.md') === null)).toEqual([]);
    if (text.includes('[[')) passedOver++;
  });
  fc.assert(property, { seed: 1, numRuns: 50_000 });
  expect(passedOver).toBeGreaterThan(1000);
});
