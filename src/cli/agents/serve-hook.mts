/** Serves one hook event, from stdin to the agent's reply. Only a guard ever blocks, and no failure is silent. */
import type { Agent } from '../../core/agents/definition/agent.ts';
import type {
  AnswerEvent,
  AskingEvent,
  HookAnswer,
  HookEvent,
  Usage,
} from '../../core/agents/definition/protocol.ts';
import { AGENTS, unknownAgentMessage } from '../../core/agents/supported/index.ts';
import { parseObject } from '../../core/json.ts';
import { messageOf, Refusal } from '../../core/refusal.ts';
import { EXIT } from '../arguments/verb.mts';
import { ifPossible } from '../disk/file-errors.mts';
import type { OpenVault } from '../disk/open-vault.mts';
import { realPath } from '../disk/paths.mts';
import { placeInVault } from '../disk/worktrees.mts';
import { answerInVault } from './answer-event.mts';
import { claimEvent, removeExpiredClaims } from './event-claim.mts';
import { connectedVaultsFor, openForHook, vaultsFor } from './event-vault.mts';
import { reader } from './load-reader.mts';
import { readInput, writeLine } from './pipes.mts';
import { isInPlace, readUserConnections } from './user-record.mts';

/** The flags of the hook's command. */
interface HookFlags {
  vault?: string;
  /** The hook is in the user's own settings, so it acts only in the vaults that the user has connected. */
  user: boolean;
}

/** One vault's answer, or all of them together. */
interface Outcome extends HookAnswer {
  usages: { open: OpenVault; usage: Usage }[];
}

/** Gives the exit code. All output has been written by then. */
export async function serveHook(agentId: string, flags: HookFlags): Promise<number> {
  const agent = AGENTS.find(({ id }) => id === agentId);
  if (!agent) {
    writeLine(2, unknownAgentMessage(agentId));
    return EXIT.refused;
  }
  let event: HookEvent | null = null;
  let answer: Outcome;
  try {
    const text = readInput().trim();
    const input = parseObject(text);
    if (!input)
      throw new Refusal('Standard input is not a JSON object. A hook takes one event from its agent.');
    event = agent.hooks.readEvent(input);
    event.cwd = agent.hooks.startFolder?.(process.env) ?? event.cwd;
    if (event.kind === 'answer') {
      await hearAnswer(agent, event, flags).catch(() => undefined);
      return EXIT.fine;
    }
    answer = await answerEvent(agent, event, text, flags);
  } catch (error) {
    if (flags.user && isElsewhere(agent, event?.cwd ?? process.cwd())) return EXIT.fine;
    answer = { notice: await failureNotice(error), usages: [] };
  }
  const { exit, stdout, stderr } = agent.hooks.reply(answer, event);
  // An agent that has stopped listening still gets the exit code.
  ifPossible(() => writeLine(1, stdout));
  ifPossible(() => writeLine(2, stderr));
  for (const { open, usage } of answer.usages)
    await import('./record-usage.mts')
      .then(({ recordUsage }) => event && recordUsage(agent, event, open, usage))
      .catch(() => undefined);
  return exit;
}

/**
 * The end of an answer is only recorded. Anything printed then could keep the agent going, so a failure is left to
 * `doctor`. The user's hook asks each vault, since the agent may have left the one whose lessons it holds.
 */
async function hearAnswer(agent: Agent, event: AnswerEvent, flags: HookFlags): Promise<void> {
  const roots = flags.user ? connectedVaults(agent) : (await vaultsFor(event, flags.vault)).answering;
  const { knowsRun, recordAnswer } = await import('./record-usage.mts');
  for (const root of roots.filter((each) => knowsRun(agent, event, each)))
    await openForHook(root)
      .then((open) => recordAnswer(agent, event, open))
      .catch(() => undefined);
}

/** The notice is masked by the reader's bundle. If that is what failed, only its own failure is safe to show. */
function failureNotice(error: unknown): Promise<string> {
  return reader().then(
    ({ notice }) => notice(`nothing was checked. ${messageOf(error)}`),
    (failure: unknown) => `Mistake Ledger: nothing was checked. ${messageOf(failure)}`,
  );
}

function connectedVaults({ id }: Agent): string[] {
  return readUserConnections().flatMap((each) => (each.agent === id && isInPlace(each) ? each.vault : []));
}

/** False if that cannot be told. */
function isElsewhere(agent: Agent, folder: string): boolean {
  return (
    ifPossible(() => connectedVaults(agent).every((root) => placeInVault(root, folder) === null)) === true
  );
}

async function answerEvent(
  agent: Agent,
  event: AskingEvent,
  text: string,
  flags: HookFlags,
): Promise<Outcome> {
  if (event.kind === 'action' && Object.keys(event.call).length === 0) return { usages: [] };
  const connected = flags.user ? connectedVaults(agent) : (ifPossible(() => connectedVaults(agent)) ?? []);
  const { answering, guarding } = flags.user
    ? connectedVaultsFor(event, connected)
    : await vaultsFor(event, flags.vault);
  const isFirstTo = (task: 'answer' | 'count', root: string): boolean => {
    const hasTwoHooks =
      agent.setUp.user?.hooksFile && connected.length > 0 && connected.includes(realPath(root));
    if (!hasTwoHooks || event.conversation === null) return true;
    if (event.kind === 'turn') removeExpiredClaims();
    return claimEvent(task + realPath(root) + text, flags.user ? 'user' : 'vault');
  };

  const answers: Outcome[] = [];
  for (const root of answering) {
    // If the other hook answers, this one still blocks, in case that one fails.
    if (isFirstTo('answer', root))
      answers.push(await answerWithNotice(agent, event, await openForHook(root)));
    else guarding.push(root);
  }
  for (const root of event.kind === 'action' ? guarding : []) {
    if (answers.some(({ block }) => block)) break;
    const open = await openForHook(root);
    const { block, usage } = await answerInVault(agent, { ...event, conversation: null }, open);
    if (block) answers.push({ block, usages: usage ? [{ open, usage }] : [] });
  }
  const blocking = answers.find(({ block }) => block);
  if (blocking)
    return { ...blocking, usages: blocking.usages.filter(({ open }) => isFirstTo('count', open.root)) };
  const joined = (key: 'context' | 'notice', gap: string): string =>
    answers.flatMap((answer) => answer[key] || []).join(gap);
  return {
    context: joined('context', '\n\n'),
    notice: joined('notice', ' '),
    usages: answers.flatMap(({ usages }) => usages),
  };
}

async function answerWithNotice(agent: Agent, event: AskingEvent, open: OpenVault): Promise<Outcome> {
  const { problems, usage, ...rest } = await answerInVault(agent, event, open);
  const answer = { ...rest, usages: usage ? [{ open, usage }] : [] };
  const doubts = open.doubt === null ? [] : [{ file: '', line: null, message: open.doubt }];
  const all = [...doubts, ...open.problems, ...problems];
  if (all.length === 0) return answer;
  const { problemsNotice } = await reader();
  return { ...answer, notice: problemsNotice(all) };
}
