import type { Plugin, WorkspaceLeaf } from 'obsidian';
import type { VNode } from 'preact';
import { addCommand } from '../commands.ts';
import { PreactView } from '../components/preact-view.ts';
import type { PluginContext } from '../context.ts';
import { openLogsPanelIn } from '../logs/open-panel.ts';
import { LOGS_VIEW, TAB_IDS, type PanelState, type TabId, type TabState } from '../logs/tab.ts';
import { panelFocus } from '../logs/watch-logs.ts';
import { PanelTabs } from './tabs.tsx';

function parsePanelState(stored: Record<string, unknown>): PanelState {
  const own = TAB_IDS.map((id) => [id, typeof stored[id] === 'object' ? { ...stored[id] } : {}]);
  const tab = TAB_IDS.find((id) => id === stored.tab) ?? 'heartbeat';
  return { ...(Object.fromEntries(own) as Record<TabId, TabState>), tab };
}

class LogsView extends PreactView<PanelState> {
  constructor(
    leaf: WorkspaceLeaf,
    private readonly context: PluginContext,
  ) {
    super(leaf, parsePanelState);
  }

  getViewType(): string {
    return LOGS_VIEW;
  }

  getDisplayText(): string {
    return 'Logs';
  }

  override getIcon(): string {
    return 'activity';
  }

  protected override onOpen(): Promise<void> {
    this.contentEl.addClass('ml-logs');
    this.register(this.context.heartbeat.subscribe(() => this.redraw()));
    return super.onOpen();
  }

  protected onFocusGained(): void {
    this.context.heartbeat.refresh();
    panelFocus.notify();
  }

  protected content(): VNode {
    return <PanelTabs context={this.context} state={this.shown} amend={(change) => this.amend(change)} />;
  }
}

export function registerLogsPanel(plugin: Plugin, context: PluginContext): void {
  plugin.registerView(LOGS_VIEW, (leaf) => new LogsView(leaf, context));
  addCommand(plugin, 'open-logs', 'Open logs', 'activity', () => openLogsPanelIn(context, 'sidebar'));
  addCommand(plugin, 'open-logs-tab', 'Open logs in a tab', 'activity', () =>
    openLogsPanelIn(context, 'tab'),
  );
}
