/** Skims the commands of a script that is too long to read in full. */
import type { Command } from 'unbash';
import { stepFor, type Context, type Result } from './context.ts';
import { MOST_DEPTH } from './expansions.ts';
import { noteCall, usesOwnVariable } from './flow.ts';
import { isPrinter } from './programs.ts';
import { writeOutput } from './redirects.ts';
import { callOf, valueOf } from './sinks.ts';

/** Reading a command in full takes a tenth of a millisecond, and a script of 1 MB may have 100,000. */
const READ_IN_FULL = { first: 1000, thenPerProgram: 100 };

/** A rare program is still read in full after any amount of other text. */
export function isInBulk({ name, redirects }: Command, { bulk }: Context): boolean {
  if (++bulk.total <= READ_IN_FULL.first || redirects.some(({ type }) => type === 'HereDoc')) return false;
  const key = name?.text.slice(0, 2) ?? '';
  const count = (bulk.byProgram.get(key) ?? 0) + 1;
  bulk.byProgram.set(key, count);
  return count > READ_IN_FULL.thenPerProgram;
}

/** Nothing of a skimmed command is hidden. It is matched as it is written, and so is the text that it writes. */
export function skimCommand(node: Command, context: Context): Result {
  const { script, bulk, shell, source, seen } = context;
  const step = context.step ?? (bulk.step ??= stepFor(context));
  const { folder } = shell;
  step.folders.add(folder);
  seen.words.push(node);
  for (const part of node.suffix) {
    const word = part.type === 'Redirect' ? part.target : part;
    if (word?.type !== 'Word') continue;
    step.words.push({ text: word.value, folder });
    if (usesOwnVariable(context.flow, word.text)) step.isLinked = true;
  }
  noteCall(callOf(node), { ...context, step });
  script.passages.push({ role: 'command', step, text: () => source.text.slice(node.pos, node.end) });
  const output = isPrinter(node.name?.text ?? '') ? node.args.map(valueOf).join(' ') : null;
  return {
    output:
      node.redirects.length > 0
        ? writeOutput(node.redirects, { ...context, step, depth: MOST_DEPTH }, output)
        : output,
  };
}
