/** How an agent talks to its hooks, and our own terms for what it says. */
import type { JsonObject } from '../../json.ts';
import type { Problem } from '../../refusal.ts';

/** What a tool is about to do. Paths are on disk: absolute, or from the working folder. */
export interface ToolCall {
  command?: string;
  /** Where the command runs, if not in the event's folder. */
  workdir?: string;
  /** The command gets a shell of its own, so a `cd` in it holds for no other. */
  isBackground?: boolean;
  /** The files and folders that it only reads or searches. */
  reads?: string[];
  writes?: { path: string; content: string | null }[];
}

/** The start of a session, a prompt from the user, or both at once. */
export interface Turn {
  /** How the conversation begins, or null if it just goes on. A resumed one still holds what it was told. */
  start: 'new' | 'resumed' | 'compacted' | null;
  prompt: string;
  /** The last turn's tool calls, from an agent that cannot be warned before a call. */
  earlier?: ToolCall[];
  /** The agent may drop our answer, so its lessons do not count as told. */
  mayNotArrive?: boolean;
  /** The conversation in whose folder this sub-agent or script starts. Such an event takes no answer. */
  parent?: string | null;
  /** The conversation that has started this sub-agent. */
  startedBy?: string | null;
  /** The file on disk that has what the model wrote before this prompt. */
  transcript?: string;
}

/** What the model wrote, as the event at the end of its answer gives it. */
export interface Said {
  /** Its last message. */
  last: string;
  /** The messages of this turn, in the agent's own form. */
  messages?: JsonObject[];
  /** Or the file on disk that has those of every turn. */
  transcript?: string;
}

export type HookEvent = {
  name: string;
  cwd: string;
  /** The same in every event of one conversation, or null if the agent gives no id. A sub-agent has its own. */
  conversation: string | null;
} & ({ kind: 'action'; call: ToolCall } | { kind: 'turn'; turn: Turn } | { kind: 'answer'; said: Said });

/** The end of the agent's own answer. */
export type AnswerEvent = Extract<HookEvent, { kind: 'answer' }>;
/** An event that takes an answer from us. */
export type AskingEvent = Exclude<HookEvent, AnswerEvent>;

export interface HookAnswer {
  /** Why the action must not happen. */
  block?: string;
  /** For the model: a briefing, a reminder or a warning. */
  context?: string;
  /** For the user: what is broken. It never stops the agent. */
  notice?: string;
}

/** The lessons in a text for the agent. Sizes are in characters. */
export interface Given {
  /** Those that it has in full, each with its `wordsKey` and the size of its line. */
  lessons: { id: string; key: string; size: number }[];
  /** The ids of those that it has only by title. */
  titled: string[];
  size: number;
}

/** What an answer does with lessons, for the records of usage. The lists hold ids. */
export interface Usage {
  turn?: {
    isNewRun: boolean;
    /** The agent held no lesson before this answer. */
    startsEmpty: boolean;
    /** Whether the prompt corrects the agent. Left out if there is no prompt. */
    isCorrected?: boolean;
  };
  given?: Given;
  blocked?: string[];
  warned?: string[];
  /** Those of the two for which the message had room. */
  cited?: string[];
  /** The words that a command passes to our own verbs. Those that are no ids are never kept. */
  passed?: string[];
}

/** An answer whose problems have yet to be worded as a notice for the user. */
export type AnswerWithProblems = Omit<HookAnswer, 'notice'> & { problems: Problem[]; usage?: Usage };

/** An answer as the agent receives it from the hook's process. */
export interface HookReply {
  exit: number;
  stdout: string;
  stderr: string;
}

/** What `doctor` has an agent pretend to do: run a command, write a file, or start a session. */
export type Sample = { command: string } | { path: string; content: string } | 'start';

export interface Capacity {
  /** The most context that reaches the model whole, in characters unless there is a `sizeOf`. */
  briefingCap: number;
  /** Measures a text for an agent whose `briefingCap` is in another unit, such as bytes. */
  sizeOf?: (text: string) => number;
}

/** Translates between an agent's JSON and the events and answers above, which are in our own terms. */
export interface HookProtocol extends Capacity {
  /** The agent's names for its events. An agent with no event for a session's start gives the prompt's twice. */
  events: {
    start: string;
    prompt: string;
    action: string;
    answer: string;
    subAgent?: string;
    subAgentAnswer?: string;
  };
  /** The agent's names for the tools that run a command, or read or write a file. */
  tools: string[];
  /** The longest reason for a block, in characters. */
  reasonCap: number;
  /** Its hooks are set for the whole machine, so they also hear of sessions that have nothing to do with the vault. */
  isMachineWide?: true;
  /** It drops our text when a turn ends, so each prompt brings again what the conversation was told. */
  forgetsEachTurn?: true;
  /** It takes no text before an action, so the lessons of a workflow that it enters wait for the next prompt. */
  isDeafAtActions?: true;
  /** A `cd` in one command holds for the next, but its events go on naming the folder where it started. */
  hidesCd?: true;
  /** Where its tools start, if the hook's environment tells that better than the event does. */
  startFolder?: (env: Record<string, string | undefined>) => string | undefined;
  /** Refuses an event that is malformed or unknown. */
  readEvent: (event: JsonObject) => HookEvent;
  /**
   * `event` is null when it could not be read. A reply must never approve an action: that would skip the
   * user's say.
   */
  reply: (answer: HookAnswer, event: HookEvent | null) => HookReply;
  /** For `doctor`: an event as the agent would send it. */
  sampleEvent: (cwd: string, sample: Sample) => JsonObject;
  /** For `doctor`: what the agent would take from a reply. `printed` is its stdout, if that is a JSON object. */
  readReply: (reply: HookReply, printed: JsonObject) => Omit<HookAnswer, 'notice'>;
}

/** The size of a text as the agent counts it against `briefingCap`. */
export function sizeFor({ sizeOf }: Capacity, text: string): number {
  return sizeOf?.(text) ?? text.length;
}
