/** What the model is told at the start of a session and with a prompt. */
import type { BriefingRequest } from '../../briefing/briefing.ts';
import { briefRole } from '../../briefing/role.ts';
import type { Action } from '../../guards/action.ts';
import { checkAction } from '../../guards/check.ts';
import { guardMessages } from '../../guards/message.ts';
import { loadPaths, type Catalog } from '../../lessons/catalog/catalog.ts';
import { lessonFilesAbove } from '../../lessons/catalog/files-above.ts';
import { listWorkflows } from '../../lessons/catalog/workflows.ts';
import type { Lesson } from '../../lessons/lesson.ts';
import { redact } from '../../text/secrets.ts';
import { oneLine, shorten } from '../../text/sentences.ts';
import type { VaultAccess } from '../../vault/access.ts';
import { coveringLesson } from '../corrections/covering.ts';
import { isCorrection } from '../corrections/detect.ts';
import type { Outcome } from './answer-action.ts';
import { sizeFor, type HookContract, type Turn } from './contract.ts';
import { namedWorkflows } from './named-workflows.ts';

export interface TurnRequest extends Omit<Turn, 'earlier'> {
  workflow: string;
  role: string | undefined;
  earlier: Action[];
}

const MOST_NAMED = 3;
const LONGEST_TASK = 2000;
const LATE_WARNINGS = { characters: 1200, milliseconds: 200 };

export async function answerTurn(
  vault: VaultAccess,
  contract: HookContract,
  turn: TurnRequest,
): Promise<Outcome> {
  const { workflow, role, start, prompt } = turn;
  const workflows = workflow === '' ? await listWorkflows(vault) : [];
  const named = namedWorkflows(prompt, workflows).slice(0, MOST_NAMED);
  const corrected = isCorrection(prompt);
  const warnings = await lateWarnings(vault, turn.earlier);
  if (!start && !corrected && named.length === 0) return { context: warnings, problems: [] };

  const catalog = await loadPaths(vault, await lessonFilesAbove(vault, [workflow, ...named]));
  const task = prompt.slice(0, LONGEST_TASK);
  const parts = [corrected ? reminder(await coveringLesson(vault, catalog, task)) : '', warnings];
  const requests: BriefingRequest[] = [
    ...(start ? [{ workflow, workflows }] : []),
    ...named.map((each) => ({ workflow: each, withoutVaultWide: true })),
  ];
  for (const [at, request] of requests.entries()) {
    const left = contract.briefingCap - sizeFor(contract, parts.join('\n\n')) - 2;
    const room = Math.floor(left / (requests.length - at));
    parts.push(await briefWithin(vault, contract, catalog, { ...request, role, task }, room));
  }
  return { context: parts.filter(Boolean).join('\n\n'), problems: catalog.problems };
}

/** Over its cap an agent cuts the text without a word, so the briefing does the cutting, and says so. */
async function briefWithin(
  vault: VaultAccess,
  contract: HookContract,
  catalog: Catalog,
  request: BriefingRequest,
  room: number,
): Promise<string> {
  for (let budget = Math.min(vault.settings.briefingBudget, room); ;) {
    const { text, included, omitted } = await briefRole(vault, catalog, { ...request, budget });
    if (request.withoutVaultWide && included.length + omitted.length === 0) return '';
    const size = sizeFor(contract, text);
    if (size <= room) return text;
    budget = Math.floor((text.length * room) / size);
  }
}

function reminder(covering: Lesson | null): string {
  const opening = 'Mistake Ledger: this reads as a correction. Fix it, verify the fix, then record';
  if (!covering)
    return `${opening} the lesson with "mistake-ledger add", or as a draft until it is verified.`;
  const { id, title, file, line } = covering;
  return oneLine(
    `${opening} it. Lesson ${id}, "${shorten(redact(title), 100)}" (${file}:${line}), may cover it already: if so, follow it and run "mistake-ledger again ${id}".`,
  );
}

async function lateWarnings(vault: VaultAccess, actions: readonly Action[]): Promise<string> {
  const started = Date.now();
  const lessons = new Map<string, Lesson>();
  for (const action of actions) {
    if (Date.now() - started > LATE_WARNINGS.milliseconds) break;
    for (const lesson of (await checkAction(vault, action)).warnings) lessons.set(lesson.id, lesson);
  }
  if (lessons.size === 0) return '';
  return `About your last turn:\n${guardMessages('Warning from', [...lessons.values()], LATE_WARNINGS.characters)}`;
}
