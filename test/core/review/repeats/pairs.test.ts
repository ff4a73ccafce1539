import { expect, test } from 'vitest';
import { findPairs } from '../../../../src/core/review/repeats/pairs.ts';
import { syntheticLessons } from '../../../bench/support/lessons.mjs';
import { ledger, parse } from '../../../support/lessons.ts';

const read = (workflow, values) =>
  parse(`${workflow}/MISTAKE_LEDGER.md`, ledger({ task: null, recheck: null, applies: null, ...values }))
    .lessons[0];
const PADDING = syntheticLessons(800).map((values, at) => read(at, values));

const ZONE = {
  title: 'Invite in the wrong time zone',
  wentWrong: 'The Lisbon guests came an hour late.',
  cause: 'The calendar stored a floating time without its zone.',
  fix: 'Store every calendar time with its zone.',
};
const ZONE_AGAIN = { ...ZONE, title: 'Webinar started late', wentWrong: 'Nobody joined the webinar.' };
const useInstead = (one, other) => ({
  title: 'Installing packages',
  wentWrong: 'The lockfile changed.',
  cause: 'Two installers.',
  fix: `Use ${one}, not ${other}.`,
});

async function named(lessons) {
  const pairs = await findPairs([...PADDING, ...lessons], () => undefined);
  const names = (list) =>
    list
      .map((pair) =>
        pair.lessons
          .map(({ workflow }) => workflow)
          .sort()
          .join(''),
      )
      .filter((name) => /[A-Z]/.test(name));
  return { same: names(pairs.same), opposite: names(pairs.opposite) };
}

test('a repeat and an opposite are found among hundreds of other lessons', async () => {
  expect(await named([])).toEqual({ same: [], opposite: [] });
  const [first, pnpm] = [read('A', ZONE), read('C', useInstead('pnpm', 'yarn'))];
  for (const [lessons, expected] of [
    [[first, read('B', ZONE_AGAIN), pnpm], { same: ['AB'], opposite: [] }],
    [
      [first, read('B', ZONE_AGAIN), pnpm, read('D', useInstead('yarn', 'pnpm'))],
      { same: ['AB'], opposite: ['CD'] },
    ],
    [[first, read('B', { title: ZONE_AGAIN.title }), pnpm], { same: [], opposite: [] }],
  ]) {
    expect(await named(lessons)).toEqual(expected);
  }
});
