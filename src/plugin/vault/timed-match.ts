import type { VaultAccess } from '../../core/vault/access.ts';

/**
 * The worker's code. It posts 0 before it starts matching, so that its own start-up does not count against
 * the limit.
 */
const WORKER = `onmessage = ({ data: [source, texts] }) => {
  postMessage(0);
  const pattern = new RegExp(source, 'm');
  postMessage(texts.map((text) => pattern.test(text)));
};`;
const IDLE_MILLISECONDS = 2000;
/** After the app has been busy, the timer can fire ahead of an answer that came in time. */
const GRACE_MILLISECONDS = 30;

/**
 * Runs patterns in a worker, because only a worker can be stopped in the middle of a match. An idle worker is
 * ended.
 */
export function createTimedMatch(): VaultAccess['match'] {
  let worker: Worker | null = null;
  let timer = 0;
  let queue: Promise<unknown> = Promise.resolve();

  const stop = (): void => {
    worker?.terminate();
    worker = null;
  };
  const after = (milliseconds: number, act: () => void): void => {
    window.clearTimeout(timer);
    timer = window.setTimeout(act, milliseconds);
  };
  const start = (): Worker => {
    const url = URL.createObjectURL(new Blob([WORKER], { type: 'text/javascript' }));
    const started = new Worker(url);
    URL.revokeObjectURL(url);
    return started;
  };

  const run: VaultAccess['match'] = (pattern, texts, milliseconds) =>
    new Promise((resolve) => {
      const giveUp = (): void => {
        stop();
        resolve(null);
      };
      window.clearTimeout(timer);
      worker ??= start();
      worker.onerror = giveUp;
      worker.onmessage = ({ data }: MessageEvent<boolean[] | 0>) => {
        if (data === 0) return after(milliseconds, () => after(GRACE_MILLISECONDS, giveUp));
        after(IDLE_MILLISECONDS, stop);
        resolve(data);
      };
      worker.postMessage([pattern, texts]);
    });

  return (...job) => {
    const result = queue.then(() => run(...job));
    queue = result.catch(() => undefined);
    return result;
  };
}
