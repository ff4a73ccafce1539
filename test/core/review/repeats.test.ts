import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { buildIndex } from '../../../src/core/search/similarity-index.ts';
import { syntheticLessons } from '../../bench/support/lessons.mjs';
import { labelled, scoreInSmallVaults, scoreRepeats } from '../../support/repeats.ts';
import { sharedCorpus } from '../../support/shared.ts';

const SLOW = 60_000;

/** The padding has the set's own words in it, so that it meets the set by chance as a real vault would. */
function paddedTo(count, lessons) {
  const text = lessons
    .map(({ title, wentWrong, cause, fix }) => `${title} ${wentWrong} ${cause} ${fix}`)
    .join(' ');
  const known = [...new Set(text.toLowerCase().match(/[a-z]{3,}/g))];
  return [...lessons, ...syntheticLessons(count - lessons.length, known)];
}

const VAULTS = {
  'in one vault': scoreRepeats,
  'in vaults of 15': scoreInSmallVaults,
  'among 2,000 lessons': (lessons) => scoreRepeats(paddedTo(2000, lessons)),
  'in Chinese and Japanese': (lessons) => scoreRepeats(lessons.filter(({ lang }) => lang !== 'en')),
};

// The levels that docs/performance.md reports. The aim is 80% of each.
describe('on model-labelled lessons', () => {
  test.each([
    ['tuning-1', 'in one vault', 88, 80],
    ['tuning-1', 'in vaults of 15', 88, 86],
    ['tuning-1', 'among 2,000 lessons', 81, 88],
    ['tuning-1', 'in Chinese and Japanese', 100, 100],
    ['tuning-2', 'in one vault', 71, 66],
    ['tuning-2', 'in vaults of 15', 71, 84],
    ['tuning-2', 'among 2,000 lessons', 64, 66],
    ['tuning-2', 'in Chinese and Japanese', 100, 100],
    ['tuning-3', 'in one vault', 66, 95],
    ['tuning-3', 'in vaults of 15', 69, 96],
    ['tuning-3', 'among 2,000 lessons', 63, 91],
    ['tuning-3', 'in Chinese and Japanese', 87, 100],
    ['tuning-4', 'in one vault', 24, 52],
    ['tuning-4', 'in vaults of 15', 28, 73],
    ['tuning-4', 'among 2,000 lessons', 20, 50],
    ['tuning-4', 'in Chinese and Japanese', 50, 75],
    ['held-out', 'in one vault', 38, 82],
    ['held-out', 'in vaults of 15', 42, 87],
    ['held-out', 'among 2,000 lessons', 32, 61],
    ['held-out', 'in Chinese and Japanese', 80, 88],
  ])(
    'of the %s set %s, %i percent of repeats are found and %i percent of proposals are right',
    async (set, vault, leastFound, leastRight) => {
      const { repeats, found, proposals, right } = await VAULTS[vault](labelled(set));
      expect((100 * found) / repeats).toBeGreaterThanOrEqual(leastFound);
      expect((100 * right) / proposals).toBeGreaterThanOrEqual(leastRight);
    },
    SLOW,
  );

  test('the held-out set with one lesson of each group raises at most two proposals', async () => {
    const oneOfEach = new Map(labelled('held-out').map((lesson) => [lesson.group, lesson]));
    expect(oneOfEach.size).toBe(95);
    expect((await scoreRepeats([...oneOfEach.values()])).proposals).toBeLessThanOrEqual(2);
  });

  test('most held-out repeats have their like among the five nearest', async () => {
    const lessons = labelled('held-out').map((lesson, id) => ({ ...lesson, id: String(id) }));
    const index = await buildIndex(lessons, () => undefined);
    const repeats = lessons.filter((one) =>
      lessons.some((other) => other !== one && other.group === one.group),
    );
    const hits = repeats.filter((query) =>
      index.nearLesson(query, 5).some(({ lesson }) => lesson.group === query.group),
    );
    expect(repeats.length).toBe(106);
    expect(hits.length).toBeGreaterThanOrEqual(87);
  });
});

const corpus = sharedCorpus('duplicates');

test.skipIf(!corpus)(
  'a real bug report has its duplicate in the top five at least 75% of the time',
  async () => {
    const lines = (name) => readFileSync(join(corpus, name), 'utf8').trim().split('\n');
    const reports = lines('reports.jsonl')
      .map((line) => JSON.parse(line))
      .map(({ id, title, body }) => ({ id, title, wentWrong: body }));
    const pairs = lines('pairs.tsv')
      .slice(1)
      .map((line) => line.split('\t').slice(0, 2));
    const index = await buildIndex(reports, () => undefined);
    const queries = reports.filter(({ id }) => pairs.some((pair) => pair.includes(id)));
    const hits = queries.filter((query) =>
      index
        .nearLesson(query, 5)
        .some(({ lesson }) => pairs.some((pair) => pair.includes(query.id) && pair.includes(lesson.id))),
    );
    expect(hits.length / queries.length).toBeGreaterThanOrEqual(0.75);
  },
  SLOW,
);
