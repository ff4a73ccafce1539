import { TFile, type Plugin } from 'obsidian';
import { addMenuItem } from '../../commands.ts';
import type { PluginContext } from '../../context.ts';
import { runOrNotify } from '../../notices.ts';
import { openLogsPanel } from '../panel.ts';
import { RESET_LIST } from './state.ts';

const HISTORY = { title: 'History of this note', icon: 'history' };

export function registerNoteHistory(plugin: Plugin, context: PluginContext): void {
  const { workspace } = context.app;
  const show = ({ path }: TFile): void =>
    runOrNotify(() => openLogsPanel(context, 'events', { ...RESET_LIST, note: path }));

  plugin.addCommand({
    id: 'note-history',
    name: HISTORY.title,
    icon: HISTORY.icon,
    checkCallback: (checking) => {
      const file = workspace.getActiveFile();
      if (file?.extension !== 'md') return false;
      if (!checking) show(file);
      return true;
    },
  });
  plugin.registerEvent(
    workspace.on('file-menu', (menu, file) => {
      if (file instanceof TFile && file.extension === 'md') addMenuItem(menu, HISTORY, () => show(file));
    }),
  );
}
