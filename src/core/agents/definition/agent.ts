/** What a file in ../supported has to say about its agent. */
import type { JsonObject } from '../../json.ts';
import type { Problem } from '../../refusal.ts';
import type { HookProtocol } from './protocol.ts';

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
  /** What `connect --user` changes outside the vault. */
  user?: {
    /** The user's own JSON settings, in the layout of `settingsFiles`. They get hooks that run the user's copy. */
    hooksFile?: (machine: Machine) => string;
    /** Any other changes. `file` is the `hooksFile`, or else the file of `userSettings`, as it was at `connect`. */
    edits?: (machine: Machine, file: string) => SettingsEdit[];
    /** What it would do and what the user has to do then, if not the usual. */
    would?: string;
    lastStep?: string;
  };
  /** How `connect --allow-recording` lets commands run without approval. */
  recording?: {
    /** JSON settings that are not committed, and the item of their `permissions.allow` for a command's first words. */
    allowList?: { path: string; rule: (start: string) => string };
    /** A file in the vault that is wholly ours. Each of `programs` is the words before the verb. */
    rulesFile?: { path: string; text: (programs: string[][], verbs: string[]) => string };
  };
  /** For `doctor`: what makes the agent ignore these hooks, although they are in its settings. */
  problems?: (machine: Machine, hooks: readonly ConfiguredHook[]) => Problem[];
  /** What the user has to do after `connect`. */
  lastStep: string;
}

/** A change to a file outside the vault. A missing file is empty. Each function may refuse, and keeps every other byte. */
export interface SettingsEdit {
  file: string;
  add: (text: string) => string;
  remove: (text: string) => string;
  /** It serves every vault, so it is removed only with the last, and only if `add` changed the file. */
  isShared?: true;
  /** A folder that the agent makes from the file, and that goes with it. */
  cache?: string;
}

/** What a set-up may know about the computer that it is for. The CLI supplies it, since core cannot use Node. */
export interface Machine {
  /** The vault's folder on disk, with `/`. */
  root: string;
  home: string;
  env: Record<string, string | undefined>;
  /** Joins paths on disk as this system does. */
  join: (...parts: string[]) => string;
  /** Where a path leads from a folder, with `~` and links resolved. */
  diskPath: (folder: string, path: string) => string;
  /** The text of a file on disk. Empty if it cannot be read. */
  readText: (file: string) => string;
  parseYaml: (source: string) => unknown;
  /** Each keeps every other byte of the text, or else gives null. */
  withYamlItem: (text: string, keys: ListKeys, item: unknown) => string | null;
  withoutYamlItems: (text: string, keys: ListKeys, isOurs: (item: unknown) => boolean) => string | null;
  parseJson5: (source: string) => unknown;
  parseToml: (source: string) => JsonObject;
  /** In hexadecimal. */
  sha256: (text: string) => string;
  /** For a path in a linked git worktree, the same path in the main checkout. */
  mainCheckout: (path: string) => string | null;
  /** The top of the main checkout of the git repository that holds the vault, if one does. */
  repositoryTop: () => string | null;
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
  /** The text of src/cli/agents/hermes-plugin.py. */
  hermesPlugin: string;
}

/** The two keys under which a YAML file has a list. */
export type ListKeys = readonly [string, string];

/** One of our hooks, as the agent's settings have it. */
export interface ConfiguredHook {
  event: string;
  /** A pattern for the tools that the hook is called for. Any other value means all tools. */
  matcher: unknown;
  /** A line for the shell, or the words of a program that is run without one. */
  command: string | string[];
  /** Where it stands in JSON settings. `file` is a vault path, or else absolute. */
  source?: { file: string; group: number; index: number; handler: JsonObject };
}

export interface FoundHooks {
  hooks: ConfiguredHook[];
  problems: Problem[];
}
