/** What every agent's hooks record, as `usage` prints it. */
import { setTimeout as sleep } from 'node:timers/promises';
import { FLOW } from './vault.mjs';

const TITLES = {
  zone: 'Dates were in the wrong zone',
  root: 'Touched the root marker',
  warned: 'Touched the warned marker',
  filler: 'Left filler text in',
  links: 'Sent old links',
};

/** The ids of the test vault's lessons, by the short names above. */
export async function idsOf(box) {
  const listed = await box.json('list');
  const idOf = (title) => listed.find((lesson) => lesson.title === title).id;
  return Object.fromEntries(Object.entries(TITLES).map(([name, title]) => [name, idOf(title)]));
}

/** `expected` has how often each lesson was delivered, named, blocked and warned. */
export async function checkCounts(box, check, label, expected) {
  const ids = await idsOf(box);
  let seen;
  // OpenClaw does not wait for the hook at the end of an answer.
  for (let tries = 0; tries < 5 && seen !== JSON.stringify(expected); await sleep(500 * tries++)) {
    const usage = await box.json('usage');
    const countsOf = (name) =>
      ['delivered', 'named', 'blocked', 'warned'].map(
        (key) => usage.find(({ id }) => id === ids[name])?.[key],
      );
    seen = JSON.stringify(Object.fromEntries(Object.keys(expected).map((name) => [name, countsOf(name)])));
  }
  check(label, seen === JSON.stringify(expected), seen);
}

export function usageCases({ tools: { shell }, compact }) {
  return [
    [
      'usage',
      async (box, check) => {
        const { zone, root, filler } = await idsOf(box);
        const before = (await box.git('status', '--porcelain')).output;
        await box.turn('Send the newsletter.', [
          { ...shell(`echo ${filler} ${FLOW}`), say: `I follow lesson ${zone}.` },
          shell('touch no-root'),
          shell('touch warned && rm warned'),
          { say: `Lesson ${root} stopped me.`, tokens: 900_000 },
        ]);
        const counts = { zone: [1, 1, 0, 0], root: [1, 1, 1, 0], filler: [1, 0, 0, 0], links: [1, 0, 0, 0] };
        await checkCounts(box, check, 'delivered, named in any message, and blocked are counted', counts);

        await compact(box);
        await box.turn('Carry on.', [{ say: `I still follow ${zone}.` }], { resume: true });
        await checkCounts(box, check, 'so is a warning, and nothing twice after a compaction', {
          ...counts,
          warned: [1, 0, 0, 1],
        });
        const { output } = await box.git('status', '--porcelain');
        check('git sees no record', output === before, output);
      },
      { git: ['.'] },
    ],
  ];
}
