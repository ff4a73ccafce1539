/** Gives core a hook's event in the vault's own terms, with the index and the conversation's notes. */
import { answerGuards, withEnteredLessons } from '../../core/agents/answer-action.ts';
import type { Notebook } from '../../core/agents/conversation.ts';
import type { Agent } from '../../core/agents/definition/agent.ts';
import type { AnswerWithProblems, AskingEvent, ToolCall } from '../../core/agents/definition/protocol.ts';
import type { Listener } from '../../core/agents/deliver.ts';
import { passedWords } from '../../core/agents/mentions.ts';
import { messageOf } from '../../core/refusal.ts';
import { listingOnce } from '../../core/vault/walk.ts';
import { diskIndex } from '../cache/index.mts';
import { diskNotebook } from '../cache/notebook.mts';
import type { OpenVault } from '../disk/open-vault.mts';
import { resolveDiskPath } from '../disk/paths.mts';
import { placeInVault } from '../disk/worktrees.mts';
import { isInOtherVault, worktreeCopy } from '../worktree/checkouts.mts';
import { joinedVault } from '../worktree/joined-vault.mts';
import { toAction } from './action.mts';
import { reader, READER_PATH } from './load-reader.mts';
import { followShell, inheritShell, moveShell } from './shell-folder.mts';

export interface Scene extends OpenVault {
  agent: Agent;
  /** The folder on disk in which the agent works. */
  cwd: string;
  listener: Listener;
  notebook: Notebook | null;
}

export async function answerInVault(
  agent: Agent,
  event: AskingEvent,
  open: OpenVault,
): Promise<AnswerWithProblems> {
  const { root, vault } = open;
  const { briefingCap, sizeOf, hidesCd } = agent.hooks;
  const notebook = event.conversation === null ? null : diskNotebook(root, agent.id, event.conversation);
  if (event.kind === 'turn' && event.turn.parent !== undefined) {
    if (notebook && event.turn.parent)
      inheritShell(notebook, diskNotebook(root, agent.id, event.turn.parent));
    return { problems: [] };
  }
  const start = resolveDiskPath('', event.cwd);
  const cwd = hidesCd && notebook ? followShell(notebook, event, start) : start;
  const workdir = resolveDiskPath(cwd, (event.kind === 'action' && event.call.workdir) || '.');
  if (agent.hooks.isMachineWide && isInOtherVault(root, workdir)) return { problems: [] };
  const copy = worktreeCopy(root, workdir);
  const indexed = { ...vault, remember: diskIndex(root, vault.settings, READER_PATH, copy) };
  const joined = copy === null ? indexed : joinedVault(indexed, { root, copy }, reader);
  const scene: Scene = {
    ...open,
    vault: { ...joined, files: listingOnce(joined.files) },
    agent,
    cwd,
    notebook,
    listener: {
      briefingCap,
      sizeOf,
      workflow: placeInVault(root, cwd) ?? '',
      role: process.env.MISTAKE_LEDGER_ROLE,
      command: async () => (await reader()).commandFor(root),
    },
  };
  return event.kind === 'action'
    ? beforeAction(scene, event.call)
    : (await reader()).atTurn(scene, event.turn, start);
}

async function beforeAction(scene: Scene, call: ToolCall): Promise<AnswerWithProblems> {
  const { vault, root, doubt, agent, cwd, listener, notebook } = scene;
  const action = await toAction(root, resolveDiskPath(cwd, call.workdir ?? '.'), call);
  const answer = await answerGuards(vault, reader, agent.hooks, action);
  const passed = answer.block === undefined && call.command ? [...passedWords(call.command)] : [];
  if (passed.length > 0) answer.usage = { ...answer.usage, passed };
  // With no conversation to go by, every action would bring the same lessons.
  if (answer.block !== undefined || notebook === null) return answer;
  if (agent.hooks.hidesCd && call.command !== undefined && !call.isBackground && action.folderAfter !== cwd)
    moveShell(notebook, action.folderAfter);
  if (doubt !== null) return answer;
  return withEnteredLessons(vault, reader, agent.hooks, listener, notebook, action.entered, answer).catch(
    (error: unknown) => ({
      ...answer,
      problems: [
        ...answer.problems,
        { file: '', line: null, message: `No lessons were sent. ${messageOf(error)}` },
      ],
    }),
  );
}
