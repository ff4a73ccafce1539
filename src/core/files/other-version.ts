/** Where two machines changed the same words, a merge keeps both, and marks the second for a person to choose. */
import type { Problem } from '../refusal.ts';

export const OTHER_VERSION = 'Other version';
/** The same mark as a row's key. */
export const OTHER_VERSION_KEY = 'other_version';

const MARKED = /^(?:[\s*+-]*\*\*Other version:\*\*|#+ Other version:|other_version:)/;
const CHOOSE =
  'Two machines changed the same text, and both versions were kept. Only the first is in use. ' +
  `Make it say what you want, then delete this "${OTHER_VERSION}".`;

export function isOtherVersion(line: string): boolean {
  return MARKED.test(line);
}

/** One problem for each choice that a person has yet to make in this text. */
export function otherVersionProblems(file: string, text: string): Problem[] {
  if (!/other[ _]version:/i.test(text)) return [];
  return text
    .split(/\r\n?|\n/)
    .flatMap((line, index) => (isOtherVersion(line) ? { file, line: index + 1, message: CHOOSE } : []));
}
