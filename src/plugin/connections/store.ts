import { Platform, type Plugin } from 'obsidian';
import { agentStatuses, type AgentStatus } from '../../core/agents/status.ts';
import { MINUTE } from '../../core/text/duration.ts';
import type { VaultAccess } from '../../core/vault/access.ts';
import type { AgentStore } from '../context.ts';
import { polled } from '../polled.ts';

export function createAgentStore(plugin: Plugin, vault: VaultAccess): AgentStore {
  let statuses: AgentStatus[] | null = null;
  let shown = '';
  const { subscribe, now } = polled(plugin, async () => {
    statuses = await agentStatuses(vault, { mayLackDotFolders: Platform.isMobileApp });
    // "5 minutes ago" changes with the clock too.
    const minute = Math.floor(vault.now().getTime() / MINUTE);
    const before = shown;
    shown = JSON.stringify([minute, statuses.map(({ connection, lastAsked }) => [connection, lastAsked])]);
    return shown !== before;
  });
  return { subscribe, statuses: () => statuses, ready: () => now().then(() => statuses ?? []) };
}
