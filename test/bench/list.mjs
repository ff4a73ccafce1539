import { join } from 'node:path';
import { GROWTH_TARGET, printRatio, printTimes } from './support/report.mjs';
import { interleave, peakMegabytes, timeProcess } from './support/timing.mjs';
import { fullVault, writeVault } from './support/vaults.mjs';

/** A cold `list` of 10,000 lessons beside one of 1,000. */
export default async function benchmark({ cli, scratch, rounds }) {
  const [small, large] = [1000, 10_000].map((count) =>
    writeVault(join(scratch, String(count)), fullVault(count)),
  );
  const list =
    (root, ...flags) =>
    () =>
      timeProcess([process.execPath, cli, 'list', '--vault', root, ...flags]);
  const times = await interleave(
    {
      'list, 1,000': list(small),
      'list, 10,000': list(large),
      'list --json, 10,000': list(large, '--json'),
    },
    rounds,
  );
  printTimes('list on as many notes as lessons', times);
  const wall = (name) => times[name].wall;
  printRatio('time, 10,000 / 1,000', wall('list, 10,000') / wall('list, 1,000'), GROWTH_TARGET);
  const [less, more] = [small, large].map((root) => peakMegabytes([cli, 'list', '--vault', root]));
  printRatio(`peak memory, ${more.toFixed(0)} MB / ${less.toFixed(0)} MB`, more / less, GROWTH_TARGET);
}
