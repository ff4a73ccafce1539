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

async function named(lessons, memory) {
  const pairs = await findPairs([...PADDING, ...lessons], () => undefined, memory);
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

test('a remembered vault follows lessons as they come, change and go, without being indexed again', async () => {
  const memory = {};
  expect(await named([], memory)).toEqual({ same: [], opposite: [] });
  const { index } = memory.last;
  const [first, pnpm] = [read('A', ZONE), read('C', useInstead('pnpm', 'yarn'))];
  for (const [lessons, expected] of [
    [[first, read('B', ZONE_AGAIN), pnpm], { same: ['AB'], opposite: [] }],
    [
      [first, read('B', ZONE_AGAIN), pnpm, read('D', useInstead('yarn', 'pnpm'))],
      { same: ['AB'], opposite: ['CD'] },
    ],
    [[first, read('B', { title: ZONE_AGAIN.title }), pnpm], { same: [], opposite: [] }],
  ]) {
    expect(await named(lessons, memory)).toEqual(expected);
    expect(await named(lessons)).toEqual(expected);
  }
  expect(memory.last.index).toBe(index);
});

test('after many changes, or an interrupted run, everything is compared anew', async () => {
  const memory = {};
  await named([], memory);
  const { index } = memory.last;
  await findPairs(PADDING.slice(100), () => undefined, memory);
  expect(memory.last.index).not.toBe(index);

  const interrupted = findPairs(
    [...PADDING.slice(100), read('A', ZONE)],
    () => Promise.reject(new Error('Stop')),
    memory,
  );
  await expect(interrupted).rejects.toThrow('Stop');
  expect(memory.last).toBeUndefined();
});
