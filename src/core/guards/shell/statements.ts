/** Walks a script's lists, pipelines, loops and functions, down to its simple commands. */
import { forEachChild, parse, type AndOr, type Pipeline, type SyntaxNode } from 'unbash';
import { isInBulk, skimCommand } from './bulk.ts';
import { visitCommand } from './command.ts';
import {
  add,
  addPaths,
  hide,
  inSubshell,
  readAsText,
  stepFor,
  written,
  type Context,
  type OuterContext,
  type Result,
  type Sink,
  type Text,
} from './context.ts';
import { visitExpansions } from './expansions.ts';
import { readInput, writeOutput } from './redirects.ts';
import { sinkBefore, sinkOf } from './sinks.ts';
import { commentsIn, sourceOf } from './source.ts';

export function readSource(text: string, outer: OuterContext): void {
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

export function visit(node: SyntaxNode, context: Context): Result {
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
      context.flow.functions.add(node.name.value);
      return visitChildren(node, { ...context, isSure: false, isStored: true, sink: 'unknown' });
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
