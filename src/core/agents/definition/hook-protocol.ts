/** Hook events and answers in our own terms. Each agent's file translates between these and its own JSON. */

export type JsonObject = Record<string, unknown>;

/** What a tool is about to do. Paths are on disk: absolute, or from the working folder. */
export interface ToolCall {
  command?: string;
  /** Where the command runs, if not in the event's folder. */
  workdir?: string;
  writes?: { path: string; content: string | null }[];
}

/** The start of a session, a prompt from the user, or both at once. */
export interface Turn {
  /** Whether the session begins, so that the briefing is due. */
  start: boolean;
  prompt: string;
  /** The last turn's tool calls, from an agent that cannot be warned before a call. */
  earlier?: ToolCall[];
}

export type HookEvent = { name: string; cwd: string } & (
  { kind: 'action'; call: ToolCall } | { kind: 'turn'; turn: Turn }
);

export interface HookAnswer {
  /** Why the action must not happen. */
  block?: string;
  /** For the model: a briefing, a reminder or a warning. */
  context?: string;
  /** For the user: what is broken. It never stops the agent. */
  notice?: string;
}

/** An answer as the agent receives it from the hook's process. */
export interface HookReply {
  exit: number;
  stdout: string;
  stderr: string;
}

/** What `doctor` has an agent pretend to do: run a command, write a file, or start a session. */
export type Sample = { command: string } | { path: string; content: string } | 'start';

export interface HookProtocol {
  /** The agent's names for its events. An agent with no event for a session's start gives the prompt's twice. */
  events: { start: string; prompt: string; action: string };
  /** The agent's names for the tools that run a command or write a file. */
  tools: string[];
  /** The most context that reaches the model whole, in characters unless there is a `sizeOf`. */
  briefingCap: number;
  /** Measures a text for an agent whose `briefingCap` is in another unit, such as bytes. */
  sizeOf?: (text: string) => number;
  /** The longest reason for a block, in characters. */
  reasonCap: number;
  /** Its hooks are set for the whole machine, so they also hear of sessions that have nothing to do with the vault. */
  isMachineWide?: true;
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
export function sizeFor({ sizeOf }: HookProtocol, text: string): number {
  return sizeOf?.(text) ?? text.length;
}
