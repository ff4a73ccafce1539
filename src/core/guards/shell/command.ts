/** Reads one simple command: which of its words run, which are paths, and what it assigns. */
import type { Command, CommandArgument, Redirection } from 'unbash';
import {
  add,
  addGuessedPaths,
  addLoosePaths,
  addPaths,
  hideWord,
  stepFor,
  written,
  type Context,
  type Result,
  type Text,
} from './context.ts';
import { MOST_DEPTH, readInner, visitExpansions } from './expansions.ts';
import { noteCall } from './flow.ts';
import { isPrinter, outputOf, programName } from './programs.ts';
import { readInput, write, writeOutput } from './redirects.ts';
import type { Step } from './script.ts';
import { callOf, sinkBefore, sinkOf } from './sinks.ts';
import { changeFolder, pathOf, withVariables } from './state.ts';

const LONGEST_RUNNER = 200;

export function visitCommand(node: Command, outer: Context): Result {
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
      if (movesShell) addGuessedPaths(pathOf(shell, word) ?? '', context, shell.previous);
      if (/^-(?:[ce]|-eval)$/.test(values[at - 1] ?? '')) addLoosePaths(values[at] ?? '', context);
      // Any program may run an argument that reads like a command.
      if (/\s/.test(values[at] ?? '') && !/[$`]/.test(word.text))
        add(outer, 'argument', step, () => values[at] ?? '');
    }
  }
  if (movesShell) step.folders.add(shell.folder);
  for (const assignment of assignments) assign(assignment, node, context);
  noteCall({ values, call }, { ...context, sink });

  const inputSink = sinkBefore(node, outer);
  const input = readInput(node.redirects, context, inputSink, call) ?? outer.input;
  // A script that gets no paths from outside is judged command by command.
  const isFed = call.starts.length > 1 || (call.script.at(-1) ?? Infinity) < words.length - 1;
  const inner = { ...outer, runner, sink, step: isFed ? step : outer.step };
  if (script.size > 0) readInner(call.script.map((at) => values[at]).join(' '), inner);
  if (call.input === 'script' && input !== null) readInner(input, inner);
  if (call.program === 'tee')
    for (const file of words.slice(call.first))
      if (!file.text.startsWith('-')) write(file, { content: input }, context);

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

function assign(
  assignment: CommandArgument,
  { name: program }: Command,
  context: Context & { step: Step },
): void {
  if (assignment.type !== 'Assignment') return;
  const { name, value } = assignment;
  const { flow, shell, step } = context;
  const mayBeProse = !program && value.type === 'Word' && /\s/.test(value.text);
  if (mayBeProse) flow.texts.add(name);
  const mention = mayBeProse && context.isParsed ? flow.known.quoted.get(name) : undefined;
  if (mention && value.type === 'Word') {
    hideWord(value, 0, mention, context);
    return visitExpansions(value, context, 'shown');
  }
  const isArgument = program !== undefined && assignment.pos > program.pos;
  // In `A=1 make`, the value is for that command alone.
  const lasts = !program || isArgument;
  if (lasts) step.isLinked = true;
  if (!isArgument) visitExpansions(assignment, context, 'unknown');
  for (const word of value.type === 'Word' ? [value] : value.elements) addPaths(word, context, shell.folder);
  const text = value.type === 'Word' ? withVariables(shell, value.value) : null;
  shell.variables.set(name, text);
  if (text !== null && /\s/.test(text) && !/[$`]/.test(value.type === 'Word' ? value.text : ''))
    add(context, lasts ? 'variant' : 'argument', step, () => text);
}
