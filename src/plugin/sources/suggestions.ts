import type { Plugin } from 'obsidian';
import { isWithin } from '../../core/files/paths.ts';
import type { Source } from '../../core/sources/source.ts';
import { suggestionFor, suggestSources } from '../../core/sources/suggest.ts';
import { DAY } from '../../core/text/duration.ts';
import { inBackground } from '../background.ts';
import { textListOf } from '../components/stored-state.ts';
import type { PluginContext, Progress, SuggestionStore } from '../context.ts';
import { createListeners } from '../listeners.ts';
import { notifyFailure } from '../notices.ts';
import { watchVault } from '../vault/watch-vault.ts';

/** When the vault was last searched, and the paths that were found. It stays on this device. */
const STORAGE_KEY = 'mistake-ledger-suggestions';
const PROGRESS_MILLISECONDS = 100;

export function createSuggestionStore(
  plugin: Plugin,
  { app, vault, lessons }: Pick<PluginContext, 'app' | 'vault' | 'lessons'>,
): SuggestionStore {
  const { subscribe, notify } = createListeners();
  const stale = new Set<string>();
  let found: Source[] | null = null;
  let progress: Progress | null = null;
  let searchedAt = 0;
  let isStarted = false;

  const background = inBackground(plugin, {
    watch: () =>
      watchVault(app, ({ path }, oldPath) => {
        for (const { file } of found ?? []) {
          if (!isWithin(file, oldPath)) continue;
          stale.add(file).add(path + file.slice(oldPath.length));
          background.soon();
        }
      }),
    work: readStale,
    onFailure: (error) => {
      notifyFailure(error);
      progress = null;
      notify();
    },
  });

  function publish(sources: Source[]): void {
    found = sources;
    app.saveLocalStorage(STORAGE_KEY, { searchedAt, paths: sources.map(({ file }) => file) });
    notify();
  }

  async function readStale(): Promise<void> {
    const paths = new Set(stale);
    stale.clear();
    const sources = found?.filter(({ file }) => !paths.has(file)) ?? [];
    for (const path of paths) {
      await vault.yieldToUi();
      const source = await suggestionFor(vault, path);
      if (source) sources.push(source);
    }
    publish(sources);
  }

  async function search(): Promise<void> {
    let shownAt = 0;
    const onProgress = (done: number, total: number): void => {
      progress = { done, total };
      if (performance.now() - shownAt < PROGRESS_MILLISECONDS) return;
      shownAt = performance.now();
      notify();
    };
    const signal = {
      get aborted(): boolean {
        return background.isStopped();
      },
    };
    const sources = await suggestSources(vault, await lessons.ready(), onProgress, signal);
    progress = null;
    if (signal.aborted) return;
    searchedAt = vault.now().getTime();
    publish(sources);
  }

  function look(): void {
    isStarted = true;
    if (progress) return;
    progress = { done: 0, total: 0 };
    notify();
    void background.enqueue(search);
  }

  return {
    found: () => found,
    progress: () => progress,
    subscribe,
    look,
    start() {
      if (isStarted) return;
      isStarted = true;
      const stored = (app.loadLocalStorage(STORAGE_KEY) ?? {}) as Record<string, unknown>;
      searchedAt = Number(stored.searchedAt) || 0;
      if (Math.abs(vault.now().getTime() - searchedAt) > DAY) return look();
      for (const path of textListOf(stored.paths)) stale.add(path);
      void background.now();
    },
  };
}
