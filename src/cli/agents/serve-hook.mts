/** Serves one hook event, from stdin to the agent's reply. Only a guard ever blocks, and no failure is silent. */
import fs from 'node:fs';
import { answerAction, answerTurn, type AnswerWithProblems } from '../../core/agents/answer.ts';
import type { HookAnswer, HookEvent, HookProtocol, ToolCall } from '../../core/agents/definition/agent.ts';
import { AGENTS, unknownAgentMessage } from '../../core/agents/supported/index.ts';
import type { Action } from '../../core/guards/check.ts';
import { parseObject } from '../../core/json.ts';
import { lessonFilesAbove } from '../../core/lessons/catalog/files-above.ts';
import { messageOf, Refusal, type Problem } from '../../core/refusal.ts';
import { excerpt } from '../../core/text/secrets.ts';
import { shorten } from '../../core/text/sentences.ts';
import { EXIT } from '../arguments/verb.mts';
import { ifPossible } from '../disk/file-errors.mts';
import { checkedVaultFolder, findVault, openVault, type OpenVault } from '../disk/open-vault.mts';
import { resolveDiskPath, vaultPathOf } from '../disk/paths.mts';
import { problemLine } from '../terminal/wording.mts';
import { toAction } from './action.mts';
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
  const { context } = await answerTurn(vault, protocol, { ...turn, start: false, prompt: '' });
  const told = turn.start ? `${notice(doubt)} Tell the user.` : '';
  return { context: [told, context].filter(Boolean).join('\n\n'), problems: [] };
}

/**
 * The vault that `--vault` names, or else the one around the event's paths. With no config folder or `.git` above
 * them, the working folder counts as a vault only if it holds lessons.
 */
async function vaultFor(event: HookEvent, folder: string | undefined): Promise<OpenVault> {
  const openAt = (root: string): Promise<OpenVault> =>
    openVault(root, { now: () => new Date(), parseYaml }, null);
  if (folder !== undefined) return openAt(checkedVaultFolder(folder));
  const cwd = resolveDiskPath('', event.cwd);
  const { workdir = '.', writes = [] } = event.kind === 'action' ? event.call : {};
  const root = findVault(
    [workdir, '.', ...writes.map(({ path }) => path)].map((path) => resolveDiskPath(cwd, path)),
  );
  if (root !== null) return openAt(root);
  const open = fs.existsSync(cwd) ? await openAt(cwd) : null;
  if (open && (await lessonFilesAbove(open.vault, [])).length > 0) return open;
  throw new Refusal(`There is no vault at or above ${cwd}. Add --vault DIR to the hook's command.`);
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

/**
 * No hook reads YAML. The library would make the bundle that starts before every action more than half as
 * large again.
 */
function parseYaml(): never {
  throw new Error('Lessons hold no YAML, so a hook has no parser for it.');
}
