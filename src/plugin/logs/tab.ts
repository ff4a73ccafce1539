import type { FleetFile } from '../../core/fleet/files.ts';
import type { Inbox } from '../../core/fleet/inbox.ts';
import type { Incident } from '../../core/fleet/incidents.ts';
import type { PluginContext } from '../context.ts';

export const LOGS_VIEW = 'mistake-ledger-logs';
export const TAB_IDS = ['heartbeat', 'events', 'memory', 'lint', 'incidents', 'inbox'] as const;
export type TabId = (typeof TAB_IDS)[number];

export type TabState = Record<string, unknown>;

export type PanelState = { tab: TabId } & Record<TabId, TabState>;

export interface TabProps {
  context: PluginContext;
  /** Null until it is read. */
  fleet: { incidents: FleetFile<Incident>; inbox: Inbox } | null;

  /** This tab's own, kept across restarts. Another version may have written it. */
  state: TabState;
  amend: (change: TabState) => void;
}
