/** What the vault's own files say about each agent: whether it is connected, and when it last asked for lessons. */
import type { Files, VaultAccess } from '../vault/access.ts';
import { connectionRecord, lastAskedRecord } from '../vault/connections.ts';
import type { Agent } from './definition/agent.ts';
import { AGENTS } from './supported/index.ts';

export interface AgentStatus {
  agent: Agent;
  connection: 'connected' | 'not-connected' | 'unknown';
  /** Null if no time is recorded here. That does not mean never: the record is not in git, and may be deleted. */
  lastAsked: Date | null;
}

const ISO_TIME = /^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(?:\.\d+)?(?:Z|[+-]\d\d:\d\d)$/;

/** The agents that `connect` has recorded, and those whose settings in the vault call our hook. */
export async function connectedAgents(
  { files }: VaultAccess,
  { orUnreadable = false } = {},
): Promise<Agent[]> {
  const connected: Agent[] = [];
  for (const agent of AGENTS) if ((await isConnected(files, agent)) ?? orUnreadable) connected.push(agent);
  return connected;
}

/** `mayLackDotFolders` is for a device such as a phone, where a missing record may only not have been synced. */
export function agentStatuses(
  { files }: VaultAccess,
  { mayLackDotFolders = false } = {},
): Promise<AgentStatus[]> {
  return Promise.all(
    AGENTS.map(async (agent): Promise<AgentStatus> => {
      const found = await isConnected(files, agent).catch(() => null);
      return {
        agent,
        connection: found ? 'connected' : found === null || mayLackDotFolders ? 'unknown' : 'not-connected',
        lastAsked: await lastAsked(files, agent),
      };
    }),
  );
}

/** Whether any agent is connected, and so runs the guards. */
export function anyConnection(statuses: readonly AgentStatus[]): AgentStatus['connection'] {
  const found = new Set(statuses.map(({ connection }) => connection));
  return found.has('connected') ? 'connected' : found.has('unknown') ? 'unknown' : 'not-connected';
}

/** Null if only settings that cannot be read could tell. */
async function isConnected(files: Files, agent: Agent): Promise<boolean | null> {
  const callsUs = (file: string): Promise<boolean | null> =>
    files.read(file).then(
      (text) => text !== null && text.includes('mistake-ledger') && text.includes(` hook ${agent.id}`),
      () => null,
    );
  const answers = await Promise.all((agent.setUp.settingsFiles ?? []).map(callsUs));
  if (answers.includes(true) || (await files.read(connectionRecord(agent.id))) !== null) return true;
  return answers.includes(null) ? null : false;
}

async function lastAsked(files: Files, agent: Agent): Promise<Date | null> {
  const text = (await files.read(lastAskedRecord(agent.id)).catch(() => null))?.trim() ?? '';
  return ISO_TIME.test(text) && !Number.isNaN(Date.parse(text)) ? new Date(text) : null;
}
