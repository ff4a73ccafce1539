import { endTheDay, useForADay } from './support/day.mjs';
import { useMemoryDisk } from './support/memory-disk.mjs';
import { GROWTH_TARGET, printRatio, printTimes } from './support/report.mjs';
import { withStandIn } from './support/stand-in.mjs';
import { interleave } from './support/timing.mjs';
import { heapMegabytes, tasksByMark } from './support/trace.mjs';
import { fullVault, yearLog } from './support/vaults.mjs';

/** The plugin starts only once the stand-in has indexed the vault, so that the tasks measured are ours. */
async function contender(page, count) {
  const files = { ...fullVault(count), 'Logs/2025.md': yearLog(count * 10) };
  await page.evaluate(useMemoryDisk, JSON.stringify(files));
  const emptyHeap = await heapMegabytes(page);
  return async () => {
    const steps = await tasksByMark(page, () => page.evaluate(useForADay));
    const figures = { heap: (await heapMegabytes(page)) - emptyHeap };
    for (const [step, tasks] of steps) {
      figures[`total/${step}`] = tasks.reduce((sum, each) => sum + each, 0);
      figures[`longest/${step}`] = tasks.reduce((most, each) => Math.max(most, each), 0);
    }
    await page.keyboard.press('Escape');
    await page.evaluate(endTheDay);
    return figures;
  };
}

/** A day's use in a vault of 10,000 lessons and notes and a log of 100,000 lines, beside one a tenth the size. */
export default async function benchmark({ site, scratch, rounds }) {
  await withStandIn(site, async (open) => {
    const contenders = {
      small: await contender(await open(scratch), 1000),
      large: await contender(await open(scratch), 10_000),
    };
    const { small, large } = await interleave(contenders, rounds, { warmUp: false });
    const steps = Object.keys(large).flatMap((key) => /^total\/(.+)/.exec(key)?.[1] ?? []);
    const times = steps.map((step) => [
      step,
      {
        '1,000': small[`total/${step}`],
        '10,000': large[`total/${step}`],
        'longest task': Math.max(small[`longest/${step}`], large[`longest/${step}`]),
      },
    ]);
    printTimes("The plugin, in the main thread's CPU time", Object.fromEntries(times));
    for (const [step, figures] of times) {
      printRatio(`${step}, 10,000 / 1,000`, figures['10,000'] / figures['1,000'], GROWTH_TARGET);
    }
    printRatio(
      `heap, ${large.heap.toFixed(0)} MB / ${small.heap.toFixed(0)} MB`,
      large.heap / small.heap,
      GROWTH_TARGET,
    );
  });
}
