/** Reads what a command's redirections give it, and which files they write. */
import type { CommandArgument, Redirection } from 'unbash';
import { addLoosePaths, addPaths, hide, hideWord, type Context, type Sink } from './context.ts';
import { MOST_DEPTH, readInner, visitExpansions } from './expansions.ts';
import { noteRun, noteWrite, usesOwnVariable } from './flow.ts';
import type { Call } from './programs.ts';
import type { Step } from './script.ts';
import { mayBeRun, outputFiles } from './sinks.ts';
import { pathOf } from './state.ts';

/** Visits a command's redirections, and gives the text of its here-document or here-string. */
export function readInput(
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
      if (operator === '<' && sink !== 'shown' && !call) noteRun(context);
    }
  }
  if (input !== null && !mention) addLoosePaths(input, context);
  if (input !== null && sink !== 'shown' && usesOwnVariable(context.flow, input))
    context.step.isLinked = true;
  return input;
}

/** Notes the files that a command's redirections write, and gives what is left of its output. */
export function writeOutput(
  redirects: readonly Redirection[],
  context: Context & { step: Step },
  output: string | null,
): string | null {
  const files = outputFiles(redirects);
  for (const { file, isOutput } of files) write(file, isOutput ? { content: output } : null, context);
  return files.some(({ isOutput }) => isOutput) ? null : output;
}

/** `output` is null for a stream other than the standard output, such as that of errors. */
export function write(
  word: CommandArgument,
  output: { content: string | null } | null,
  context: Context & { step: Step },
): void {
  const content = output?.content ?? null;
  if (output && mayBeRun(word, context)) {
    context.step.isLinked = true;
    if (content !== null) readInner(content, { ...context, isStored: true });
  }
  const text = pathOf(context.shell, word);
  if (text === null || /^(?:\/dev\/|>\()/.test(text)) return;
  if (output) noteWrite(context.flow, word.text);
  context.script.writes.push({ file: { text, folder: context.shell.folder }, content });
}
