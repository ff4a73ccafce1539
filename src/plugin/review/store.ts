import { debounce } from 'obsidian';
import { foldPath, isWithin } from '../../core/files/paths.ts';
import { messageOf } from '../../core/refusal.ts';
import type { ReviewItem } from '../../core/review/checks/item.ts';
import { reviewQueue } from '../../core/review/queue.ts';
import type { YieldToUi } from '../../core/steps.ts';
import { localDay } from '../../core/text/dates.ts';
import type { Resolve } from '../../core/vault/resolve-link.ts';
import type { PluginContext, ReviewStore } from '../context.ts';
import { indexReady } from '../lint/obsidian-index.ts';
import { createListeners } from '../listeners.ts';
import { watchVault } from '../vault/watch-vault.ts';

const QUIET_MILLISECONDS = 100;
const DAY_CHECK_MILLISECONDS = 60_000;

export function createReviewStore({
  app,
  vault,
  lessons,
}: Pick<PluginContext, 'app' | 'vault' | 'lessons'>): ReviewStore {
  const listeners = createListeners();
  /** The notes that lessons' recheck fields linked to in the last run. Null stands for a broken link. */
  const watched = new Set<string | null>();
  let items: ReviewItem[] | null = null;
  let failure: string | null = null;
  let indexed: Promise<void> | undefined;
  let latest = 0;
  let subscribers = 0;
  let stop: (() => void) | undefined;

  const resolve: Resolve = (link, from) => {
    const path = app.metadataCache.getFirstLinkpathDest(link, from)?.path ?? null;
    watched.add(path);
    return path;
  };

  async function compute(): Promise<void> {
    const run = latest;
    const yieldToUi: YieldToUi = () => {
      if (run !== latest) throw new Error('A newer run has taken over.');
      return vault.yieldToUi();
    };
    try {
      await lessons.ready();
      await (indexed ??= indexReady(app, vault));
      await yieldToUi();
      const catalog = lessons.catalog();
      watched.clear();
      const found = await reviewQueue({ ...vault, yieldToUi }, catalog, resolve);
      await yieldToUi();
      [items, failure] = [found, null];
    } catch (error) {
      if (run !== latest) return;
      [items, failure] = [[], messageOf(error)];
    }
    listeners.notify();
  }

  const computeSoon = debounce(compute, QUIET_MILLISECONDS, true);

  function refresh(): void {
    latest++;
    computeSoon();
  }

  function start(): () => void {
    let day = localDay(vault.now());
    const clock = window.setInterval(() => {
      const today = localDay(vault.now());
      if (today !== day) refresh();
      day = today;
    }, DAY_CHECK_MILLISECONDS);
    const unwatch = watchVault(app, ({ path }, _oldPath, kind) => {
      const holdsIncidents =
        isWithin(foldPath(path), foldPath(vault.settings.fleetFolder)) && !/inbox\.md$/i.test(path);
      if (holdsIncidents || (kind === 'modify' ? watched.has(path) : watched.size > 0)) refresh();
    });
    const unsubscribe = lessons.subscribe(refresh);
    refresh();
    return () => {
      window.clearInterval(clock);
      unwatch();
      unsubscribe();
      computeSoon.cancel();
      latest++;
      items = null;
    };
  }

  return {
    items: () => items,
    failure: () => failure,
    refresh,
    ready: () =>
      new Promise((done) => {
        if (items) return done();
        const unsubscribe = listeners.subscribe(() => {
          unsubscribe();
          done();
        });
      }),
    settle(item) {
      items = items?.filter((each) => each !== item) ?? null;
      // A run that began before the remedy would bring the item back, and throw the focus off by one.
      refresh();
      listeners.notify();
    },
    subscribe(listener) {
      if (subscribers++ === 0) stop = start();
      const unsubscribe = listeners.subscribe(listener);
      return () => {
        unsubscribe();
        if (--subscribers === 0) stop?.();
      };
    },
  };
}
