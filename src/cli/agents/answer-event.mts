/**
 * Gives core a hook's event in the vault's own terms, with the index and the conversation's notes. Most events are
 * actions that need no answer, so whatever else an answer takes is loaded only when it is needed.
 */
import fs from 'node:fs';
import { join } from 'node:path';
import { answerGuards, withEnteredLessons } from '../../core/agents/answer-action.ts';
import type { Notebook } from '../../core/agents/conversation.ts';
import type { Agent } from '../../core/agents/definition/agent.ts';
import {
  sizeFor,
  type AnswerWithProblems,
  type HookEvent,
  type ToolCall,
  type Turn,
} from '../../core/agents/definition/protocol.ts';
import type { Listener } from '../../core/agents/deliver.ts';
import { folderOf } from '../../core/files/paths.ts';
import { messageOf } from '../../core/refusal.ts';
import { lastAskedRecord } from '../../core/vault/connections.ts';
import { sweepCache } from '../cache/folder.mts';
import { diskIndex } from '../cache/index.mts';
import { diskNotebook } from '../cache/notebook.mts';
import type { OpenVault } from '../disk/open-vault.mts';
import { resolveDiskPath, vaultPathOf } from '../disk/paths.mts';
import { inVaultsCheckout, placeInVault } from '../disk/worktrees.mts';
import { toAction } from './action.mts';
import { followShell, inheritShell, moveShell, pastFolders } from './shell-folder.mts';

interface Scene extends OpenVault {
  agent: Agent;
  /** The folder on disk in which the agent works. */
  cwd: string;
  listener: Listener;
  notebook: Notebook | null;
}

export function answerInVault(agent: Agent, event: HookEvent, open: OpenVault): Promise<AnswerWithProblems> {
  const { root, vault } = open;
  const { briefingCap, sizeOf, hidesCd } = agent.hooks;
  const notebook = event.conversation === null ? null : diskNotebook(root, agent.id, event.conversation);
  if (event.kind === 'turn' && event.turn.parent !== undefined) {
    if (notebook && event.turn.parent)
      inheritShell(notebook, diskNotebook(root, agent.id, event.turn.parent));
    return Promise.resolve({ problems: [] });
  }
  const start = resolveDiskPath('', event.cwd);
  const cwd = hidesCd && notebook ? followShell(notebook, event, start) : start;
  const scene: Scene = {
    ...open,
    vault: { ...vault, remember: diskIndex(root, vault.settings) },
    agent,
    cwd,
    notebook,
    listener: {
      briefingCap,
      sizeOf,
      workflow: placeInVault(root, cwd) ?? '',
      role: process.env.MISTAKE_LEDGER_ROLE,
      command: async () => (await import('./command-for.mts')).commandFor(root),
    },
  };
  return event.kind === 'action' ? beforeAction(scene, event.call) : atTurn(scene, event.turn, start);
}

async function beforeAction(scene: Scene, call: ToolCall): Promise<AnswerWithProblems> {
  const { vault, root, doubt, agent, cwd, listener, notebook } = scene;
  const action = await toAction(root, resolveDiskPath(cwd, call.workdir ?? '.'), call);
  const answer = await answerGuards(vault, agent.hooks, action);
  // With no conversation to go by, every action would bring the same lessons.
  if (answer.block !== undefined || notebook === null) return answer;
  if (agent.hooks.hidesCd && call.command !== undefined && !call.isBackground && action.folderAfter !== cwd)
    moveShell(notebook, action.folderAfter);
  if (doubt !== null) return answer;
  return withEnteredLessons(vault, agent.hooks, listener, notebook, action.entered, answer).catch(
    (error: unknown) => ({
      ...answer,
      problems: [
        ...answer.problems,
        { file: '', line: null, message: `No lessons were sent. ${messageOf(error)}` },
      ],
    }),
  );
}

async function atTurn(scene: Scene, turn: Turn, start: string): Promise<AnswerWithProblems> {
  const { vault, root, doubt, agent, cwd, listener, notebook } = scene;
  // A session elsewhere gets no lessons. One in a folder above the vault does, since it may go on to work there.
  const isElsewhere =
    placeInVault(root, cwd) === null && vaultPathOf(inVaultsCheckout(root, cwd), root) === null;
  if (agent.hooks.isMachineWide && isElsewhere) return { problems: [] };
  if (notebook !== null) await noteAsking(scene);
  if (turn.start !== null) sweepCache();

  const { answerTurn, lateWarnings, startOf } = await import('../../core/agents/answer-turn.ts');
  const ranIn = pastFolders(notebook);
  const earlier = await Promise.all(
    (turn.earlier ?? []).map((call) =>
      toAction(root, resolveDiskPath(ranIn(call) ?? start, call.workdir ?? '.'), call),
    ),
  );
  const notes = turn.mayNotArrive && notebook ? { ...notebook, add: () => null } : notebook;
  if (doubt === null) {
    const needsPath = startOf(agent.hooks, notebook, turn) !== null && placeInVault(root, cwd) === null;
    const where = needsPath
      ? `\n\nThe vault is at ${root}. Outside it, give that path to each command as --vault.`
      : '';
    const briefingCap = listener.briefingCap - sizeFor(listener, where);
    const answer = await answerTurn(vault, agent.hooks, { ...listener, briefingCap }, notes, {
      ...turn,
      earlier,
    });
    return { ...answer, context: answer.context && answer.context + where };
  }
  const { notice } = await import('./notice.mts');
  const told = turn.start ? `${notice(doubt)} Tell the user.` : '';
  return { context: [told, await lateWarnings(vault, earlier)].filter(Boolean).join('\n\n'), problems: [] };
}

/** For the "Agents" section in Obsidian. A vault that was never connected, or cannot be written, is left alone. */
async function noteAsking({ vault: { files, now }, root, agent }: Scene): Promise<void> {
  const record = lastAskedRecord(agent.id);
  const folder = folderOf(folderOf(record));
  if (!fs.existsSync(join(root, folderOf(folder)))) return;
  const ignoring = `${folder}/.gitignore`;
  await (fs.existsSync(join(root, ignoring)) ? Promise.resolve() : files.write(ignoring, '*\n'))
    .then(() => files.write(record, now().toISOString()))
    .catch(() => undefined);
}
