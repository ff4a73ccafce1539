/**
 * Runs in the page: loads the plugin afresh, lets it read the lessons, and opens the review queue. Gives the
 * milliseconds until a frame shows the first items, and until one shows them all.
 */
export async function openQueue() {
  const { app, bench, document, host, performance, requestAnimationFrame } = globalThis;
  const LONGEST_MILLISECONDS = 300_000;
  // The stamp keeps the engine from reusing the code that it compiled in the round before.
  const source = `${await (await fetch('/main.js')).text()}\n// ${Date.now()}`;
  const module = {};
  new Function('require', 'module', source)(() => host.obsidian, module);
  host.plugin = new module.exports.default(app, host.plugin.manifest);
  await host.plugin.load();
  await bench.quiet();

  const started = performance.now();
  const painted = async (selector) => {
    for (let isThere = false; !isThere;) {
      if (performance.now() - started > LONGEST_MILLISECONDS) throw new Error(`${selector} never came.`);
      await new Promise(requestAnimationFrame);
      isThere = document.querySelector(selector) !== null;
    }
    await new Promise((resolve) => setTimeout(resolve));
    return performance.now() - started;
  };
  host
    .availableCommands(app)
    .find(({ id }) => id.endsWith('open-review'))
    .callback();
  return {
    'first items': await painted('.ml-queue-row'),
    'all items': await painted('.ml-queue-head > [role="status"]:not(.ml-loading)'),
  };
}
