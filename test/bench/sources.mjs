import { execFileSync } from 'node:child_process';
import { printRatio, printTimes } from './support/report.mjs';
import { interleave, timeProcess } from './support/timing.mjs';
import { linkedNotes, seededRandom, writeVault } from './support/vaults.mjs';

const NOTES = 10_000;
const TARGET = 2;

/** One note in 100 has a section of lessons, and one in 10 has words that make the search look twice. */
function notesWithLessons() {
  const { words } = seededRandom(3);
  const section = () =>
    `\n## Lessons learned\n\n${Array.from({ length: 4 }, () => `- Always ${words(14)}.\n`).join('')}`;
  const aside = () => `\n## Lesson plan\n\n**Problem:** ${words(10)}.\n\nA mistake in the ${words(8)}.\n`;
  return Object.fromEntries(
    Object.entries(linkedNotes(NOTES)).map(([path, text], at) => [
      path,
      text + (at % 100 === 0 ? section() : at % 10 === 1 ? aside() : ''),
    ]),
  );
}

/** A cold `sources`, which reads the lessons and searches every other note, beside a cold `lint`. */
export default async function benchmark({ cli, vault, scratch, rounds }) {
  const root = vault ?? writeVault(scratch, notesWithLessons());
  const command = (...words) => [cli, ...words, '--vault', root];
  const times = await interleave(
    {
      sources: () => timeProcess([process.execPath, ...command('sources')]),
      lint: () => timeProcess([process.execPath, ...command('lint')], { exits: [0, 1] }),
    },
    rounds,
  );
  const listed = JSON.parse(
    execFileSync(process.execPath, command('sources', '--json'), { maxBuffer: Infinity }),
  );
  const suggested = listed.filter(({ state }) => state === 'suggested').length;
  if (!vault && suggested !== NOTES / 100)
    throw new Error(`${suggested} notes were suggested, not ${NOTES / 100}.`);

  printTimes(
    `The search for sources on ${vault ?? `${NOTES} synthetic notes`}: ${suggested} suggested`,
    times,
  );
  printRatio('sources / lint', times.sources.wall / times.lint.wall, TARGET);
  if (times.lint.cpu) printRatio('sources / lint, CPU time', times.sources.cpu / times.lint.cpu);
}
