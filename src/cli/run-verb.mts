import { version } from '../../package.json';
import { messageOf, Refusal } from '../core/refusal.ts';
import { helpFor } from './arguments/help.mts';
import { parseArguments } from './arguments/parse.mts';
import { EXIT, type AnyVerb } from './arguments/verb.mts';
import { codeOf } from './disk/file-errors.mts';
import { openVault } from './disk/open-vault.mts';
import { renderJson, renderText, type Block } from './terminal/text.mts';
import { problemLine } from './terminal/wording.mts';

/** The two verbs that read a whole vault in a second would lose a tenth of it to compiling all the others. */
async function verbsFor(firstWord: string | undefined): Promise<readonly AnyVerb[]> {
  if (firstWord === 'list') return [(await import('./verbs/list.mts')).list];
  if (firstWord === 'lint') return [(await import('./verbs/lint.mts')).lint];
  return (await import('./verbs/index.mts')).VERBS;
}

async function run(argv: readonly string[]): Promise<number> {
  const request = parseArguments(argv, await verbsFor(argv[0]));
  if (request.kind !== 'run') {
    print(request.kind === 'help' ? helpFor(request.verbs) : [version]);
    return EXIT.fine;
  }
  const { verb, args, flags } = request;
  if ('serve' in verb) return verb.serve(args, flags.vault);
  const { vault, root, problems } = await openVault(flags.vault, flags.now);
  tell(problems.map(problemLine));
  const outcome = await verb.run({ vault, root, args, flags });
  if (flags.json) for (const piece of renderJson(outcome.json)) process.stdout.write(piece);
  else print(outcome.text);
  tell(outcome.messages ?? []);
  return outcome.exit ?? EXIT.fine;
}

function print(text: readonly Block[]): void {
  process.stdout.write(renderText(text, process.stdout.isTTY && process.stdout.hasColors()));
}

function tell(messages: readonly string[]): void {
  if (messages.length > 0) process.stderr.write(renderText(messages, false));
}

function fail(error: unknown): void {
  const trace = error instanceof Error ? error.stack : undefined;
  tell([error instanceof Refusal ? error.message : `Unexpected error: ${trace ?? messageOf(error)}`]);
  process.exitCode = EXIT.refused;
}

export async function runVerb(argv: readonly string[]): Promise<void> {
  // A reader such as `head` may leave early, which is no failure.
  process.stdout.on('error', (error) => {
    if (codeOf(error) !== 'EPIPE') fail(new Refusal(`Cannot print the result: ${messageOf(error)}`));
  });
  process.stderr.on('error', () => undefined);
  // `process.exit` would cut off output that a pipe has not yet taken.
  await run(argv).then((exit) => (process.exitCode ??= exit), fail);
}
