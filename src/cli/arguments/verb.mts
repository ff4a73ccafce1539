import type { VaultAccess } from '../../core/vault/access.ts';
import type { Block } from '../terminal/text.mts';

/** The exit codes. Agents read 2 as "blocked", so nothing but a guard may use it. */
export const EXIT = { fine: 0, problems: 1, blocked: 2, refused: 3 } as const;

export interface Flag {
  help: string;
  /** The placeholder shown in the help. A flag without one is a switch. */
  value?: string;
  many?: true;
  required?: true;
  choices?: readonly string[];
}

export type Flags = Record<string, Flag>;

type TextOf<F> = F extends { choices: readonly (infer Choice)[] } ? Choice : string;

type ValueOf<F> = F extends { value: string }
  ? F extends { many: true }
    ? TextOf<F>[]
    : TextOf<F> | (F extends { required: true } ? never : undefined)
  : boolean;

export type FlagValues<F> = { [Name in keyof F]: ValueOf<F[Name]> };

interface Call<Values> {
  vault: VaultAccess;
  /** The vault's folder on disk. */
  root: string;
  /** The words after the verb, already checked against its `positionals`. */
  args: string[];
  flags: Values;
}

export interface VerbResult {
  json: unknown;
  text: Block[];
  /** For stderr, with or without `--json`. */
  messages?: string[];
  exit?: (typeof EXIT)[keyof typeof EXIT];
}

interface Verb<F extends Flags = Flags, Values = unknown> {
  /** Two words for a sub-verb, such as `inbox send`. */
  name: string;
  /** `ID` is needed, `[ID]` is optional, and `ID...` may be repeated. */
  positionals?: readonly string[];
  flags?: F;
  summary: string;
  /** A command line for the help, without the program's name. */
  example: string;
  run: (call: Call<Values>) => Promise<VerbResult>;
}

/** A verb, such as `hook`, whose input and output are an agent's protocol. It finds its vault and prints by itself. */
export interface RawVerb extends Omit<Verb, 'run'> {
  /** Gives the exit code. */
  serve: (args: string[], flags: { vault?: string; user?: unknown }) => Promise<number>;
}

export type AnyVerb = Verb | RawVerb;

/** Gives `run` the types of the verb's own flags, which `parseArguments` guarantees. */
export function defineVerb<const F extends Flags>(verb: Verb<F, FlagValues<F>>): Verb {
  return verb as Verb;
}

export const COMMON_FLAGS = {
  vault: {
    value: 'DIR',
    help: 'The vault. By default the nearest folder upward with .obsidian, or else .git',
  },
  json: { help: 'Print one JSON value' },
  now: { value: 'TIME', help: 'Set the clock, such as 2026-03-14T08:00:00Z' },
  help: { help: 'Show this help' },
  version: { help: 'Show the version' },
} as const satisfies Flags;
