import type { FunctionComponent, VNode } from 'preact';
import { loadInbox, messagesFor } from '../../core/fleet/inbox.ts';
import { isPressing, loadIncidents } from '../../core/fleet/incidents.ts';
import { isBad } from '../../core/logs/heartbeat/jobs.ts';
import { Tabs } from '../components/tabs.tsx';
import { plainLine } from '../components/wording.ts';
import type { PluginContext } from '../context.ts';
import { inboxRole, InboxTab } from '../fleet/inbox-tab.tsx';
import { IncidentsTab } from '../fleet/incidents-tab.tsx';
import { Message } from '../forms/message.tsx';
import { LintTab } from '../lint/lint-tab.tsx';
import { EventsTab } from '../logs/events/events-tab.tsx';
import { HeartbeatTab } from '../logs/heartbeat/heartbeat-tab.tsx';
import { MemoryTab } from '../logs/memory/memory-tab.tsx';
import { TAB_IDS, type PanelState, type TabId, type TabProps } from '../logs/tab.ts';
import { useLog } from '../logs/use-log.ts';

const TABS: Record<TabId, [label: string, content: FunctionComponent<TabProps>]> = {
  heartbeat: ['Heartbeat', HeartbeatTab],
  events: ['Events', EventsTab],
  memory: ['Memory', MemoryTab],
  lint: ['Lint', LintTab],
  incidents: ['Incidents', IncidentsTab],
  inbox: ['Inbox', InboxTab],
};
const MOST_BANNERS = 3;

interface PanelTabsProps {
  context: PluginContext;
  state: PanelState;
  amend: (change: Partial<PanelState>) => void;
}

export function PanelTabs({ context, state, amend }: PanelTabsProps): VNode {
  const { vault, heartbeat } = context;
  const { tab } = state;
  const loaded = useLog(
    context,
    'fleet',
    async () => ({ incidents: await loadIncidents(vault), inbox: await loadInbox(vault) }),
    [],
  );
  const fleet = typeof loaded === 'string' ? null : loaded;
  const pressing = fleet?.incidents.items.filter(isPressing) ?? [];
  const counts: Partial<Record<TabId, number>> = {
    heartbeat: heartbeat.report()?.jobs.filter((job) => isBad(job.state)).length,
    incidents: pressing.length,
    inbox: fleet ? messagesFor(fleet.inbox, inboxRole(state.inbox)).filter(({ unread }) => unread).length : 0,
  };
  // A lone writer never sees the fleet's tabs without asking for them.
  const tabs = TAB_IDS.filter(
    (id) => id === tab || (id !== 'incidents' && id !== 'inbox') || fleet?.[id].exists,
  );
  const [, Content] = TABS[tab];
  return (
    <Tabs
      label="Logs"
      tabs={tabs.map((id) => ({ id, label: TABS[id][0], count: counts[id] }))}
      current={tab}
      onChoose={(id) => amend({ tab: id })}
    >
      {tab === 'heartbeat' &&
        pressing.slice(0, MOST_BANNERS).map(({ id, severity, what }) => (
          <Message key={id} tone="warning" action={{ label: 'Show', run: () => amend({ tab: 'incidents' }) }}>
            Open {severity} incident: {plainLine(what)}
          </Message>
        ))}
      <Content
        context={context}
        fleet={fleet}
        state={state[tab]}
        amend={(change) => amend({ [tab]: { ...state[tab], ...change } })}
      />
    </Tabs>
  );
}
