/** What a hook answers: the guards' verdict on an action, and lessons at the start of a session or with a prompt. */
import type { BriefingRequest } from '../briefing/briefing.ts';
import { briefRole } from '../briefing/role.ts';
import { checkAction, warningsFor, type Action } from '../guards/check.ts';
import { guardMessages } from '../guards/message.ts';
import { loadPaths, type Catalog } from '../lessons/catalog/catalog.ts';
import { lessonFilesAbove } from '../lessons/catalog/files-above.ts';
import { listWorkflows } from '../lessons/catalog/workflows.ts';
import type { Lesson } from '../lessons/lesson.ts';
import type { Problem } from '../refusal.ts';
import { oneLine, shorten } from '../text/sentences.ts';
import type { VaultAccess } from '../vault/access.ts';
import { coveringLesson } from './corrections/covering.ts';
import { isCorrection } from './corrections/detect.ts';
import { sizeFor, type HookAnswer, type HookProtocol, type Turn } from './definition/protocol.ts';
import { namedWorkflows } from './named-workflows.ts';

/** An answer whose problems have yet to be worded as a notice for the user. */
export type AnswerWithProblems = Omit<HookAnswer, 'notice'> & { problems: Problem[] };

interface TurnRequest extends Omit<Turn, 'earlier'> {
  workflow: string;
  role: string | undefined;
  earlier: Action[];
}

const MOST_NAMED_WORKFLOWS = 3;
const LONGEST_TASK = 2000;
const LATE_WARNING_CHARACTERS = 1200;

/**
 * A block holds only its reason, which the model reads. An agent takes many actions, so file problems are repeated
 * with each only if one of them may hide a guard. The others are reported at the start of the session.
 */
export async function answerAction(
  vault: VaultAccess,
  { reasonCap }: HookProtocol,
  action: Action,
): Promise<AnswerWithProblems> {
  const { blocks, warnings, problems, mayMissGuards } = await checkAction(vault, action);
  return blocks.length > 0
    ? { block: guardMessages('Blocked by', blocks, reasonCap), problems: [] }
    : {
        context: guardMessages('Warning from', warnings, reasonCap),
        problems: mayMissGuards ? problems : [],
      };
}

export async function answerTurn(
  vault: VaultAccess,
  protocol: HookProtocol,
  turn: TurnRequest,
): Promise<AnswerWithProblems> {
  const { workflow, role, start, prompt } = turn;
  const workflows = workflow === '' ? await listWorkflows(vault) : [];
  const named = namedWorkflows(prompt, workflows).slice(0, MOST_NAMED_WORKFLOWS);
  const corrected = isCorrection(prompt);
  const warnings = await lateWarnings(vault, turn.earlier);
  if (!start && !corrected && named.length === 0) return { context: warnings, problems: [] };

  const catalog = await loadPaths(vault, await lessonFilesAbove(vault, [workflow, ...named]));
  const task = prompt.slice(0, LONGEST_TASK);
  const parts = [corrected ? correctionReminder(await coveringLesson(vault, catalog, task)) : '', warnings];
  const requests: BriefingRequest[] = [
    ...(start ? [{ workflow, workflows }] : []),
    ...named.map((each) => ({ workflow: each, withoutVaultWide: true })),
  ];
  for (const [at, request] of requests.entries()) {
    const left = protocol.briefingCap - sizeFor(protocol, parts.join('\n\n')) - 2;
    const room = Math.floor(left / (requests.length - at));
    parts.push(await briefWithin(vault, protocol, catalog, { ...request, role, task }, room));
  }
  return { context: parts.filter(Boolean).join('\n\n'), problems: catalog.problems };
}

/** An agent silently cuts context that is over its cap. So we shrink the briefing, which says what it left out. */
async function briefWithin(
  vault: VaultAccess,
  protocol: HookProtocol,
  catalog: Catalog,
  request: BriefingRequest,
  room: number,
): Promise<string> {
  for (let budget = Math.min(vault.settings.briefingBudget, room); ;) {
    const { text, included, omitted } = await briefRole(vault, catalog, { ...request, budget });
    if (request.withoutVaultWide && included.length + omitted.length === 0) return '';
    const size = sizeFor(protocol, text);
    if (size <= room) return text;
    budget = Math.floor((text.length * room) / size);
  }
}

function correctionReminder(covering: Lesson | null): string {
  const opening = 'Mistake Ledger: this reads as a correction. Fix it, verify the fix, then record';
  if (!covering)
    return `${opening} the lesson with "mistake-ledger add", or as a draft until it is verified.`;
  const { id, title, file, line } = covering;
  return oneLine(
    `${opening} it. Lesson ${id}, "${shorten(title, 100)}" (${file}:${line}), may cover it already: if so, follow it and run "mistake-ledger again ${id}".`,
  );
}

/** Warns of the last turn's actions, for an agent that could not be warned before them. */
async function lateWarnings(vault: VaultAccess, actions: readonly Action[]): Promise<string> {
  const lessons = await warningsFor(vault, actions);
  if (lessons.length === 0) return '';
  return `About your last turn:\n${guardMessages('Warning from', lessons, LATE_WARNING_CHARACTERS)}`;
}
