import type { Plugin } from 'obsidian';
import { addCommand } from '../commands.ts';
import type { PluginContext } from '../context.ts';
import { openTutorialForm } from '../lessons/forms/tutorial-form.tsx';
import { openLogsPanel } from '../logs/panel.ts';
import { openIncidentForm } from './incident-form.tsx';
import { openMorningBrief } from './morning.tsx';

export function registerFleetCommands(plugin: Plugin, context: PluginContext): void {
  addCommand(plugin, 'log-incident', 'Log an incident', 'siren', () => openIncidentForm(context));
  addCommand(plugin, 'open-incidents', 'Open incidents', 'siren', () => openLogsPanel(context, 'incidents'));
  addCommand(plugin, 'open-inbox', 'Open inbox', 'inbox', () => openLogsPanel(context, 'inbox'));
  addCommand(plugin, 'morning-brief', 'Morning brief', 'sunrise', () => openMorningBrief(context));
  addCommand(plugin, 'new-tutorial', 'New tutorial', 'graduation-cap', () => openTutorialForm(context));
}
