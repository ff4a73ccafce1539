/** Serves one hook event, from stdin to the agent's reply. Only a guard ever blocks, and no failure is silent. */
import type { Agent } from '../../core/agents/definition/agent.ts';
import type { HookAnswer, HookEvent } from '../../core/agents/definition/protocol.ts';
import { AGENTS, unknownAgentMessage } from '../../core/agents/supported/index.ts';
import { parseObject } from '../../core/json.ts';
import { messageOf, Refusal } from '../../core/refusal.ts';
import { EXIT } from '../arguments/verb.mts';
import { ifPossible } from '../disk/file-errors.mts';
import { answerInVault } from './answer-event.mts';
import { vaultFor } from './event-vault.mts';
import { readInput, writeLine } from './pipes.mts';

/** Gives the exit code. All output has been written by then. */
export async function serveHook(agentId: string, folder: string | undefined): Promise<number> {
  const agent = AGENTS.find(({ id }) => id === agentId);
  if (!agent) {
    writeLine(2, unknownAgentMessage(agentId));
    return EXIT.refused;
  }
  let event: HookEvent | null = null;
  let answer: HookAnswer;
  try {
    const input = parseObject(readInput().trim());
    if (!input)
      throw new Refusal('Standard input is not a JSON object. A hook takes one event from its agent.');
    event = agent.hooks.readEvent(input);
    event.cwd = agent.hooks.startFolder?.(process.env) ?? event.cwd;
    answer = await answerEvent(agent, event, folder);
  } catch (error) {
    const { notice } = await import('./notice.mts');
    answer = { notice: notice(`nothing was checked. ${messageOf(error)}`) };
  }
  const { exit, stdout, stderr } = agent.hooks.reply(answer, event);
  // An agent that has stopped listening still gets the exit code.
  ifPossible(() => writeLine(1, stdout));
  ifPossible(() => writeLine(2, stderr));
  return exit;
}

async function answerEvent(agent: Agent, event: HookEvent, folder: string | undefined): Promise<HookAnswer> {
  if (event.kind === 'action' && Object.keys(event.call).length === 0) return {};
  const open = await vaultFor(event, folder);
  const { problems, ...answer } = await answerInVault(agent, event, open);
  const doubts = open.doubt === null ? [] : [{ file: '', line: null, message: open.doubt }];
  const all = [...doubts, ...open.problems, ...problems];
  if (all.length === 0) return answer;
  const { problemsNotice } = await import('./notice.mts');
  return { ...answer, notice: problemsNotice(all) };
}
