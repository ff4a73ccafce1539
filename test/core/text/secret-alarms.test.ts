/** How often other people's text is taken for a secret. docs/secrets.md gives the figures that this prints. */
import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import lock from '../../../package-lock.json';
import { findMasked } from '../../../src/core/text/secrets.ts';
import { sharedCorpus } from '../../support/shared.ts';

const PROJECT = fileURLToPath(new URL('../../..', import.meta.url));
const MOST_IN_100_000_WORDS = 5;

function expectFewMatches(paths) {
  const texts = paths.map((path) => readFileSync(path, 'utf8'));
  const words = texts.reduce((sum, text) => sum + text.split(/\s+/).length, 0);
  const matches = texts.flatMap((text) =>
    findMasked(text).map(({ start }) => `${text.slice(Math.max(0, start - 40), start)}…`),
  );
  console.log(`${matches.length} matches in ${words} words of ${paths.length} files`, matches);
  expect((matches.length / words) * 100_000).toBeLessThanOrEqual(MOST_IN_100_000_WORDS);
}

test('the READMEs of our dependencies raise few alarms', () => {
  const folders = Object.keys(lock.packages)
    .filter((folder) => folder !== '')
    .map((folder) => join(PROJECT, folder));
  expectFewMatches(
    folders.filter(existsSync).flatMap((folder) =>
      readdirSync(folder)
        .filter((name) => /^readme\.md$/i.test(name))
        .map((name) => join(folder, name)),
    ),
  );
});

const corpus = sharedCorpus('');

test.skipIf(!corpus)('real lesson files, notes and bug reports raise few alarms', () => {
  const paths = readdirSync(corpus, { recursive: true }).map((name) => join(corpus, name));
  expectFewMatches(paths.filter((path) => statSync(path).isFile()));
});
