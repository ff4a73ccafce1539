import { foldPath, isWithin, nameOf } from '../files/paths.ts';
import { readPart } from './prompt.ts';

const SHORTEST_NAME = 3;
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]/gu;

/** Without its final s, each of these is another word. */
const NO_PLURAL = new Set(['news', 'goods', 'means', 'https']);

/** The same for a noun and its plural. */
function singular(word: string): string {
  if (word.length < 4 || NO_PLURAL.has(word)) return word;
  return word
    .replace(/([^su])s$|(ung)en$/, '$1$2')
    .replace(/([sxzi]|[cs]h)e$/, '$1')
    .replace(/y$/, 'i');
}

/** The text's words in the singular, with a space on both sides of each, so that `includes` finds only whole words. */
function spaced(text: string): string {
  const words = foldPath(text)
    .replace(UNSPACED, ' $& ')
    .match(/[\p{L}\p{N}\p{M}]+/gu);
  return ` ${words?.map(singular).join(' ') ?? ''} `;
}

/**
 * The workflows that a prompt names, by path or by the folder's name without its number: "the newsletter"
 * names 02.Newsletter. Workflows that share a name must be named by path. If both a folder and its subfolder are
 * named, only the subfolder is returned, since its briefing includes its parent's lessons.
 */
export function namedWorkflows(prompt: string, workflows: readonly string[]): string[] {
  const said = spaced(readPart(prompt));
  const says = (name: string): boolean => name.trim().length >= SHORTEST_NAME && said.includes(name);
  const shortName = (workflow: string): string => spaced(nameOf(workflow).replace(/^\d+[\s._-]+/, ''));
  const byName = workflows.filter((workflow) => says(shortName(workflow)));
  const named = workflows.filter(
    (workflow) =>
      says(spaced(workflow)) ||
      (byName.includes(workflow) &&
        !byName.some((other) => other !== workflow && shortName(other) === shortName(workflow))),
  );
  return named.filter((workflow) => !named.some((other) => other !== workflow && isWithin(other, workflow)));
}
