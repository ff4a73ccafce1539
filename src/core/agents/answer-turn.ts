/** What a hook answers at a start or with a prompt: lessons, a reminder after a correction, and late warnings. */
import { COMMAND } from '../briefing/briefing.ts';
import { warningsFor } from '../guards/check.ts';
import type { Action } from '../guards/action.ts';
import { guardMessages, idsCitedIn } from '../guards/message.ts';
import { loadPaths } from '../lessons/catalog/catalog.ts';
import { lessonFilesAbove } from '../lessons/catalog/files-above.ts';
import { readPart } from '../recall/prompt.ts';
import { oneLine, shorten } from '../text/sentences.ts';
import type { VaultAccess } from '../vault/access.ts';
import { conversationFrom, tellOnce, type Notebook } from './conversation.ts';
import { coveringLesson } from './corrections/covering.ts';
import { isCorrection } from './corrections/detect.ts';
import {
  sizeFor,
  type AnswerWithProblems,
  type HookProtocol,
  type Turn,
  type Usage,
} from './definition/protocol.ts';
import type { Listener } from './deliver.ts';
import { lessonsForTurn } from './turn.ts';

const LATE_WARNING_CHARACTERS = 1200;
const ROOM_FOR_REMINDER = 700;

export async function answerTurn(
  vault: VaultAccess,
  protocol: HookProtocol,
  listener: Listener,
  notebook: Notebook | null,
  turn: Omit<Turn, 'earlier'> & { earlier: Action[] },
): Promise<AnswerWithProblems> {
  const { prompt } = turn;
  const start = startOf(protocol, notebook, turn);
  const corrected = isCorrection(prompt);
  const { text: warnings, ...guards } = await lateWarnings(vault, turn.earlier);
  const briefingCap =
    listener.briefingCap - sizeFor(listener, warnings) - (corrected ? ROOM_FOR_REMINDER : 2);
  const { text, problems, named, matches, given, startsEmpty } = await tellOnce(notebook, (conversation) =>
    lessonsForTurn(vault, { ...listener, briefingCap }, conversation, { start, prompt }),
  );

  const { folders } = conversationFrom(corrected ? (notebook?.read() ?? []) : []);
  const near = [listener.workflow, ...named, ...folders, ...matches.map(({ card }) => card.workflow)];
  const reminder = corrected ? await correctionReminder(vault, listener, near, prompt) : '';
  const usage: Usage = {
    // A sub-agent keeps its id when it is resumed, and starts in the same way.
    turn: {
      isNewRun: turn.start === 'new' && !turn.startedBy,
      startsEmpty,
      ...(prompt !== '' && { isCorrected: corrected }),
    },
    ...(!turn.mayNotArrive && { ...guards, given }),
  };
  return { context: [reminder, warnings, text].filter(Boolean).join('\n\n'), problems, usage };
}

/** An agent that forgets is briefed with every prompt, unless the event belongs to no conversation. */
export function startOf(
  { forgetsEachTurn }: HookProtocol,
  notebook: Notebook | null,
  { start }: Pick<Turn, 'start'>,
): Turn['start'] {
  return forgetsEachTurn && notebook !== null && start !== 'new' ? 'compacted' : start;
}

async function correctionReminder(
  vault: VaultAccess,
  listener: Listener,
  folders: readonly string[],
  prompt: string,
): Promise<string> {
  const catalog = await loadPaths(vault, await lessonFilesAbove(vault, folders));
  const covering = await coveringLesson(vault, catalog, readPart(prompt));
  const command = (await listener.command?.()) ?? COMMAND;
  const opening = 'Mistake Ledger: this reads as a correction. Fix it, verify the fix, then record';
  if (!covering) return `${opening} the lesson with \`${command} add\`, or as a draft until it is verified.`;
  const { id, title, file, line } = covering;
  const known = oneLine(`Lesson ${id}, "${shorten(title, 100)}" (${file}:${line})`);
  return `${opening} it. ${known}, may cover it already: if so, follow it and run \`${command} again ${id}\`.`;
}

/** Warns of the last turn's actions, for an agent that could not be warned before them. */
export async function lateWarnings(
  vault: VaultAccess,
  actions: readonly Action[],
): Promise<{ text: string } & Pick<Usage, 'warned' | 'cited'>> {
  const lessons = await warningsFor(vault, actions);
  if (lessons.length === 0) return { text: '' };
  const text = `About your last turn:\n${guardMessages('Warning from', lessons, LATE_WARNING_CHARACTERS)}`;
  return { text, warned: lessons.map(({ id }) => id), cited: idsCitedIn(text, lessons) };
}
