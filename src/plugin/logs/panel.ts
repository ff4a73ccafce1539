/** The logs panel as other features see it: its tabs, their state, and how to open it. logs-view/ draws it. */
import type { WorkspaceLeaf } from 'obsidian';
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
  /** Null until it is read. */
  fleet: { incidents: FleetFile<Incident>; inbox: Inbox } | null;
  /** This tab's state, kept across restarts. Another version may have written it. */
  state: TabState;
  changeState: (change: TabState) => void;
}

/** Shows the panel where it already is, or else in the sidebar. `tabState` is merged into the tab's state. */
export async function openLogsPanel(context: PluginContext, tab?: TabId, tabState?: TabState): Promise<void> {
  const [existing] = context.app.workspace.getLeavesOfType(LOGS_VIEW);
  await show(context, existing ?? null, tab, tabState);
}

/** Shows the panel in this part of the window, even when the other has one too. */
export async function openLogsPanelIn(context: PluginContext, place: 'sidebar' | 'tab'): Promise<void> {
  const { workspace } = context.app;
  const inSidebar = (leaf: WorkspaceLeaf): boolean =>
    leaf.getRoot() === workspace.rightSplit || leaf.getRoot() === workspace.leftSplit;
  const existing = workspace
    .getLeavesOfType(LOGS_VIEW)
    .find((leaf) => inSidebar(leaf) === (place === 'sidebar'));
  await show(context, existing ?? (place === 'tab' ? workspace.getLeaf('tab') : null));
}

async function show(
  { app }: PluginContext,
  given: WorkspaceLeaf | null,
  tab?: TabId,
  tabState?: TabState,
): Promise<void> {
  const { workspace } = app;
  const leaf = given ?? workspace.getRightLeaf(false) ?? workspace.getLeaf('tab');
  const { type, state: stored } = leaf.getViewState();
  if (type !== LOGS_VIEW || tab) {
    const state = type === LOGS_VIEW ? { ...stored } : {};
    if (tab) Object.assign(state, { tab, [tab]: Object.assign({}, state[tab], tabState) });
    await leaf.setViewState({ type: LOGS_VIEW, state });
  }
  await workspace.revealLeaf(leaf);
  workspace.setActiveLeaf(leaf, { focus: true });
  // Move the keyboard focus from the note into the panel.
  leaf.view.containerEl.querySelector<HTMLElement>('[role="tab"][aria-selected="true"]')?.focus();
}
