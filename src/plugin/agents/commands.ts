import type { Plugin } from 'obsidian';
import { addCommand } from '../commands.ts';
import { openAgents } from '../connections/agents-section.tsx';
import { SHOW_AGENTS } from '../connections/guard-reach.ts';
import type { PluginContext } from '../context.ts';
import { openBriefingForm } from './briefing-form.tsx';
import { openSkillForm } from './skill-form.tsx';

export function registerAgentCommands(plugin: Plugin, context: PluginContext): void {
  addCommand(plugin, 'preview-briefing', 'Preview agent briefing', 'scroll-text', () =>
    openBriefingForm(context),
  );
  addCommand(plugin, 'show-agents', SHOW_AGENTS, 'plug', () => openAgents(context));
  addCommand(plugin, 'install-skill', 'Install agent skill', 'bot', () => openSkillForm(context));
}
