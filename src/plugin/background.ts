import { debounce, type Plugin } from 'obsidian';

const QUIET_MILLISECONDS = 200;

interface BackgroundWork {
  /** Starts to follow changes, and returns the function that stops it. */
  watch: () => () => void;
  /** Catches up with the changes so far. */
  work: () => Promise<void>;
  onFailure: (error: unknown) => void;
}

interface Background {
  /** Runs the work, and resolves when it is done. It never rejects. */
  now: () => Promise<void>;
  /** Runs the work after a short pause, once for a whole burst of changes. */
  soon: () => void;
  /** Runs another task, at a time when the work is not running. */
  enqueue: (task: () => Promise<void>) => Promise<void>;
  isStopped: () => boolean;
}

/**
 * Runs a store's work from when the layout is ready until the plugin unloads. Tasks run one at a time, so that a
 * slow, older one cannot replace a newer one's result or see it half done.
 */
export function inBackground(plugin: Plugin, { watch, work, onFailure }: BackgroundWork): Background {
  let stopped = false;
  let queue = new Promise<void>((resolve) => plugin.app.workspace.onLayoutReady(resolve)).then(() => {
    if (!stopped) plugin.register(watch());
  });
  const enqueue: Background['enqueue'] = (task) =>
    (queue = queue.then(() => (stopped ? undefined : task())).catch(onFailure));
  const now = (): Promise<void> => enqueue(work);
  const soon = debounce(now, QUIET_MILLISECONDS);
  plugin.register(() => {
    stopped = true;
    soon.cancel();
  });
  return { now, soon, enqueue, isStopped: () => stopped };
}
