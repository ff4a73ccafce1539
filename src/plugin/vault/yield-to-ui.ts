import type { YieldToUi } from '../../core/steps.ts';

const SLICE_MILLISECONDS = 10;

/** A message, not a timer: a background window gets one timer a second at best, but every message at once. */
function nextTask(): Promise<void> {
  return new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => {
      port1.close();
      resolve();
    };
    port2.postMessage(null);
  });
}

/** Lets the interface run whenever a long loop has used up its time slice. */
export function createYieldToUi(): YieldToUi {
  let sliceStart = performance.now();
  return () => {
    if (performance.now() - sliceStart < SLICE_MILLISECONDS) return undefined;
    return nextTask().then(() => {
      sliceStart = performance.now();
    });
  };
}
