import { FileSystemAdapter, Notice } from 'obsidian';
import { Fragment, type VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Agent } from '../../core/agents/definition/agent.ts';
import {
  instructionLines,
  instructionsEdit,
  isEditedSkill,
  skillEdit,
  skillPath,
} from '../../core/agents/skill.ts';
import { AGENTS } from '../../core/agents/supported/index.ts';
import { Refusal } from '../../core/refusal.ts';
import { applyEdits, type Edit } from '../../core/vault/edits.ts';
import { existingSpelling } from '../../core/vault/walk.ts';
import { Banner } from '../components/banner.tsx';
import { Snippet } from '../components/snippet.tsx';
import { openAgents } from '../connections/agents-section.tsx';
import { SHOW_AGENTS } from '../connections/guard-reach.ts';
import { usePlugin, type PluginContext } from '../context.ts';
import { askToConfirm } from '../forms/confirm.ts';
import { Checkbox } from '../forms/field.tsx';
import { Form } from '../forms/form.tsx';
import { openModal } from '../forms/modal.tsx';
import { useForm } from '../forms/use-form.ts';

export function openSkillForm(context: PluginContext): void {
  openModal(context, 'Install agent skill', <SkillForm />);
}

function SkillForm(): VNode {
  const context = usePlugin();
  const form = useForm({ name: 'skill', initial: {} });
  const [ticks, setTicks] = useState<Record<string, boolean>>({ [AGENTS[0].id]: true });
  const agents = AGENTS.filter(({ id }) => ticks[id]);
  const notes = [...new Set(agents.map((agent) => agent.instructionFile))];
  const { adapter } = context.app.vault;
  const folder = adapter instanceof FileSystemAdapter ? adapter.getBasePath() : '/path/to/vault';
  const tick = (name: string, label: string): VNode => (
    <Checkbox
      key={name}
      name={name}
      label={label}
      checked={ticks[name] ?? false}
      onChange={(checked) => setTicks({ ...ticks, [name]: checked })}
    />
  );
  return (
    <Form
      form={form}
      submitLabel="Install"
      onSubmit={() => form.send(() => install(context, agents, ticks.lines ? notes : []))}
      focus={AGENTS[0].id}
    >
      <p class="ml-skill-note">
        The skill teaches an agent to read lessons before a run, and to record its mistakes.
      </p>
      <div class="ml-skill-agents" role="group" aria-label="Agents">
        {AGENTS.map(({ id, name }) => tick(id, name))}
      </div>
      {agents.map(
        ({ id, name, skillSetting }) =>
          skillSetting && (
            <Fragment key={id}>
              <p class="ml-skill-note">
                For {name}, add this to {skillSetting.file} yourself:
              </p>
              <Snippet text={skillSetting.lines(folder)} copyLabel={`Copy the lines for ${name}`} />
            </Fragment>
          ),
      )}
      {tick('lines', `Also add these lines to ${notes.join(' and ') || 'AGENTS.md'}`)}
      <Snippet text={instructionLines(context.vault.settings).join('\n')} copyLabel="Copy the three lines" />
      <Banner tone="info" action={{ label: SHOW_AGENTS, run: () => openAgents(context) }}>
        Guards need hooks, which the command-line tool sets up.
      </Banner>
    </Form>
  );
}

async function install({ app, vault }: PluginContext, agents: Agent[], notes: string[]): Promise<void> {
  const { files, settings } = vault;
  if (agents.length === 0) throw new Refusal('Choose at least one agent.');
  const edits: Edit[] = [];
  let kept = '';
  // Several agents share one skill file, and the user is asked about it only once.
  for (const [path, agent] of new Map(agents.map((each) => [skillPath(each), each]))) {
    const text = await files.read(path);
    const edited = text !== null && isEditedSkill(text);
    const overwrite =
      edited &&
      (await askToConfirm(app, {
        title: 'Replace your edited skill?',
        paragraphs: [`Your changes to ${path} would be lost.`],
        yes: 'Replace',
        no: 'Keep mine',
        destructive: true,
      }));
    if (edited && !overwrite) kept += ` Kept your ${path}.`;
    edits.push(skillEdit(settings, agent, overwrite));
  }
  for (const note of notes) edits.push(instructionsEdit(settings, await existingSpelling(files, note)));
  const written = (await applyEdits(vault, edits)).map(({ file }) => file).join(', ');
  new Notice((written ? `Wrote ${written}.` : 'Nothing to change.') + kept);
}
