import type { Plugin } from 'obsidian';
import { inBackground } from './background.ts';
import { createListeners, type Store } from './listeners.ts';
import { notifyFailure } from './notices.ts';

const LOOK_MILLISECONDS = 5000;

/**
 * A store for what is in dot folders, which raise no events. While anyone subscribes, it runs `update` on a timer and
 * when the window gains focus. `update` says whether anything has changed.
 */
export function polled(plugin: Plugin, update: () => Promise<boolean>): Store & { now: () => Promise<void> } {
  const listeners = createListeners();
  let subscribers = 0;
  const background = inBackground(plugin, {
    watch: () => {
      const timer = window.setInterval(look, LOOK_MILLISECONDS);
      plugin.registerDomEvent(window, 'focus', look);
      return () => window.clearInterval(timer);
    },
    work: async () => {
      if (await update()) listeners.notify();
    },
    onFailure: notifyFailure,
  });

  function look(): void {
    if (subscribers > 0) background.soon();
  }

  return {
    now: background.now,
    subscribe: (listener) => {
      const unsubscribe = listeners.subscribe(listener);
      subscribers++;
      if (subscribers === 1) void background.now();
      else look();
      return () => {
        subscribers--;
        unsubscribe();
      };
    },
  };
}
