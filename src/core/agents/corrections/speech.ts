/** Cuts a message into the clauses that its writer says in their own voice, in the form that phrases are written in. */
import { hasPhrase, phrasesFor, type Phrases } from './phrases/languages.ts';
import { SUPPOSITIONS } from './phrases/suppositions.ts';

/** A line of a log, a stack trace, a diff, a quotation or indented code. */
const PASTED =
  /^(?: {4}|\t|\s*(?:[>$#{}<|@]|\/\/|[+-]{3} |[+-]\S|\[?\d{4}-\d\d-\d\d|\[?\d\d:\d\d|\[\w+\]|[\w./-]+:\d+|(?:\w*error|\w*exception|warn(?:ing)?|fatal|info|debug|hint|npm \w+!?)[:!]))/i;
const QUOTED = /`[^`]*`|"[^"]*"|„[^„“”]*[“”]|“[^“”]*”|«[^«»]*»|「[^「」]*」|『[^『』]*』/g;
const CLAUSE_BREAK = /, | [—–-] |—|: /g;
/** Chinese, Japanese and Korean questions often go without a question mark. */
const QUESTION = /(?:\?[?!]*|[吗嗎]|[すんた]か|나요|니까)\.?$/;

export interface Clause {
  text: string;
  /** The sentence from this clause on. */
  rest: string;
  isQuestion: boolean;
}

/** A text without its blocks of code. */
export function proseOf(text: string): string {
  return text
    .split(/```|~~~/)
    .filter((_, at) => at % 2 === 0)
    .join('\n');
}

/** The lines of some prose that are not blank and not pasted. */
export function spokenLines(prose: string): string[] {
  return prose.split(/\r?\n/).filter((line) => line.trim() !== '' && !PASTED.test(line.slice(0, 200)));
}

/** A line's sentences as phrases/languages.ts describes them, with an `x` for each quotation. */
export function sentencesOf(line: string): string[] {
  return line
    .replace(QUOTED, 'x')
    .normalize('NFKD')
    .replace(/[\u0300-\u036f¡*]/g, '')
    .normalize('NFC')
    .toLowerCase()
    .replace(/[’‘]/g, "'")
    .replaceAll('ß', 'ss')
    .replaceAll('。', '. ')
    .replace(/,? ?[、¿]/g, ', ')
    .replace(/([,.!?;:])(?=[ぁ-힣])|([ぁ-힣][,!?;:])/g, '$1$2 ')
    .replace(/\s+/g, ' ')
    .replace(/ ?([.!?;]+)(?: |$)/g, '$1\n')
    .split('\n')
    .map((sentence) => sentence.replace(/^[ ,]+/, '').trim())
    .filter((sentence) => sentence !== '');
}

/** A sentence's clauses, up to the first that only supposes. Of a question, only the last clause asks. */
export function clausesOf(sentence: string): Clause[] {
  const words = sentence.replace(/[.!?;]+$/, '');
  const clauses: Clause[] = [];
  let start = 0;
  for (const found of [...words.matchAll(CLAUSE_BREAK), null]) {
    const text = words.slice(start, found?.index);
    clauses.push({ text, rest: words.slice(start), isQuestion: !found && QUESTION.test(sentence) });
    if (!found || hasPhrase(SUPPOSITIONS, text)) break;
    start = found.index + found[0].length;
  }
  return clauses;
}

/** Whether a text says one of the phrases, with no "if" or the like before it. */
export function states(phrases: Phrases, text: string): boolean {
  return phrasesFor(phrases, text).some((phrase) => {
    const at = text.search(phrase);
    return at !== -1 && !hasPhrase(SUPPOSITIONS, text.slice(0, at));
  });
}
