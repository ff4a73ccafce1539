/** Follows text from one step of a line to another, through files, variables and functions. */
import { getOrCreate } from '../../maps.ts';
import { runsNoFile, type Call } from './programs.ts';
import type { Mention, Step } from './script.ts';

/** What an earlier reading of the same line found. */
export interface Known {
  /** The files that it writes and may then run, as their names are spelled. */
  run: ReadonlySet<string>;
  /** The variables that it uses only as a message or the like. */
  quoted: ReadonlyMap<string, Mention>;
}

export interface Flow {
  command: string;
  known: Known;
  /** The files written so far: those that may have been run since, and the others. */
  run: Set<string>;
  unrun: Set<string>;
  /** A loop, a function or a trap may run a file that is written further on. */
  mayRunLater: boolean;
  functions: Set<string>;
  /** The variables that are set to a text of several words. */
  texts: Set<string>;
  /** For each variable, its uses inside a mention. */
  quotes: Map<string, Mention[]>;
  /** Every word of the line that is not the use of a variable. */
  names?: Set<string>;
}

const VARIABLE = /\$\{?[!#]?(\w+|[@*])/g;
const SETS_VARIABLES = /^(?:read|mapfile|readarray|set|alias)$/;
const GIT_HOOK = /(?:hooks|\.husky)\/[a-z-]+["']?$/;

export function newFlow(command: string, known: Known): Flow {
  return {
    command,
    known,
    run: new Set(),
    unrun: new Set(),
    mayRunLater: false,
    functions: new Set(),
    texts: new Set(),
    quotes: new Map(),
  };
}

export function noteWrite(flow: Flow, file: string): void {
  (flow.mayRunLater || GIT_HOOK.test(file) ? flow.run : flow.unrun).add(file);
}

interface Place {
  flow: Flow;
  step: Step;
  isSure: boolean;
}

/** A step may run any file that was written before it. It need not name the file, as `make` shows. */
export function noteRun({ flow, step, isSure }: Place): void {
  for (const file of flow.unrun) flow.run.add(file);
  flow.unrun.clear();
  flow.mayRunLater ||= !isSure;
  if (flow.run.size > 0) step.isLinked = true;
}

export function noteCall(
  { values, call }: { values: readonly string[]; call: Call },
  place: Place & { level: number; sink: string },
): void {
  const { flow, step, level, sink, isSure } = place;
  const { program, input, first } = call;
  const isFunction = flow.functions.has(program);
  if (isFunction || SETS_VARIABLES.test(program) || (program === 'printf' && values[first] === '-v'))
    step.isLinked = true;
  // `$(cat list)` makes arguments of a file.
  const isSubstituted = input === 'passed' && level > 0 && sink !== 'shown';
  if (isFunction || isSubstituted || !runsNoFile(call, values))
    noteRun({ flow, step, isSure: isSure && program !== 'trap' });
}

/** Whether a text uses `$_`, an argument such as `$1`, or a variable whose name the line has elsewhere and so may set. */
export function usesOwnVariable(flow: Flow, text: string): boolean {
  if (!text.includes('$')) return false;
  const names = (flow.names ??= new Set(flow.command.replace(VARIABLE, ' ').match(/\w+/g)));
  return [...text.matchAll(VARIABLE)].some(
    ([, name = '']) => /^(?:[_@*\d]|REPLY|MAPFILE)$/.test(name) || names.has(name),
  );
}

/** `use` is an expansion such as `$MSG`, between the double quotes of a mention. */
export function noteQuote({ quotes }: Flow, use: string, mention: Mention): void {
  const name = /^\$\{?(\w+)\}?$/.exec(use)?.[1];
  if (name !== undefined) getOrCreate(quotes, name, () => []).push(mention);
}

/** The variables with a text that the line uses, and only ever inside mentions. */
export function onlyQuoted({ command, texts, quotes }: Flow): Map<string, Mention> {
  const quoted = new Map<string, Mention>();
  if (texts.size === 0) return quoted;
  const uses = new Map<string, number>();
  for (const [, name = ''] of command.matchAll(VARIABLE)) uses.set(name, (uses.get(name) ?? 0) + 1);
  for (const name of texts) {
    const mentions = quotes.get(name) ?? [];
    if (mentions[0] && mentions.length === uses.get(name)) quoted.set(name, mentions[0]);
  }
  return quoted;
}
