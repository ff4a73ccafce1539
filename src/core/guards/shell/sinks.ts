/** Follows a text through redirections and pipes, to tell whether anything may run it. */
import type { Command, CommandArgument, Redirection } from 'unbash';
import { getOrCreate } from '../../maps.ts';
import type { Context, Sink } from './context.ts';
import { readCall, type Call } from './programs.ts';

const calls = new WeakMap<Command, { words: CommandArgument[]; values: string[]; call: Call }>();

export function callOf(node: Command): { words: CommandArgument[]; values: string[]; call: Call } {
  return getOrCreate(calls, node, () => {
    const words = node.name ? [node.name, ...node.args] : [];
    const values = words.map(valueOf);
    return { words, values, call: readCall(values) };
  });
}

export function outputFiles(
  redirects: readonly Redirection[],
): { file: CommandArgument; isOutput: boolean }[] {
  return redirects.flatMap((redirect) => {
    if (redirect.type !== 'Redirect' || !redirect.target || !redirect.operator.includes('>')) return [];
    const { operator, target, descriptor } = redirect;
    if (operator === '>&' && /^(?:\d+|-)$/.test(target.value)) return [];
    return {
      file: target,
      isOutput: !descriptor || (descriptor.type === 'FileDescriptor' && descriptor.value === 1),
    };
  });
}

export function mayBeRun(file: CommandArgument, { flow }: Context): boolean {
  return file.text.startsWith('>(') || flow.known.run.has(file.text);
}

/** What becomes of a command's output, given its redirections. */
export function sinkOf(redirects: readonly Redirection[], context: Context): Sink {
  const files = outputFiles(redirects).filter(({ isOutput }) => isOutput);
  if (files.some(({ file }) => mayBeRun(file, context))) return 'shell';
  return files.some(({ file }) => !file.text.startsWith('/dev/')) ? 'shown' : context.sink;
}

/** What becomes of the text that a command is given as input. */
export function sinkBefore(node: Command, context: Context): Sink {
  const { words, call } = callOf(node);
  if (call.input === 'script' || (call.program === 'tee' && words.some((word) => mayBeRun(word, context))))
    return 'shell';
  if (call.input === 'passed') return sinkOf(node.redirects, context);
  return call.input === 'mentioned' ? 'shown' : 'unknown';
}

export function valueOf(word: CommandArgument): string {
  return word.type === 'Word' ? word.value : word.text;
}
