import { FileSystemAdapter, Platform } from 'obsidian';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { cliLine, hasCliCopy, TARBALL, type CliSource } from '../../core/agents/cli-sources.ts';
import type { AgentStatus } from '../../core/agents/status.ts';
import { Badge } from '../components/badge.tsx';
import { Banner } from '../components/banner.tsx';
import { Loading } from '../components/empty-state.tsx';
import { Select } from '../components/filter-controls.tsx';
import { Snippet } from '../components/snippet.tsx';
import { useAsync } from '../components/use-async.ts';
import { useStore } from '../components/use-store.ts';
import { usePlugin, type PluginContext } from '../context.ts';
import { openModal } from '../forms/modal.tsx';
import { dayAndTime, relativeTime } from '../wording.ts';

const SOURCES: Record<CliSource, { label: string; where: string }> = {
  vault: { label: 'The copy in this vault', where: 'Run a command in any folder.' },
  source: {
    label: 'The source folder',
    where: 'Run a command in the folder of Mistake Ledger’s source, after "npm start" or "npm install".',
  },
  tarball: { label: 'A release’s download', where: `Run a command in the folder that holds ${TARBALL}.` },
  global: { label: 'A global install', where: 'Run a command in any folder.' },
};

const CONNECTIONS = {
  connected: { label: 'Connected', icon: 'plug', tone: 'accent' },
  'not-connected': { label: 'Not connected', icon: 'unplug', tone: 'neutral' },
  unknown: { label: 'Not known here', icon: 'circle-help', tone: 'neutral' },
} as const;

export function openAgents(context: PluginContext): void {
  openModal(
    context,
    'Agents',
    <div class="ml-form-body">
      <AgentsSection />
    </div>,
  );
}

/** Each agent's state, and the command that connects it. The plugin may not set up hooks itself. */
export function AgentsSection(): VNode {
  const { app, vault, agents } = usePlugin();
  useStore(agents);
  const statuses = agents.statuses();
  const { adapter } = app.vault;
  const base = adapter instanceof FileSystemAdapter ? adapter.getBasePath() : null;
  const folder = (Platform.isWin ? base?.replaceAll('\\', '/') : base) ?? 'PATH/TO/VAULT';
  const copy = useAsync(async () => ({ exists: await hasCliCopy(vault.files) }), [statuses]);
  const [chosen, choose] = useState<CliSource | null>(null);
  if (statuses === null || copy === null) return <Loading label="Looking for agents" />;

  const hasCopy = typeof copy !== 'string' && copy.exists;
  const sources = (Object.keys(SOURCES) as CliSource[]).filter((each) => hasCopy || each !== 'vault');
  const source = sources.find((each) => each === chosen) ?? sources[0] ?? 'source';
  const line = (...args: string[]): string => cliLine(source, folder, args);
  return (
    <div class="ml-agents">
      <p>
        A connected agent gets your lessons and runs your guards. To connect one, run its command in a
        terminal.
      </p>
      <ul>
        {statuses.map((status) => (
          <AgentRow key={status.agent.id} status={status} command={line('connect', status.agent.id)} />
        ))}
      </ul>
      {base === null && (
        <Banner tone="info">
          Agents are set up in hidden folders, which may not be synced to this device. Run the commands on the
          agent’s computer, with the vault’s folder there in place of {folder}.
        </Banner>
      )}
      <div class="ml-agents-source">
        <label>
          Run the command-line tool from
          <Select
            value={source}
            options={sources.map((each) => [each, SOURCES[each].label])}
            onChoose={choose}
          />
        </label>
        <p>{SOURCES[source].where} It needs Node 20 or later.</p>
      </div>
      {statuses.some(({ connection }) => connection === 'connected') && (
        <>
          <p>An agent can still ignore its hooks, for example until you trust them. To test them, run:</p>
          <Snippet text={line('doctor')} copyLabel="Copy the command that tests the hooks" />
        </>
      )}
    </div>
  );
}

function AgentRow({ status, command }: { status: AgentStatus; command: string }): VNode {
  const { agent, connection, lastAsked } = status;
  const { label, ...look } = CONNECTIONS[connection];
  const now = usePlugin().vault.now();
  return (
    <li>
      <div class="ml-agent-head">
        <span class="ml-agent-name">{agent.name}</span>
        <Badge {...look}>{label}</Badge>
      </div>
      {lastAsked ? (
        <p>
          Last asked for lessons{' '}
          <time dateTime={lastAsked.toISOString()}>
            {pastTime(lastAsked, now)} ({dayAndTime(lastAsked, now)})
          </time>
        </p>
      ) : (
        connection === 'connected' && <p>No request for lessons is recorded on this device.</p>
      )}
      {connection !== 'connected' && (
        <Snippet text={command} copyLabel={`Copy the command for ${agent.name}`} />
      )}
    </li>
  );
}

/** Another machine's clock may be ahead of this one's. */
function pastTime(time: Date, now: Date): string {
  const words = relativeTime(time, now);
  return words === 'now' ? 'just now' : time > now ? 'by another clock' : words;
}
