import type { VaultAccess } from '../../core/vault/access.ts';

/** It says when it starts on a pattern, so that the time it took to start up is not held against the pattern. */
const WORKER =
  "onmessage=({data:[p,t]})=>{postMessage(0);p=new RegExp(p,'m');postMessage(t.map(x=>p.test(x)))}";
const IDLE_MILLISECONDS = 2000;
/** After the app has been busy, the timer can fire ahead of an answer that came in time. */
const GRACE_MILLISECONDS = 30;

/** Matches in a worker, which is the only thing that can be stopped halfway. It ends when idle. */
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
