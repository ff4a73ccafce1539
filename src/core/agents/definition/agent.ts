/** What a file in ../supported has to say about its agent. */
import type { JsonObject } from '../../json.ts';
import type { Problem } from '../../refusal.ts';

export interface Agent {
  /** What the user types after `connect` and `hook`. */
  id: string;
  name: string;
  /** The vault folder from which it loads skills. */
  skillsFolder: string;
  /** For an agent that loads that folder only once the user has added these lines to its settings. */
  skillSetting?: { file: string; lines: (vaultFolder: string) => string };
  /** The note at the top of the vault that it reads in every session. */
  instructionFile: string;
  hooks: HookProtocol;
  setUp: SetUp;
}

/**
 * Where an agent's hooks are configured. This only describes the set-up: the CLI's `connect`, `disconnect` and
 * `doctor` carry it out. An agent may use any of the three places.
 */
interface SetUp {
  /** JSON files in the vault that list hooks as Claude Code's settings do. `connect` adds ours to the first. */
  settingsFiles?: [string, ...string[]];
  /** The text of each file, by vault path, of a plugin that `connect` writes and `disconnect` removes. */
  pluginFiles?: (machine: Machine) => Record<string, string>;
  /** Settings outside the vault. We only read them, so `connect` prints lines for the user to add. */
  userSettings?: {
    file: (machine: Machine) => string;
    lines: (machine: Machine) => string;
    /** Finds our hooks in the file's text, and anything that keeps them from working. */
    read: (machine: Machine, file: string, text: string) => FoundHooks;
  };
  /**
   * The environment variable in which the agent gives hooks its project's folder. The hook command then uses it in
   * place of the vault's path, and still works when the vault is moved or cloned.
   */
  projectVariable?: string;
  /** What the user has to do after `connect`. */
  lastStep: string;
}

/** What a set-up may know about the computer that it is for. The CLI supplies it, since core cannot use Node. */
export interface Machine {
  /** The vault's folder on disk, with `/`. */
  root: string;
  home: string;
  env: Record<string, string | undefined>;
  /** Joins paths on disk as this system does. */
  join: (...parts: string[]) => string;
  parseYaml: (source: string) => unknown;
  /** The version of our CLI. */
  version: string;
  /** The hook command for this agent and vault. */
  hook: {
    shellLine: string;
    /** The same command, to be run without a shell. */
    words: string[];
    timeoutSeconds: number;
    /** Whether a command from the agent's settings calls our hook and does nothing else. */
    isOurs: (command: unknown) => command is string;
  };
  /** The text of src/cli/agents/openclaw-plugin.mjs. It is passed in to keep that Node program out of main.js. */
  openClawPlugin: string;
}

/** One of our hooks, as the agent's settings have it. */
export interface ConfiguredHook {
  event: string;
  /** A pattern for the tools that the hook is called for. Any other value means all tools. */
  matcher: unknown;
  /** A line for the shell, or the words of a program that is run without one. */
  command: string | string[];
}

export interface FoundHooks {
  hooks: ConfiguredHook[];
  problems: Problem[];
}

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

/** Translates between an agent's JSON and the events and answers above, which are in our own terms. */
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
