import { Platform, type Plugin } from 'obsidian';
import { agentStatuses, type AgentStatus } from '../../core/agents/status.ts';
import { MINUTE } from '../../core/text/duration.ts';
import type { VaultAccess } from '../../core/vault/access.ts';
import { inBackground } from '../background.ts';
import type { AgentStore } from '../context.ts';
import { createListeners } from '../listeners.ts';
import { notifyFailure } from '../notices.ts';

const LOOK_MILLISECONDS = 5000;

/** The records are in dot folders, which raise no events. So it looks on a timer, and when the window gains focus. */
export function createAgentStore(plugin: Plugin, vault: VaultAccess): AgentStore {
  const listeners = createListeners();
  let statuses: AgentStatus[] | null = null;
  let [subscribers, shown] = [0, ''];
  const background = inBackground(plugin, {
    watch: () => {
      const timer = window.setInterval(look, LOOK_MILLISECONDS);
      plugin.registerDomEvent(window, 'focus', look);
      return () => window.clearInterval(timer);
    },
    work: async () => {
      statuses = await agentStatuses(vault, { mayLackDotFolders: Platform.isMobileApp });
      // "5 minutes ago" changes with the clock too.
      const minute = Math.floor(vault.now().getTime() / MINUTE);
      const now = JSON.stringify([
        minute,
        statuses.map(({ connection, lastAsked }) => [connection, lastAsked]),
      ]);
      if (now !== shown) listeners.notify();
      shown = now;
    },
    onFailure: notifyFailure,
  });

  function look(): void {
    if (subscribers > 0) background.soon();
  }

  return {
    statuses: () => statuses,
    ready: async () => {
      await background.now();
      return statuses ?? [];
    },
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
