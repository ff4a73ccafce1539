/** Reads a shell command into what it runs, what it only mentions, where it works and what it writes. */
import {
  forEachChild,
  parse,
  type AndOr,
  type Command,
  type CommandArgument,
  type ParsedScript,
  type Pipeline,
  type Redirection,
  type SyntaxNode,
} from 'unbash';
import {
  add,
  addLoosePaths,
  addPaths,
  hide,
  hideWord,
  inSubshell,
  readAsText,
  stepFor,
  written,
  type Context,
  type Sink,
  type Text,
} from './context.ts';
import { isPrinter, onlyHandlesFiles, outputOf, programName, type Call } from './programs.ts';
import type { PathWord, Script, Step } from './script.ts';
import { callOf, mayBeRun, outputFiles, sinkBefore, sinkOf, valueOf } from './sinks.ts';
import { commentsIn, sourceOf } from './source.ts';
import { changeFolder, newShell, pathOf, withVariables } from './state.ts';

/** What a command prints, if its words tell, and its plain spelling, if it is a simple command. */
interface Result {
  output: string | null;
  plain?: Text;
}

/** A script that is quoted more deeply is matched as text. */
const MOST_DEPTH = 4;
/** Reading a command in full takes a tenth of a millisecond, and a script of 1 MB may have 100,000. */
const READ_IN_FULL = { first: 1000, thenPerProgram: 100 };
const LONGEST_RUNNER = 200;
const MOST_WORDS_OF_VARIABLE = 50;

export function readScript(command: string): Script {
  const first = readOnce(command, new Set());
  const written = first.script.writes.flatMap(({ file, content }) => (content ? programName(file.text) : []));
  const run = new Set(written.filter((name) => first.files.mayRun.has(name)));
  return (run.size > 0 ? readOnce(command, run) : first).script;
}

function readOnce(command: string, run: ReadonlySet<string>): Pick<Context, 'script' | 'files'> {
  const script: Script = { passages: [], steps: [], writes: [], mentions: new Set(), folder: null };
  const files = { mayRun: new Set<string>(), run };
  const shell = newShell();
  readSource(command, {
    script,
    files,
    bulk: { total: 0, byProgram: new Map(), step: null },
    shell,
    depth: 0,
    isSure: true,
    sink: 'shown',
    step: null,
    runner: null,
  });
  script.folder = shell.folder;
  return { script, files };
}

function readSource(
  text: string,
  outer: Omit<Context, 'source' | 'seen' | 'isParsed' | 'level' | 'input' | 'isPiped'>,
): void {
  const source = sourceOf(text);
  const seen = { words: [], bodies: [] };
  const context: Context = { ...outer, source, seen, isParsed: false, level: 0, input: null, isPiped: false };
  try {
    const tree = parse(text);
    context.isParsed = !tree.errors?.length;
    visit(tree, context);
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    // It is nested too deeply for the stack.
    context.isParsed = false;
  }
  if (!context.isParsed) readAsText(text, context);
  for (const comment of commentsIn(text, seen.words)) hide(context, comment, 'comment');
  const whole = { pos: 0, end: text.length };
  add(context, context.depth === 0 ? 'line' : 'list', null, (shows) => source.show(whole, shows, 0));
}

function visit(node: SyntaxNode, context: Context): Result {
  switch (node.type) {
    case 'Command':
      return isInBulk(node, context) ? skimCommand(node, context) : visitCommand(node, context);
    case 'Pipeline':
      return visitPipeline(node, context);
    case 'AndOr':
      return visitAndOr(node, context);
    case 'Statement': {
      const bodies = context.seen.bodies.length;
      const result = visit(node.command, node.background ? inSubshell(context) : context);
      if (node.background || node.command.type !== 'Command')
        add(context, 'list', null, written(context, node, bodies));
      return result;
    }
    case 'Redirected': {
      const step = stepFor(context);
      const bodies = context.seen.bodies.length;
      const own = { ...context, step };
      const input = readInput(node.redirects, own, 'unknown');
      const { output } = visit(node.command, { ...own, input, sink: sinkOf(node.redirects, context) });
      add(context, 'command', step, written(context, { pos: node.command.end, end: node.end }, bodies));
      return { output: writeOutput(node.redirects, own, output) };
    }
    case 'Subshell':
      return visitChildren(node, inSubshell(context));
    case 'Function':
      return visitChildren(node, { ...context, isSure: false, sink: 'unknown' });
    case 'For':
    case 'Select':
      return visitChildren(node, { ...context, isSure: false, step: stepFor(context) });
    case 'If':
    case 'While':
    case 'Case':
      return visitChildren(node, { ...context, isSure: false });
    case 'Word':
    case 'TestCommand':
    case 'ArithmeticCommand': {
      const own = { ...context, step: stepFor(context) };
      context.seen.words.push(node);
      if (node.type === 'Word') addPaths(node, own, context.shell.folder);
      visitExpansions(node, own, 'unknown');
      add(context, 'command', own.step, written(context, node));
      return { output: null };
    }
    default:
      return visitChildren(node, context);
  }
}

function visitChildren(node: SyntaxNode, context: Context): Result {
  const outputs: (string | null)[] = [];
  forEachChild(node, (child) => outputs.push(visit(child, context).output));
  return { output: joinOutputs(outputs) };
}

function joinOutputs(outputs: readonly (string | null)[]): string | null {
  const known = outputs.filter((output) => output !== null);
  return known.length > 0 ? known.join('\n') : null;
}

function visitAndOr({ commands, operators }: AndOr, context: Context): Result {
  const results = commands.map((command, at) =>
    visit(command, operators[at - 1] === '||' ? { ...context, isSure: false } : context),
  );
  for (const [at, operator] of operators.entries()) {
    const [left, right] = [results[at]?.plain, results[at + 1]?.plain];
    if (left && right) add(context, 'list', null, (shows) => `${left(shows)} ${operator} ${right(shows)}`);
  }
  return { output: joinOutputs(results.map(({ output }) => output)) };
}

function visitPipeline(node: Pipeline, context: Context): Result {
  const { commands } = node;
  const bodies = context.seen.bodies.length;
  const step = stepFor(context);
  const sinks: Sink[] = [];
  let sink = context.sink;
  for (const command of [...commands].reverse()) {
    sinks.push(sink);
    sink = command.type === 'Command' ? sinkBefore(command, { ...context, sink }) : 'unknown';
  }
  const isPiped = commands.length > 1;
  const plains: Text[] = [];
  let { input } = context;
  for (const command of commands) {
    const own = { ...(isPiped ? inSubshell(context) : context), step, input, isPiped };
    const { output, plain } = visit(command, { ...own, sink: sinks.pop() ?? 'unknown' });
    plains.push(plain ?? written(context, command));
    input = output;
  }
  const plain: Text = (shows) => plains.map((text) => text(shows)).join(' | ');
  add(context, 'pipeline', step, written(context, node, bodies));
  add(context, 'pipeline-variant', step, plain);
  return { output: input, plain };
}

/** A rare program is still read in full after any amount of other text. */
function isInBulk({ name, redirects }: Command, { bulk }: Context): boolean {
  if (++bulk.total <= READ_IN_FULL.first || redirects.some(({ type }) => type === 'HereDoc')) return false;
  const key = name?.text.slice(0, 2) ?? '';
  const count = (bulk.byProgram.get(key) ?? 0) + 1;
  bulk.byProgram.set(key, count);
  return count > READ_IN_FULL.thenPerProgram;
}

/** Nothing of a skimmed command is hidden. It is matched as it is written. */
function skimCommand(node: Command, context: Context): Result {
  const { script, bulk, shell, source, seen } = context;
  const step = context.step ?? (bulk.step ??= stepFor(context));
  const { folder } = shell;
  step.folders.add(folder);
  seen.words.push(node);
  for (const part of node.suffix) {
    const word = part.type === 'Redirect' ? part.target : part;
    if (word?.type === 'Word') step.words.push({ text: word.value, folder });
  }
  script.passages.push({ role: 'command', step, text: () => source.text.slice(node.pos, node.end) });
  const output = isPrinter(node.name?.text ?? '') ? node.args.map(valueOf).join(' ') : null;
  return { output: node.redirects.length > 0 ? writeOutput(node.redirects, context, output) : output };
}

function visitCommand(node: Command, outer: Context): Result {
  const { words, values, call } = callOf(node);
  const { source, level, shell, seen } = outer;
  const step = stepFor(outer);
  const context = { ...outer, step };
  const sink = sinkOf(node.redirects, outer);
  const bodies = seen.bodies.length;
  seen.words.push(node);

  const runner = runnerOf(node, context);
  const mayRunText = !outer.isParsed || sink === 'shell' || (isPrinter(call.program) && sink !== 'shown');
  const mentioned = new Map(mayRunText ? [] : call.mentioned.map(({ at, skip }) => [at, skip]));
  const script = new Set(outer.depth < MOST_DEPTH ? call.script : []);
  const assignments = [...node.prefix, ...node.args].filter((word) => word.type === 'Assignment');
  const movesShell = changeFolder(shell, call, words, outer.isSure);
  let folder = shell.folder;
  for (const [at, word] of words.entries()) {
    const skip = mentioned.get(at);
    if (skip !== undefined) {
      hideWord(word, skip, call.mention, context);
      visitExpansions(word, { ...context, runner: null }, 'shown');
    } else if (script.has(at)) {
      hideWord(word, 0, 'script', context);
      visitExpansions(word, { ...context, runner }, 'shell');
    } else {
      visitExpansions(word, { ...context, runner }, 'unknown');
      const isName = call.starts.includes(at) || (call.program === 'git' && at === call.first);
      if (
        values[at - 1] === '-C' &&
        call.mention !== 'search' &&
        (call.program !== 'git' || at < call.first)
      ) {
        folder = { from: folder, to: pathOf(shell, word) ?? '.', isSure: true, mayBeNew: false };
        step.folders.add(folder);
      } else if (!movesShell && (!isName || word.text.includes('/'))) addPaths(word, context, folder);
      if (/^-(?:[ce]|-eval)$/.test(values[at - 1] ?? '')) addLoosePaths(values[at] ?? '', context);
      // Any program may run an argument that reads like a command.
      if (/\s/.test(values[at] ?? '') && !/[$`]/.test(word.text))
        add(outer, 'variant', step, () => values[at] ?? '');
      if (!onlyHandlesFiles(call) || (call.input === 'passed' && sink !== 'shown'))
        outer.files.mayRun.add(programName(values[at] ?? ''));
    }
  }
  if (movesShell) step.folders.add(shell.folder);
  for (const assignment of assignments)
    assign(assignment, context, assignment.pos > (node.name?.pos ?? Infinity));

  const inputSink = sinkBefore(node, outer);
  const input = readInput(node.redirects, context, inputSink, call) ?? outer.input;
  // A script that gets no paths from outside is judged command by command.
  const isFed = call.starts.length > 1 || (call.script.at(-1) ?? Infinity) < words.length - 1;
  const inner = { ...outer, runner, sink, step: isFed ? step : outer.step };
  if (script.size > 0) readInner(call.script.map((at) => values[at]).join(' '), inner);
  if (call.input === 'script' && input !== null) readInner(input, inner);
  if (call.program === 'tee')
    for (const file of words.slice(call.first)) if (!file.text.startsWith('-')) write(file, input, context);

  const redirects = node.redirects.map((redirect) => plainRedirect(redirect, outer));
  const below = written(outer, { pos: node.end, end: node.end }, bodies);
  const plainFrom =
    (start: number): Text =>
    (shows) => {
      const shown = (at: number): string => {
        const word = words[at];
        if (!word) return '';
        const text = source.show(word, shows, level);
        return text === word.text ? (values[at] ?? '') : text;
      };
      const parts = [programName(shown(start))];
      for (let at = start === call.starts.at(-1) ? call.first : start + 1; at < words.length; at++)
        parts.push(shown(at));
      return [...parts, ...redirects.map((text) => text(shows))].join(' ') + below(shows);
    };
  const plains = words.length > 0 ? call.starts.map(plainFrom) : [];
  add(outer, outer.isPiped ? 'member' : 'command', step, written(outer, node, bodies));
  for (const plain of plains) add(outer, 'variant', step, plain);
  return {
    output: writeOutput(node.redirects, context, outputOf(call, values, input)),
    plain: plains.at(-1),
  };
}

function plainRedirect(redirect: Redirection, context: Context): Text {
  if (redirect.type !== 'Redirect' || !redirect.target) return written(context, redirect);
  const { pos, target } = redirect;
  return () => context.source.text.slice(pos, target.pos) + target.value;
}

/** The start of a command, for the commands that it runs. */
function runnerOf({ pos, end }: Command, { source, level }: Context): Text {
  let text: string | undefined;
  return () => (text ??= source.show({ pos, end }, [], level).slice(0, LONGEST_RUNNER));
}

function readInner(text: string, context: Context): void {
  if (context.depth < MOST_DEPTH) readSource(text, { ...inSubshell(context), depth: context.depth + 1 });
}

function assign(assignment: CommandArgument, context: Context & { step: Step }, isVisited: boolean): void {
  if (assignment.type !== 'Assignment') return;
  const { name, value } = assignment;
  const before = context.step.words.length;
  if (!isVisited) visitExpansions(assignment, context, 'unknown');
  for (const word of value.type === 'Word' ? [value] : value.elements)
    addPaths(word, context, context.shell.folder);
  const text = value.type === 'Word' ? withVariables(context.shell, value.value) : null;
  context.shell.variables.set(name, {
    text,
    words: context.step.words.slice(before, before + MOST_WORDS_OF_VARIABLE),
  });
  if (text !== null && /\s/.test(text) && !/[$`]/.test(value.type === 'Word' ? value.text : ''))
    add(context, 'variant', context.step, () => text);
}

/** Visits the substitutions in a word. `sink` is what becomes of the word. */
function visitExpansions(node: SyntaxNode, context: Context, sink: Sink): void {
  if (!('script' in node)) return forEachChild(node, (child) => visitExpansions(child, context, sink));
  const script: ParsedScript | undefined = node.script;
  const inner = { ...inSubshell(context), sink, input: null, isPiped: false };
  if (!script || script.errors?.length) return readAsText(node.text, inner);
  const opening = node.text.startsWith('`') ? 1 : 2;
  // Backticks with escapes in them hold a text of their own.
  if (script.source !== undefined) return readInner(script.source, inner);
  if (sink !== 'shown') hide(context, { pos: node.pos + opening, end: node.end - 1 }, 'script');
  const level = context.level + 1;
  const { output } = visit(script, { ...inner, level });
  if (script.commands.length > 1) add(inner, 'list', null, written({ ...inner, level }, script));
  if (sink === 'shell' && output !== null) readInner(output, inner);
}

/** Visits a command's redirections, and gives the text of its here-document or here-string. */
function readInput(
  redirects: readonly Redirection[],
  context: Context & { step: Step },
  sink: Sink,
  call?: Call,
): string | null {
  const isRead = call?.input === 'script' && context.depth < MOST_DEPTH;
  const mention = sink === 'shown' ? (call?.mention === 'own' ? 'own' : 'prose') : isRead ? 'script' : null;
  let input: string | null = null;
  for (const redirect of redirects) {
    context.seen.words.push(redirect);
    if (redirect.type === 'HereDoc') {
      const { body, closing } = redirect;
      context.seen.words.push({ pos: body.pos, end: closing?.end ?? body.end });
      context.seen.bodies.push(body);
      visitExpansions(body, context, sink);
      // One that is never closed may have swallowed commands, since another shell ends it differently.
      if (mention && closing) hide(context, { pos: body.pos, end: body.end - 1 }, mention);
      input = body.text;
    } else if (redirect.target) {
      const { type, target, operator } = redirect;
      visitExpansions(target, context, type === 'HereString' ? sink : 'unknown');
      if (type === 'Redirect') addPaths(target, context, context.shell.folder);
      else input = target.value;
      if (type === 'HereString' && mention) hideWord(target, 0, mention, context);
      if (operator === '<' && sink !== 'shown') context.files.mayRun.add(programName(target.value));
    }
  }
  if (input !== null && !mention) addLoosePaths(input, context);
  return input;
}

/** Notes the files that a command's redirections write, and gives what is left of its output. */
function writeOutput(
  redirects: readonly Redirection[],
  context: Context,
  output: string | null,
): string | null {
  const files = outputFiles(redirects);
  for (const { file, isOutput } of files) write(file, isOutput ? output : null, context);
  return files.some(({ isOutput }) => isOutput) ? null : output;
}

function write(word: CommandArgument, content: string | null, context: Context): void {
  if (content !== null && mayBeRun(word, context)) readInner(content, context);
  const text = pathOf(context.shell, word);
  if (text === null || /^(?:\/dev\/|>\()/.test(text)) return;
  const file: PathWord = { text, folder: context.shell.folder };
  context.script.writes.push({ file, content });
}
