import { Component, type SettingDefinitionItem } from 'obsidian';
import { render } from 'preact';
import { AGENTS } from '../../core/agents/supported/index.ts';
import { ProvidedContext, type PluginContext } from '../context.ts';
import { AgentsSection } from './agents-section.tsx';

export function agentSettingItems(context: PluginContext): SettingDefinitionItem {
  return {
    type: 'group',
    heading: 'Agents',
    items: [
      {
        name: 'Connect an agent',
        aliases: AGENTS.map(({ name }) => name),
        render: ({ settingEl }) => {
          const owner = new Component();
          owner.load();
          settingEl.empty();
          render(
            <ProvidedContext value={{ ...context, owner }}>
              <AgentsSection />
            </ProvidedContext>,
            settingEl,
          );
          return () => {
            render(null, settingEl);
            owner.unload();
          };
        },
      },
    ],
  };
}
