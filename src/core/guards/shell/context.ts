/** Where the reading of a shell command has got to, and the ways to add to what it has found. */
import { forEachChild, type CommandArgument, type SyntaxNode } from 'unbash';
import type { Folder, Mention, Passage, Role, Script, Step } from './script.ts';
import type { Range, Source } from './source.ts';
import { looseWords, pathOf, type Shell } from './state.ts';

/** What becomes of a command's output: it is only shown or stored, a shell runs it, or we cannot tell. */
export type Sink = 'shown' | 'shell' | 'unknown';
export type Text = Passage['text'];

/** How many commands were read in full, by the start of their program's name, and the step that the others share. */
interface Bulk {
  total: number;
  byProgram: Map<string, number>;
  step: Step | null;
}

export interface Context {
  script: Script;
  /** By name: the files that the line may run, and those of them that an earlier reading saw it write. */
  files: { mayRun: Set<string>; run: ReadonlySet<string> };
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
  sink: Sink;
  input: string | null;
  /** Set where commands hand paths to each other, as in a pipeline or a loop. */
  step: Step | null;
  isPiped: boolean;
  /** The command that runs this one, such as `ssh prod`. */
  runner: Text | null;
}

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

export function stepFor({ script, step: shared, shell }: Context): Step {
  const step = shared ?? { folders: new Set(), words: [] };
  if (!shared) script.steps.push(step);
  step.folders.add(shell.folder);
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
  const keepVariables = (node: SyntaxNode): void => {
    if (node.type === 'DoubleQuoted') forEachChild(node, keepVariables);
    if (node.type !== 'SimpleExpansion' && node.type !== 'ParameterExpansion') return;
    hide(context, { pos, end: node.pos }, mention);
    pos = node.end;
  };
  if (mention !== 'script') forEachChild(word, keepVariables);
  hide(context, { pos, end: word.end - quote }, mention);
}

export function addPaths(
  word: CommandArgument,
  { step, shell }: Context & { step: Step },
  folder: Folder | null,
): void {
  const text = pathOf(shell, word);
  if (text === null) return;
  step.words.push({ text, folder });
  if (/=./.test(text)) step.words.push({ text: text.slice(text.indexOf('=') + 1), folder });
  // A variable that holds a command's output stands for whatever that command named.
  for (const [, name = ''] of word.text.matchAll(/\$\{?(\w+)/g)) {
    const variable = shell.variables.get(name);
    if (variable && /[$`]/.test(variable.text ?? '$')) step.words.push(...variable.words);
  }
}

export function addLoosePaths(code: string, { step, shell }: Context & { step: Step }): void {
  for (const text of looseWords(code)) step.words.push({ text, folder: shell.folder, isLoose: true });
}
