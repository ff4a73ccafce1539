/**
 * One hook event, from stdin to the agent's reply. Only a guard ever blocks, and no failure is silent.
 * What an action that passes does not need is imported late.
 */
import fs from 'node:fs';
import { answerAction, type Outcome } from '../../core/agents/hooks/answer-action.ts';
import type { Answer, HookContract, HookEvent, ToolCall } from '../../core/agents/hooks/contract.ts';
import type { Fields } from '../../core/agents/hooks/fields.ts';
import { HOOKS } from '../../core/agents/hooks/index.ts';
import type { Action } from '../../core/guards/action.ts';
import { isObject } from '../../core/is-object.ts';
import { lessonFilesAbove } from '../../core/lessons/catalog/files-above.ts';
import { Refusal } from '../../core/refusal.ts';
import { EXIT } from '../arguments/verb.mts';
import { ifPossible } from '../disk/file-errors.mts';
import { diskVault, findVault, namedVault, type OpenVault } from '../disk/open-vault.mts';
import { inVault, placeOnDisk } from '../disk/places.mts';
import { toAction } from './action.mts';
import { readInput, writeLine } from './pipes.mts';

/** Gives the exit code. All output has been written by then. */
export async function serveHook(agent: string, folder: string | undefined): Promise<number> {
  const contract = Object.entries(HOOKS).find(([name]) => name === agent)?.[1];
  if (!contract) {
    writeLine(2, `There is no agent ${JSON.stringify(agent)}. Use one of: ${Object.keys(HOOKS).join(', ')}.`);
    return EXIT.refused;
  }
  let event: HookEvent | null = null;
  let answer: Answer;
  try {
    event = contract.read(parseEvent(readInput()));
    answer = await answerEvent(contract, event, folder);
  } catch (error) {
    answer = { notice: (await import('./notice.mts')).failureNotice(error) };
  }
  const { exit, stdout, stderr } = contract.reply(answer, event);
  // An agent that has stopped listening still gets the exit code.
  ifPossible(() => writeLine(1, stdout));
  ifPossible(() => writeLine(2, stderr));
  return exit;
}

/** The parser's own message is left out, since it quotes the input. */
function parseEvent(input: string): Fields {
  const value = ifPossible((): unknown => JSON.parse(input.trim()));
  if (isObject(value)) return value;
  throw new Refusal('Standard input is not a JSON object. A hook takes one event from its agent.');
}

async function answerEvent(
  contract: HookContract,
  event: HookEvent,
  folder: string | undefined,
): Promise<Answer> {
  if (event.kind === 'action' && event.call.command === undefined && !event.call.writes) return {};
  const open = await vaultFor(event, folder);
  const { problems, ...answer } = await outcomeOf(contract, event, open);
  const all = [...open.problems, ...problems];
  return all.length === 0
    ? answer
    : { ...answer, notice: (await import('./notice.mts')).problemsNotice(all) };
}

async function outcomeOf(
  contract: HookContract,
  event: HookEvent,
  { vault, root }: OpenVault,
): Promise<Outcome> {
  const cwd = placeOnDisk('', event.cwd);
  const actionOf = ({ workdir = '.', ...call }: ToolCall): Action =>
    toAction(root, { ...call, cwd: placeOnDisk(cwd, workdir) });
  if (event.kind === 'action') return answerAction(vault, contract, actionOf(event.call));
  const workflow = inVault(root, cwd);
  // A session in a folder above the vault, such as the home folder, may well go on to work in it.
  if (contract.isMachineWide && workflow === null && inVault(cwd, root) === null) return { problems: [] };
  const { answerTurn } = await import('../../core/agents/hooks/answer-turn.ts');
  return answerTurn(vault, contract, {
    ...event.turn,
    workflow: workflow ?? '',
    role: process.env.MISTAKE_LEDGER_ROLE,
    earlier: (event.turn.earlier ?? []).map(actionOf),
  });
}

/** A folder with neither `.obsidian` nor `.git` above it passes for a vault only if it holds lessons. */
async function vaultFor(event: HookEvent, folder: string | undefined): Promise<OpenVault> {
  const openAt = (root: string): Promise<OpenVault> => diskVault(root, { now: () => new Date(), parseYaml });
  if (folder !== undefined) return openAt(namedVault(folder));
  const cwd = placeOnDisk('', event.cwd);
  const { workdir = '.', writes = [] } = event.kind === 'action' ? event.call : {};
  const root = findVault(
    [workdir, '.', ...writes.map(({ path }) => path)].map((path) => placeOnDisk(cwd, path)),
  );
  if (root !== null) return openAt(root);
  const open = fs.existsSync(cwd) ? await openAt(cwd) : null;
  if (open && (await lessonFilesAbove(open.vault, [])).length > 0) return open;
  throw new Refusal(`There is no vault at or above ${cwd}. Add --vault DIR to the hook's command.`);
}

function parseYaml(): never {
  throw new Error('Lessons hold no YAML, so a hook has no parser for it.');
}
