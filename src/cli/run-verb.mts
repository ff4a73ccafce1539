/** The entry point of the verbs' bundle: runs the verb on the command line, and prints its result. */
import { parse } from 'yaml';
import { version } from '../../package.json';
import { leftBehindMessages } from '../core/lessons/catalog/pending-moves.ts';
import { rememberNames } from '../core/lessons/changes/remember-names.ts';
import { messageOf, Refusal } from '../core/refusal.ts';
import { oneLine } from '../core/text/sentences.ts';
import type { Files } from '../core/vault/access.ts';
import { clockAt } from './arguments/flag-values.mts';
import { helpFor } from './arguments/help.mts';
import { parseArguments } from './arguments/parse.mts';
import { EXIT } from './arguments/verb.mts';
import { codeOf } from './disk/file-errors.mts';
import { withSourceLines } from './terminal/stack-trace.mts';
import { learnNotSecret, renderJson, renderText, type Block } from './terminal/text.mts';
import { problemLine } from './terminal/wording.mts';
import { VERBS } from './verbs/index.mts';
import { openForVerb } from './worktree/open-for-verb.mts';

/** Why each file that a verb tried to read was skipped. A reason leaves this set once it has been printed. */
const untold = new Set<string>();

/**
 * The verbs that still run while the settings are in doubt. They show an agent no lesson and record none, and to
 * refuse them would switch off a guard, lose a heartbeat or stand in the way of the repair.
 */
const RUN_IN_DOUBT = ['guard', 'beat', 'heartbeat', 'resolve', 'merge-driver', 'disconnect'];

async function run(argv: readonly string[]): Promise<number> {
  const request = parseArguments(argv, VERBS);
  if (request.kind !== 'run') {
    print(request.kind === 'help' ? helpFor(request.verbs, request.related) : [version]);
    return EXIT.fine;
  }
  const { verb, args, flags } = request;
  if ('serve' in verb) return verb.serve(args, flags);
  const now = clockAt(flags.now);
  const parseYaml = (source: string): unknown => parse(source, { logLevel: 'error' });
  const { vault, root, problems, doubt, note } = await openForVerb(
    verb.name.replace(/ .*/, ''),
    args,
    flags.vault,
    {
      now,
      parseYaml,
    },
  );
  printMessages(problems.map(problemLine));
  if (doubt !== null && !RUN_IN_DOUBT.includes(verb.name)) throw new Refusal(doubt);
  printMessages(doubt === null ? await leftBehindMessages(vault) : [doubt]);
  const read: Files['read'] = async (path) => {
    const text = await vault.files.read(path).catch((error: unknown) => {
      // Our own files, such as the claims on the lock, are not the user's concern.
      if (!path.startsWith('.mistake-ledger/')) untold.add(messageOf(error));
      throw error;
    });
    learnNotSecret(text ?? '');
    return text;
  };
  const written: string[] = [];
  const update: Files['update'] = (path, ...rest) => {
    written.push(path);
    return vault.files.update(path, ...rest);
  };
  const files = { ...vault.files, read, update };
  const result = await verb.run({ vault: { ...vault, files }, root, args, flags });
  await rememberNames(vault, written);
  if (flags.json) write(process.stdout, `${renderJson(result.json)}\n`);
  else print(result.text);
  printMessages([...(note ? [note] : []), ...(result.messages ?? [])]);
  return result.exit ?? EXIT.fine;
}

function write(stream: NodeJS.WriteStream, output: string): void {
  for (const reason of untold) {
    const asJson = JSON.stringify(reason).slice(1, -1);
    if ([reason, asJson, oneLine(reason)].some((form) => output.includes(form))) untold.delete(reason);
  }
  stream.write(output);
}

function print(text: readonly Block[]): void {
  write(process.stdout, renderText(text, process.stdout.isTTY && process.stdout.hasColors()));
}

function printMessages(messages: readonly string[]): void {
  if (messages.length > 0) write(process.stderr, renderText(messages, false));
}

function fail(error: unknown): void {
  const stack = error instanceof Error ? error.stack : undefined;
  if (error instanceof Refusal) printMessages([error.message]);
  else printMessages([`Unexpected error: ${stack ? withSourceLines(stack) : messageOf(error)}`]);
  process.exitCode = EXIT.refused;
}

// A reader such as `head` may leave early, which is no failure.
process.stdout.on('error', (error) => {
  if (codeOf(error) !== 'EPIPE') fail(new Refusal(`Cannot print the result: ${messageOf(error)}`));
});
process.stderr.on('error', () => undefined);
process.on('uncaughtException', (error) => {
  fail(error);
  process.exit();
});
// `process.exit` would cut off output that a pipe has not yet taken.
void run(process.argv.slice(2))
  .then((exit) => (process.exitCode ??= exit), fail)
  .then(() => printMessages([...untold]));
