/** The terms by which a prompt is matched with a lesson. */
import { termsOf } from '../search/terms.ts';
import { COMMON_WORDS, EMPTY_WORDS } from './common-words.ts';

/** German is typed both with umlauts, whose dots `termsOf` drops, and with an e in their place. */
function evenTerms(text: string): string[] {
  return termsOf(text).map((term) => term.replaceAll('ß', 'ss').replace(/([aou])e/g, '$1'));
}

const EMPTY = new Set(evenTerms(EMPTY_WORDS));
const COMMON = new Set(evenTerms(COMMON_WORDS));

/** In the text's order, without grammar and small talk. */
export function tellingTerms(text: string): string[] {
  return evenTerms(text).filter((term) => !EMPTY.has(term));
}

export function isCommon(term: string): boolean {
  return COMMON.has(term);
}
