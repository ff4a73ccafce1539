/** What may be said of a guard that passes its examples. It stops nothing unless an agent's hook runs it. */
import { anyConnection, type AgentStatus } from '../../core/agents/status.ts';
import { useStore } from '../components/use-store.ts';
import { usePlugin } from '../context.ts';

export const SHOW_AGENTS = 'Show agents';

interface GuardReach {
  label: string;
  /** Why it is not called live. Null if it is. */
  doubt: string | null;
}

const REACH: Record<AgentStatus['connection'], GuardReach> = {
  connected: { label: 'Guard live', doubt: null },
  'not-connected': {
    label: 'Guard needs an agent',
    doubt: 'No agent is connected, so guards stop nothing yet.',
  },
  unknown: {
    label: 'Guard ready',
    doubt: 'This device cannot tell if an agent runs your guards.',
  },
};

export function guardReach(statuses: readonly AgentStatus[]): GuardReach {
  return REACH[anyConnection(statuses)];
}

/** Null until the agents have been looked for. */
export function useGuardReach(): GuardReach | null {
  const { agents } = usePlugin();
  useStore(agents);
  const statuses = agents.statuses();
  return statuses && guardReach(statuses);
}
