import { foldPath, isWithin, nameOf } from '../files/paths.ts';

/** Only the start of a prompt is searched, since the request usually comes before a pasted document. */
const LONGEST_READ = 4000;
const SHORTEST_NAME = 3;
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]/gu;

/** The text's words with a space on both sides of each, so that `includes` finds only whole words. */
function spaced(text: string): string {
  const words = foldPath(text)
    .replace(UNSPACED, ' $& ')
    .match(/[\p{L}\p{N}\p{M}]+/gu);
  return ` ${words?.join(' ') ?? ''} `;
}

/**
 * The workflows that a prompt names, by path or by the folder's name without its number: "the newsletter"
 * names 02.Newsletter. Workflows that share a name must be named by path. If both a folder and its subfolder are
 * named, only the subfolder is returned, since its briefing includes its parent's lessons.
 */
export function namedWorkflows(prompt: string, workflows: readonly string[]): string[] {
  const said = spaced(prompt.slice(0, LONGEST_READ));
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
