import { fileURLToPath } from 'node:url';
import { printRatio, printTimes } from './support/report.mjs';
import { findOnPath, interleave, timeProcess } from './support/timing.mjs';
import { linkedNotes, writeVault } from './support/vaults.mjs';

const READ_NOTES = fileURLToPath(new URL('./support/read-notes.mjs', import.meta.url));
const SYNTHETIC_NOTES = 6000;

/** A cold `lint --all` beside lychee, and beside just reading the notes. */
export default async function benchmark({ cli, vault, scratch, rounds }) {
  const root = vault ?? writeVault(scratch, linkedNotes(SYNTHETIC_NOTES));
  const lychee = findOnPath('lychee');
  const lycheeFlags = ['--offline', '--include-wikilinks', '--base-url', root];
  lycheeFlags.push('--fallback-extensions', 'md', '--extensions', 'md', '--no-progress');
  const times = await interleave(
    {
      lint: () => timeProcess([process.execPath, cli, 'lint', '--all', '--vault', root], { exits: [0, 1] }),
      reading: () => timeProcess([process.execPath, READ_NOTES, root]),
      ...(lychee && { lychee: () => timeProcess([lychee, ...lycheeFlags, root], { exits: [0, 2] }) }),
    },
    rounds,
  );

  printTimes(`lint --all on ${vault ?? `${SYNTHETIC_NOTES} synthetic notes`}`, times);
  if (!lychee) return console.log('  lychee is not on the PATH, so that comparison is skipped.');
  // The target is for a real vault. The synthetic one has far more links to headings, which lychee does not check.
  printRatio('lint / lychee', times.lint.wall / times.lychee.wall, vault && 1);
  if (times.lint.cpu) printRatio('lint / lychee, CPU time', times.lint.cpu / times.lychee.cpu);
}
