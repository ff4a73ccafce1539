/** Reads the scripts inside a command: its substitutions, and text that it hands to a shell. */
import { forEachChild, type ParsedScript, type SyntaxNode } from 'unbash';
import { add, hide, inSubshell, readAsText, written, type Context, type Sink } from './context.ts';

/** A script that is quoted more deeply is matched as text. */
export const MOST_DEPTH = 4;

export function readInner(text: string, context: Context): void {
  if (context.depth < MOST_DEPTH)
    context.reader.readSource(text, { ...inSubshell(context), depth: context.depth + 1 });
}

/** Visits the substitutions in a word. `sink` is what becomes of the word. */
export function visitExpansions(node: SyntaxNode, context: Context, sink: Sink): void {
  if (!('script' in node)) return forEachChild(node, (child) => visitExpansions(child, context, sink));
  const script: ParsedScript | undefined = node.script;
  const inner = { ...inSubshell(context), sink, input: null, isPiped: false };
  if (!script || script.errors?.length) return readAsText(node.text, inner);
  const opening = node.text.startsWith('`') ? 1 : 2;
  // Backticks with escapes in them hold a text of their own.
  if (script.source !== undefined) return readInner(script.source, inner);
  if (sink !== 'shown') hide(context, { pos: node.pos + opening, end: node.end - 1 }, 'script');
  const level = context.level + 1;
  const { output } = context.reader.visit(script, { ...inner, level });
  if (script.commands.length > 1) add(inner, 'list', null, written({ ...inner, level }, script));
  if (sink === 'shell' && output !== null) readInner(output, inner);
}
