import { mkdtempSync } from 'node:fs';
import { join } from 'node:path';
import { endTheDay } from './support/day.mjs';
import { syntheticLessons } from './support/lessons.mjs';
import { useMemoryDisk } from './support/memory-disk.mjs';
import { openQueue } from './support/open-queue.mjs';
import { GROWTH_TARGET, printRatio, printTimes } from './support/report.mjs';
import { withStandIn } from './support/stand-in.mjs';
import { interleave, timeProcess } from './support/timing.mjs';
import { writeVault } from './support/vaults.mjs';

const PER_WORKFLOW = 25;
const FIRST_ITEMS_TARGET = 0.25;

/** Every twentieth lesson repeats one from the workflow before, under a title of its own. */
function ledgers(count) {
  const lessons = syntheticLessons(count);
  const files = {};
  lessons.forEach(({ title }, at) => {
    const { wentWrong, cause, fix } = (at % 20 === 0 && lessons[at - PER_WORKFLOW]) || lessons[at];
    const path = `Workflow ${Math.floor(at / PER_WORKFLOW)}/MISTAKE_LEDGER.md`;
    files[path] ??= '# Mistake Ledger\n';
    files[path] +=
      `\n## 2026-01-05: ${title}\n\n**What went wrong:** ${wentWrong}\n\n**Confirmed cause:** ${cause}\n\n**Verified fix:** ${fix}\n`;
  });
  return files;
}

/** Each round takes both times from one opening of the queue. */
async function inTheBrowser(open, scratch, rounds) {
  const page = await open(mkdtempSync(join(scratch, 'empty-')));
  await page.evaluate(useMemoryDisk, JSON.stringify(ledgers(10_000)));
  const measure = async () => {
    const times = await page.evaluate(openQueue);
    await page.evaluate(endTheDay);
    return { ...times, ratio: times['first items'] / times['all items'] };
  };
  const { ratio, ...times } = (await interleave({ measure }, rounds, { warmUp: false })).measure;
  printTimes('Opening the review queue', { '10,000 lessons': times });
  printRatio('first items / all items', ratio, FIRST_ITEMS_TARGET);
}

/** A cold `review` of 10,000 lessons beside one of 1,000, and how soon an open queue shows its first items. */
export default async function benchmark({ cli, site, scratch, rounds }) {
  const review = (count) => {
    const root = writeVault(join(scratch, String(count)), ledgers(count));
    return () => timeProcess([process.execPath, cli, 'review', '--vault', root], { exits: [0, 1] });
  };
  const times = await interleave({ '1,000 lessons': review(1000), '10,000 lessons': review(10_000) }, rounds);
  printTimes('review on synthetic lessons', times);
  printRatio('10,000 / 1,000', times['10,000 lessons'].wall / times['1,000 lessons'].wall, GROWTH_TARGET);
  await withStandIn(site, (open) => inTheBrowser(open, scratch, rounds));
}
