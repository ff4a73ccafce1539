import { isAbsolute } from 'node:path';
import type { Agent } from '../../core/agents/definition/agent.ts';
import { skillPath } from '../../core/agents/skill.ts';
import { AGENT_IDS, AGENTS, unknownAgentMessage } from '../../core/agents/supported/index.ts';
import { Refusal } from '../../core/refusal.ts';
import type { VaultAccess } from '../../core/vault/access.ts';
import { connectAgent, disconnectAgent, type ConnectionChanges } from '../agents/connect.mts';
import { commandFor } from '../agents/command-for.mts';
import { allowsRecording, PERMITTED_VERBS } from '../agents/recording.mts';
import { userLines, type UserLines, type VaultOnDisk } from '../agents/set-up.mts';
import { withSlashes } from '../agents/shell-quote.mts';
import { connectionsOf, readUserConnections, userFolder, vaultIdAt } from '../agents/user-record.mts';
import { PROGRAM } from '../arguments/help.mts';
import { defineVerb, type VerbResult } from '../arguments/verb.mts';
import { git } from '../disk/git.mts';
import { connectGit, disconnectGit, SHARED_ATTRIBUTES } from '../git/connect.mts';
import { changesText } from '../terminal/changes.mts';
import type { Block } from '../terminal/text.mts';

const GIT = 'git';
const DRY_RUN = { help: 'Print the changes and write nothing' };
const NOTHING_WRITTEN = 'A dry run: nothing was written.';

export const connect = defineVerb({
  name: 'connect',
  positionals: ['AGENT'],
  flags: {
    'dry-run': DRY_RUN,
    force: { help: 'Replace a skill that you have edited' },
    user: {
      help: 'Also set the hooks up in your own settings, so that they run in any folder of this vault',
    },
    'allow-recording': { help: `Let the agent run ${PERMITTED_VERBS.join(', ')} without approval` },
  },
  summary: `Set up the skill and hooks for one of ${AGENT_IDS.join(', ')}, or the merge driver for ${GIT}`,
  example: `connect ${AGENTS[0].id}`,
  async run({ vault, root, args: [typed = ''], flags }) {
    const { 'dry-run': dryRun, force, user, 'allow-recording': allowRecording } = flags;
    if (typed === GIT && (user || allowRecording))
      throw new Refusal('--user and --allow-recording are for an agent. Leave them out for git.');
    if (typed === GIT) return connectToGit(vault, root, dryRun);
    const [agent, onDisk] = [agentNamed(typed), { vault, root: withSlashes(root) }];
    const result = await connectAgent(onDisk, agent, { dryRun, force, user, allowRecording });
    const { name } = agent;
    const forUser = user || hasUserConnection(onDisk, agent) ? agent.setUp.user : undefined;
    const outside = forUser ? null : userLines(onDisk, agent);
    const done = outside ? `${onDisk.root} is ready for ${name}.` : `Connected ${name} to ${onDisk.root}.`;
    return report(agent, dryRun, result, outside, [
      result.changes.length === 0
        ? `Already set up for ${name}: nothing to change.`
        : dryRun
          ? NOTHING_WRITTEN
          : done,
      ...(outside
        ? [`Merge these lines into ${outside.file}, which lies outside the vault:\n\n${outside.lines}\n`]
        : []),
      ...(dryRun
        ? []
        : [
            `${forUser?.lastStep ?? agent.setUp.lastStep} To test the set-up, run: ${commandFor(root)} doctor`,
          ]),
      ...(await optionLines(onDisk, agent, user, allowRecording)),
    ]);
  },
});

export const disconnect = defineVerb({
  name: 'disconnect',
  positionals: ['AGENT'],
  flags: { 'dry-run': DRY_RUN, force: { help: 'Remove the skill even if you have edited it' } },
  summary: 'Remove what connect set up, and nothing else',
  example: `disconnect ${AGENTS[0].id}`,
  async run({ vault, root, args: [typed = ''], flags: { 'dry-run': dryRun, force } }) {
    if (typed === GIT) return disconnectFromGit(vault, root, dryRun);
    const [agent, onDisk] = [agentNamed(typed), { vault, root: withSlashes(root) }];
    const outside = agent.setUp.user && hasUserConnection(onDisk, agent) ? null : userLines(onDisk, agent);
    const result = await disconnectAgent(onDisk, agent, { dryRun, force });
    const { name } = agent;
    const done = dryRun ? NOTHING_WRITTEN : `Disconnected ${name}.`;
    return report(agent, dryRun, result, outside, [
      result.changes.length === 0 ? `${name} is not connected: nothing to remove.` : done,
      ...(outside ? [`If ${outside.file} has these entries, remove them:\n\n${outside.lines}`] : []),
    ]);
  },
});

function hasUserConnection({ root }: VaultOnDisk, { id }: Agent): boolean {
  return connectionsOf(readUserConnections(), id, root).some((each) => each.id === vaultIdAt(root));
}

/** One line for each option that would add something, or that was given and cannot do all its work. */
async function optionLines(
  onDisk: VaultOnDisk,
  agent: Agent,
  user: boolean,
  allowRecording: boolean,
): Promise<string[]> {
  const { name, setUp } = agent;
  const hasUser = user || hasUserConnection(onDisk, agent);
  const hasRecording = allowRecording || (await allowsRecording(onDisk, agent));
  const local = allowRecording ? setUp.recording?.allowList?.path : undefined;
  return [
    local !== undefined &&
      !!git(onDisk.root, 'ls-files', '--', local) &&
      `Git already tracks ${local}, which gets this machine's permissions. To keep them out of git, run: git rm --cached ${local}`,
    setUp.user
      ? !hasUser &&
        `--user would ${setUp.user.would ?? `also set the hooks up in your own settings, so that they run in whichever folder of this vault ${name} starts`}.`
      : user &&
        `--user adds nothing for ${name}: the lines above are for your own settings, and hold in every folder.`,
    setUp.recording
      ? !hasRecording &&
        `--allow-recording would let an unattended ${name} read lessons, and run "add", "again" and "judge", without approval.`
      : allowRecording &&
        `--allow-recording adds nothing for ${name}: by default it runs our commands without approval.`,
  ].filter((line) => line !== false);
}

async function connectToGit(vault: VaultAccess, root: string, dryRun: boolean): Promise<VerbResult> {
  const changes = await connectGit(vault, root, dryRun);
  const share = changes.some(({ file }) => file === SHARED_ATTRIBUTES)
    ? ` Commit ${SHARED_ATTRIBUTES}, and run "${PROGRAM} connect git" in each other clone.`
    : '';
  const done = `Git now merges lesson files, logs and fleet files entry by entry in this clone.${share}`;
  const closing = dryRun ? NOTHING_WRITTEN : done;
  return gitReport(
    dryRun,
    changes,
    changes.length === 0 ? 'Already set up for git: nothing to change.' : closing,
  );
}

async function disconnectFromGit(vault: VaultAccess, root: string, dryRun: boolean): Promise<VerbResult> {
  const changes = await disconnectGit(vault, root, dryRun);
  const closing = dryRun ? NOTHING_WRITTEN : 'Disconnected git.';
  return gitReport(
    dryRun,
    changes,
    changes.length === 0 ? 'Git is not connected: nothing to remove.' : closing,
  );
}

function gitReport(dryRun: boolean, changes: ConnectionChanges['changes'], closing: string): VerbResult {
  const actions = actionsOf(changes);
  return {
    json: { agent: GIT, dryRun, changes: actions, keptSkill: false, outside: null },
    text: [actions.map(({ file, action }) => [{ text: action, tone: 'faint' }, file]), closing],
  };
}

function actionsOf(changes: ConnectionChanges['changes']): { file: string; action: string }[] {
  return changes.map(({ file, before, after }) => ({
    file,
    action: after === null ? 'remove' : before === null ? 'create' : 'update',
  }));
}

function agentNamed(typed: string): Agent {
  const agent = AGENTS.find(({ id }) => id === typed);
  if (!agent) throw new Refusal(unknownAgentMessage(typed));
  return agent;
}

function report(
  agent: Agent,
  dryRun: boolean,
  { changes, keptSkill }: ConnectionChanges,
  outside: UserLines | null,
  closing: Block[],
): VerbResult {
  const actions = actionsOf(changes);
  // A dry run shows a diff of the user's settings only. The other files are long, and wholly ours.
  const isSettings = (file: string): boolean =>
    isAbsolute(file) ? !file.startsWith(userFolder()) : agent.setUp.settingsFiles?.includes(file) === true;
  const settings = changes.flatMap(({ after, ...change }) =>
    dryRun && after !== null && isSettings(change.file) ? { ...change, after } : [],
  );
  return {
    json: { agent: agent.id, dryRun, changes: actions, keptSkill, outside },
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
