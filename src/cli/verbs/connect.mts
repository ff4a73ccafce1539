import { AGENTS, ALL_AGENTS, skillPath, type Agent } from '../../core/agents/skill.ts';
import { connectAgent, disconnectAgent, type Result } from '../agents/connect.mts';
import { agentNamed } from '../agents/connections.mts';
import { portable } from '../agents/hook-command.mts';
import { SET_UPS } from '../agents/set-ups/index.mts';
import { PROGRAM } from '../arguments/help.mts';
import { defineVerb, type Outcome } from '../arguments/verb.mts';
import { changesText } from '../terminal/changes.mts';
import type { Block } from '../terminal/text.mts';

const DRY_RUN = { help: 'Print the changes and write nothing' };
const NOTHING_WRITTEN = 'A dry run: nothing was written.';

export const connect = defineVerb({
  name: 'connect',
  positionals: ['AGENT'],
  flags: { 'dry-run': DRY_RUN, force: { help: 'Replace a skill that you have edited' } },
  summary: `Set up the skill and hooks for one of ${ALL_AGENTS.join(', ')}`,
  example: 'connect claude-code',
  async run({ vault, root, args: [typed = ''], flags: { 'dry-run': dryRun, force } }) {
    const [agent, site] = [agentNamed(typed), { vault, root: portable(root) }];
    const result = await connectAgent(site, agent, { dryRun, force });
    const { name } = AGENTS[agent];
    const outside = SET_UPS[agent].outside?.(site) ?? null;
    const done = outside ? `${site.root} is ready for ${name}.` : `Connected ${name} to ${site.root}.`;
    return report(agent, dryRun, result, outside, [
      result.changes.length === 0
        ? `Already set up for ${name}: nothing to change.`
        : dryRun
          ? NOTHING_WRITTEN
          : done,
      ...(outside
        ? [`Merge these lines into ${outside.file}, which lies outside the vault:\n\n${outside.lines}\n`]
        : []),
      ...(dryRun ? [] : [`${SET_UPS[agent].lastStep} To test the set-up, run "${PROGRAM} doctor".`]),
    ]);
  },
});

export const disconnect = defineVerb({
  name: 'disconnect',
  positionals: ['AGENT'],
  flags: { 'dry-run': DRY_RUN, force: { help: 'Remove the skill even if you have edited it' } },
  summary: 'Remove what connect set up, and nothing else',
  example: 'disconnect claude-code',
  async run({ vault, root, args: [typed = ''], flags: { 'dry-run': dryRun, force } }) {
    const [agent, site] = [agentNamed(typed), { vault, root: portable(root) }];
    const result = await disconnectAgent(site, agent, { dryRun, force });
    const { name } = AGENTS[agent];
    const outside = SET_UPS[agent].outside?.(site) ?? null;
    const done = dryRun ? NOTHING_WRITTEN : `Disconnected ${name}.`;
    return report(agent, dryRun, result, outside, [
      result.changes.length === 0 ? `${name} is not connected: nothing to remove.` : done,
      ...(outside ? [`If ${outside.file} has these entries, remove them:\n\n${outside.lines}`] : []),
    ]);
  },
});

function report(
  agent: Agent,
  dryRun: boolean,
  { changes, keptSkill }: Result,
  outside: { file: string; lines: string } | null,
  closing: Block[],
): Outcome {
  const actions = changes.map(({ file, before, after }) => ({
    file,
    action: after === null ? 'remove' : before === null ? 'create' : 'update',
  }));
  // The other files are wholly ours, and long.
  const settings = changes.flatMap(({ after, ...change }) =>
    dryRun && after !== null && SET_UPS[agent].settingsFiles.includes(change.file)
      ? { ...change, after }
      : [],
  );
  return {
    json: { agent, dryRun, changes: actions, keptSkill, outside },
    text: [
      ...changesText(settings),
      actions.map(({ file, action }) => [{ text: action, tone: 'faint' }, file]),
      ...closing,
    ],
    messages: keptSkill
      ? [`${skillPath(agent)} has been edited, so it was kept. --force discards the edits.`]
      : [],
  };
}
