import { foldPath, isWithin, nameOf } from '../files/paths.ts';
import { readPart } from './prompt.ts';
import { isCommon, tellingTerms } from './terms.ts';

/** What is only quoted names nothing: a web address, or a block of code or output. */
const QUOTED = /\b[a-z]{2,9}:\/\/\S+|```[^]*?(?:```|$)/gi;
/** After one of these, a word such as "work" or "note" is a noun. */
const BEFORE_NOUN = 'the a an my our your this these in into for on of from with under'.split(' ');
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}]/gu;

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
  const typed = readPart(prompt).replace(QUOTED, ' ');
  const shortName = (workflow: string): string => nameOf(workflow).replace(/^\d+[\s._-]+/, '');
  let said = spaced(typed);
  const says = (name: string): boolean => said.includes(spaced(name)) && isMeantAsName(name, typed, said);
  const candidates = workflows.filter((workflow) => said.includes(spaced(shortName(workflow))));

  // The words of a path are used up, so that "Clients/Invoices" does not also name "Invoices".
  const named: string[] = [];
  const paths = candidates.filter((each) => each !== shortName(each)).sort((a, b) => b.length - a.length);
  for (const path of paths.filter(says)) {
    if (!says(path)) continue;
    named.push(path);
    said = said.replaceAll(spaced(path), ' / ');
  }
  const byName = candidates.filter((workflow) => says(shortName(workflow)));
  const isShared = (workflow: string): boolean =>
    byName.some((other) => other !== workflow && spaced(shortName(other)) === spaced(shortName(workflow)));
  named.push(...byName.filter((workflow) => workflow === shortName(workflow) || !isShared(workflow)));
  return workflows.filter(
    (workflow) =>
      named.includes(workflow) && !named.some((other) => other !== workflow && isWithin(other, workflow)),
  );
}

/** A very short name, or a word of any request, counts only with a sign that a folder is meant. */
function isMeantAsName(name: string, typed: string, said: string): boolean {
  const words = spaced(name);
  if (words.trim().length < 3)
    return name.length > 1 && typed.split(/[^\p{L}\p{N}]+/u).includes(name) && name === name.toUpperCase();
  if (/\S \S/.test(words) || !tellingTerms(name).every(isCommon)) return true;
  const isCapitalised =
    name !== name.toLowerCase() &&
    typed
      .split(name)
      .slice(0, -1)
      .some((before) => /[\p{L},] $/u.test(before));
  return (
    isCapitalised ||
    typed.includes(`${name}/`) ||
    BEFORE_NOUN.some((word) => said.includes(spaced(word) + words.trimStart()))
  );
}
