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
  /** Resolves once the work has caught up. It never rejects. */
  now: () => Promise<void>;
  /** For changes that come in bursts. */
  soon: () => void;
  /** Gives another task a turn between two runs of the work. */
  enqueue: (task: () => Promise<void>) => Promise<void>;
  isStopped: () => boolean;
}

/**
 * A store's work, from when the layout is ready until the plugin unloads. Tasks take turns, so that a slow,
 * older one cannot replace a newer one's result or see it half done.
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
