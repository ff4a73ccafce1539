/** Serves one hook event, from stdin to the agent's reply. Only a guard ever blocks, and no failure is silent. */
import { answerAction, answerTurn, type AnswerWithProblems } from '../../core/agents/answer.ts';
import type { HookAnswer, HookEvent, HookProtocol, ToolCall } from '../../core/agents/definition/protocol.ts';
import { AGENTS, unknownAgentMessage } from '../../core/agents/supported/index.ts';
import type { Action } from '../../core/guards/check.ts';
import { parseObject } from '../../core/json.ts';
import { messageOf, Refusal, type Problem } from '../../core/refusal.ts';
import { excerpt } from '../../core/text/secrets.ts';
import { shorten } from '../../core/text/sentences.ts';
import { EXIT } from '../arguments/verb.mts';
import { ifPossible } from '../disk/file-errors.mts';
import type { OpenVault } from '../disk/open-vault.mts';
import { resolveDiskPath, vaultPathOf } from '../disk/paths.mts';
import { problemLine } from '../terminal/wording.mts';
import { toAction } from './action.mts';
import { vaultFor } from './event-vault.mts';
import { readInput, writeLine } from './pipes.mts';

const NOTICE_LIMITS = { problems: 3, characters: 1000 };

/** Gives the exit code. All output has been written by then. */
export async function serveHook(agentId: string, folder: string | undefined): Promise<number> {
  const protocol = AGENTS.find(({ id }) => id === agentId)?.hooks;
  if (!protocol) {
    writeLine(2, unknownAgentMessage(agentId));
    return EXIT.refused;
  }
  let event: HookEvent | null = null;
  let answer: HookAnswer;
  try {
    const input = parseObject(readInput().trim());
    if (!input)
      throw new Refusal('Standard input is not a JSON object. A hook takes one event from its agent.');
    event = protocol.readEvent(input);
    event.cwd = protocol.startFolder?.(process.env) ?? event.cwd;
    answer = await answerEvent(protocol, event, folder);
  } catch (error) {
    answer = { notice: notice(`nothing was checked. ${messageOf(error)}`) };
  }
  const { exit, stdout, stderr } = protocol.reply(answer, event);
  // An agent that has stopped listening still gets the exit code.
  ifPossible(() => writeLine(1, stdout));
  ifPossible(() => writeLine(2, stderr));
  return exit;
}

async function answerEvent(
  protocol: HookProtocol,
  event: HookEvent,
  folder: string | undefined,
): Promise<HookAnswer> {
  if (event.kind === 'action' && event.call.command === undefined && !event.call.writes) return {};
  const open = await vaultFor(event, folder);
  const { problems, ...answer } = await answerInVault(protocol, event, open);
  const doubts = open.doubt === null ? [] : [{ file: '', line: null, message: open.doubt }];
  const all = [...doubts, ...open.problems, ...problems];
  return all.length === 0 ? answer : { ...answer, notice: problemsNotice(all) };
}

async function answerInVault(
  protocol: HookProtocol,
  event: HookEvent,
  { vault, root, doubt }: OpenVault,
): Promise<AnswerWithProblems> {
  const cwd = resolveDiskPath('', event.cwd);
  const actionOf = (call: ToolCall): Action =>
    toAction(root, resolveDiskPath(cwd, call.workdir ?? '.'), call);
  if (event.kind === 'action') return answerAction(vault, protocol, actionOf(event.call));
  const workflow = vaultPathOf(root, cwd);
  // A session elsewhere gets no lessons. One in a folder above the vault does, since it may go on to work there.
  if (protocol.isMachineWide && workflow === null && vaultPathOf(cwd, root) === null) return { problems: [] };
  const turn = {
    ...event.turn,
    workflow: workflow ?? '',
    role: process.env.MISTAKE_LEDGER_ROLE,
    earlier: (event.turn.earlier ?? []).map(actionOf),
  };
  if (doubt === null) return answerTurn(vault, protocol, turn);
  // Without a start or a prompt, the answer holds only the guards' late warnings.
  const { context } = await answerTurn(vault, protocol, { ...turn, start: null, prompt: '' });
  const told = turn.start ? `${notice(doubt)} Tell the user.` : '';
  return { context: [told, context].filter(Boolean).join('\n\n'), problems: [] };
}

function problemsNotice(problems: readonly Problem[]): string {
  const lines = problems.slice(0, NOTICE_LIMITS.problems).map(problemLine);
  const more = problems.length - lines.length;
  return notice([...lines, more > 0 ? `And ${more} more: run "mistake-ledger doctor".` : ''].join(' '));
}

/** A notice for the user is one line, since an agent may show only the first. */
function notice(text: string): string {
  return shorten(`Mistake Ledger: ${excerpt(text).replace(/\p{Cc}/gu, '')}`, NOTICE_LIMITS.characters);
}
