/** Records what came of the lessons in a hook's event. Nothing here has any say in the answer. */
import { countAnswer, countUsage, type Counted } from '../../core/agents/count-usage.ts';
import type { Agent } from '../../core/agents/definition/agent.ts';
import type { AnswerEvent, HookEvent, Said, Usage } from '../../core/agents/definition/protocol.ts';
import { roundsIn } from '../../core/agents/rounds.ts';
import { runFrom, type RunNote, type RunNotebook } from '../../core/agents/run.ts';
import { diskNotebook } from '../cache/notebook.mts';
import { appendRecords, removeExpiredRecords } from '../cache/usage-records.mts';
import { ifPossible } from '../disk/file-errors.mts';
import type { OpenVault } from '../disk/open-vault.mts';
import { realPath } from '../disk/paths.mts';
import { transcriptTail } from './transcript-tail.mts';

/** An event with no conversation is no agent's: it is one of `doctor`'s trials, or was typed by hand. */
export function recordUsage(agent: Agent, event: HookEvent, open: OpenVault, usage: Usage): void {
  if (event.conversation === null) return;
  const [{ root }, now] = [open, open.vault.now()];
  const turn = event.kind === 'turn' ? event.turn : null;
  if (turn?.start) removeExpiredRecords(root, now);
  if (!isRecording(open)) return;
  // A sub-agent that is sent to mend a mistake comes as late as the turn that sent it.
  const parent = turn?.startedBy && runFrom(runNotebook(root, agent, turn.startedBy).read());
  const own = parent && usage.turn && { ...usage.turn, isCorrected: parent.wasCorrectedAt(Infinity) };
  const notebook = runNotebook(root, agent, event.conversation);
  // A turn that the user breaks off to correct ends with no event, and the repeat is recorded before the next one ends.
  const transcript = usage.turn?.isCorrected ? turn?.transcript : undefined;
  // It is dated just before the prompt, so that it is not taken for a reply to the correction.
  const unread = transcript ? countSaid(notebook, { last: '', transcript }, new Date(now.getTime() - 1)) : [];
  append(agent, open, [...unread, ...countUsage(notebook, own ? { ...usage, turn: own } : usage, now)]);
}

export function recordAnswer(agent: Agent, { conversation, said }: AnswerEvent, open: OpenVault): void {
  if (conversation === null || !isRecording(open)) return;
  const notebook = runNotebook(open.root, agent, conversation);
  const now = open.vault.now();
  // The turn may have gone on past midnight.
  append(agent, open, [...countUsage(notebook, {}, now), ...countSaid(notebook, said, now)]);
}

function countSaid(notebook: RunNotebook, { last, messages = [], transcript }: Said, now: Date): Counted[] {
  const read: Parameters<typeof countAnswer>[1] = (from) => {
    const { records = messages, readTo } = ifPossible(() => transcriptTail(transcript ?? '', from)) ?? {};
    // The agent may not have written its last message to the transcript yet.
    return { rounds: [...roundsIn(records), { text: last, calls: '' }], readTo };
  };
  return countAnswer(notebook, read, now);
}

/** Whether the vault's hooks have noted anything for this run. It is known without opening the vault. */
export function knowsRun(agent: Agent, { conversation }: AnswerEvent, root: string): boolean {
  return conversation !== null && runNotebook(root, agent, conversation).read().length > 0;
}

function isRecording({ vault, doubt }: OpenVault): boolean {
  return vault.settings.recordUsage && doubt === null;
}

/** Apart from the conversation's notes, which every action reads. */
function runNotebook(root: string, agent: Agent, conversation: string): RunNotebook {
  return diskNotebook<RunNote>(realPath(root), agent.id, `run ${conversation}`);
}

function append(agent: Agent, { root, vault }: OpenVault, counted: readonly Counted[]): void {
  const now = vault.now();
  const records = counted.map((each) => ({ at: now.toISOString(), agent: agent.id, ...each }));
  appendRecords(root, records, now);
}
