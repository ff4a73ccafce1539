import { join } from 'node:path';
import { GROWTH_TARGET, printRatio, printTimes } from './support/report.mjs';
import { withStandIn } from './support/stand-in.mjs';
import { interleave } from './support/timing.mjs';
import { writeVault, yearLog } from './support/vaults.mjs';

const SCROLLED_FRAMES = 90;

/** Runs in the page. The clock starts when the log's bytes have been decoded to text. */
async function openAndScroll(frames) {
  const { app, document, performance, requestAnimationFrame } = globalThis;
  const frame = () => new Promise((resolve) => requestAnimationFrame(resolve));
  const painted = async (isThere) => {
    do await frame();
    while (!isThere());
    // A task of this priority runs right after the frame is drawn, ahead of any that were waiting.
    return globalThis.scheduler.postTask(() => performance.now(), { priority: 'user-blocking' });
  };
  // The stand-in indexes the vault on the page's thread, and that time is not the plugin's.
  await painted(() => 'Logs/2025.md' in app.metadataCache.resolvedLinks);
  let read = NaN;
  const { decode } = TextDecoder.prototype;
  TextDecoder.prototype.decode = function (...args) {
    const text = decode.apply(this, args);
    if (text.startsWith('## [2025')) read ||= performance.now();
    return text;
  };

  void app.workspace
    .getLeaf('tab')
    .setViewState({ type: 'mistake-ledger-logs', active: true, state: { tab: 'events' } });
  const paint = (await painted(() => document.querySelector('.ml-event'))) - read;
  const whole = (await painted(() => document.querySelector('.ml-chart rect'))) - read;

  await painted(() => document.querySelector('.ml-event .ml-badge'));
  document.querySelector('[aria-label="Expand all"]').click();
  await painted(() => document.querySelector('[aria-label="Collapse all"]'));
  const list = document.querySelector('.ml-events .ml-list');
  list.scrollTop = list.scrollHeight / 2;
  await painted(() => true);
  const gaps = [];
  for (let last = await frame(); gaps.length < frames; last += gaps.at(-1)) {
    list.scrollTop += 120;
    gaps.push((await frame()) - last);
  }
  gaps.sort((one, other) => one - other);
  return { paint, 'all read': whole, 'median frame': gaps[frames >> 1], 'longest frame': gaps.at(-1) };
}

/** First paint of a long year beside a short one, and the frames while scrolling with every block open. */
export default async function benchmark({ site, scratch, rounds }) {
  await withStandIn(site, async (open) => {
    const contender = (lineCount) => {
      const root = writeVault(join(scratch, String(lineCount)), { 'Logs/2025.md': yearLog(lineCount) });
      return async () => {
        const page = await open(root);
        const figures = await page.evaluate(openAndScroll, SCROLLED_FRAMES);
        await page.close();
        return figures;
      };
    };
    const times = await interleave(
      { '10,000 lines': contender(10_000), '100,000 lines': contender(100_000) },
      rounds,
    );
    const [short, long] = Object.values(times);
    printTimes('The Events tab, from the text being read', times);
    printRatio('first paint, 100,000 / 10,000', long.paint / short.paint, GROWTH_TARGET);
    printRatio('all read, 100,000 / 10,000', long['all read'] / short['all read'], GROWTH_TARGET);
    printRatio('longest frame, 100,000 / 10,000', long['longest frame'] / short['longest frame']);
  });
}
