/** Where the reading of a shell command has got to, and the ways to add to what it has found. */
import { forEachChild, type CommandArgument, type SyntaxNode } from 'unbash';
import { noteQuote, usesOwnVariable, type Flow } from './flow.ts';
import type { Folder, Mention, Passage, Role, Script, Step } from './script.ts';
import type { Range, Source } from './source.ts';
import { looseWords, pathOf, pathsAfterUnknowns, type Shell } from './state.ts';

/** What becomes of a command's output: it is only shown or stored, a shell runs it, or we cannot tell. */
export type Sink = 'shown' | 'shell' | 'unknown';
export type Text = Passage['text'];

/** What a command prints, if its words tell, and its plain spelling, if it is a simple command. */
export interface Result {
  output: string | null;
  plain?: Text;
}

/** How many commands were read in full, by the start of their program's name, and the step that the others share. */
interface Bulk {
  total: number;
  byProgram: Map<string, number>;
  step: Step | null;
}

export interface Context {
  script: Script;
  flow: Flow;
  /** The way back to the top of the grammar, for a script inside a command. */
  reader: {
    visit: (node: SyntaxNode, context: Context) => Result;
    readSource: (text: string, outer: OuterContext) => void;
  };
  bulk: Bulk;
  source: Source;
  /** The words and here-documents met so far in this source. */
  seen: { words: Range[]; bodies: Range[] };
  /** False for a text with a syntax error, in which nothing is known not to run. */
  isParsed: boolean;
  /** How many substitutions of this source, and how many quoted scripts, it lies in. */
  level: number;
  depth: number;
  shell: Shell;
  isSure: boolean;
  /** In a function's body or a written file, which another step runs. */
  isStored: boolean;
  sink: Sink;
  input: string | null;
  /** Set where commands hand paths to each other, as in a pipeline or a loop. */
  step: Step | null;
  isPiped: boolean;
  /** The command that runs this one, such as `ssh prod`. */
  runner: Text | null;
}

export type OuterContext = Omit<Context, 'source' | 'seen' | 'isParsed' | 'level' | 'input' | 'isPiped'>;

/** What does not parse, such as PowerShell, is matched whole, and any word of it may be a path. */
export function readAsText(text: string, context: Context): void {
  const step = stepFor(context);
  for (const word of looseWords(text))
    step.words.push({ text: word, folder: context.shell.folder, isLoose: true });
  add(context, 'command', null, () => text);
}

export function add({ script, runner }: Context, role: Role, step: Step | null, text: Text): void {
  script.passages.push({ role, step, text });
  if (runner && (role === 'command' || role === 'member'))
    script.passages.push({ role: 'variant', step, text: (shows) => `${runner(shows)} ${text(shows)}` });
}

export function hide({ script, source, isParsed, level }: Context, range: Range, mention: Mention): void {
  if (!isParsed) return;
  script.mentions.add(mention);
  source.hide(range, mention, level);
}

export function stepFor({ script, step: shared, shell, isStored }: Context): Step {
  const step = shared ?? { folders: new Set(), words: [] };
  if (!shared) script.steps.push(step);
  step.folders.add(shell.folder);
  if (isStored || shell.isLost) step.isLinked = true;
  return step;
}

/** A range as written, and below it the here-documents that it opened. `bodies` is how many came before it. */
export function written({ source, seen, level }: Context, range: Range, bodies = seen.bodies.length): Text {
  const below = seen.bodies.slice(bodies).filter(({ pos }) => pos >= range.end);
  return (shows) =>
    below.reduce(
      (text, body) => `${text}\n${source.show(body, shows, level)}`,
      source.show(range, shows, level),
    );
}

export function inSubshell(context: Context): Context {
  return { ...context, shell: { ...context.shell } };
}

/** Hides a word but for its quotes, a flag that is joined to it, and its variables, which the shell does read. */
export function hideWord(word: CommandArgument, skip: number, mention: Mention, context: Context): void {
  const flag = /['"\\]/.test(word.text.slice(0, skip)) ? 0 : skip;
  const quote = /^(['"])[^]*\1$/.test(word.text.slice(flag)) ? 1 : 0;
  let pos = word.pos + flag + quote;
  const keepVariables = (node: SyntaxNode, isQuoted: boolean): void => {
    if (node.type === 'DoubleQuoted') forEachChild(node, (child) => keepVariables(child, true));
    if (node.type !== 'SimpleExpansion' && node.type !== 'ParameterExpansion') return;
    hide(context, { pos, end: node.pos }, mention);
    pos = node.end;
    if (isQuoted) noteQuote(context.flow, node.text, mention);
  };
  if (mention !== 'script') forEachChild(word, (child) => keepVariables(child, false));
  hide(context, { pos, end: word.end - quote }, mention);
}

export function addPaths(
  word: CommandArgument,
  context: Context & { step: Step },
  folder: Folder | null,
): void {
  const { step, shell, flow } = context;
  if (usesOwnVariable(flow, word.text)) step.isLinked = true;
  const text = pathOf(shell, word);
  if (text === null) return;
  step.words.push({ text, folder });
  if (/=./.test(text)) step.words.push({ text: text.slice(text.indexOf('=') + 1), folder });
  addGuessedPaths(text, context, folder);
}

export function addGuessedPaths(path: string, { step }: { step: Step }, folder: Folder | null): void {
  for (const text of pathsAfterUnknowns(path)) step.words.push({ text, folder, isLoose: true });
}

export function addLoosePaths(code: string, { step, shell }: Context & { step: Step }): void {
  for (const text of looseWords(code)) step.words.push({ text, folder: shell.folder, isLoose: true });
}
