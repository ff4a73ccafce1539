import type { Phrases } from './languages.ts';

/**
 * Words after which a sentence only supposes, as in "if so, you missed one". Japanese and Korean put the condition
 * in the verb's ending, so their other phrases name the endings that count.
 */
export const SUPPOSITIONS: Phrases = {
  english: [/\b(?:if|whether|when|unless|once|in case|by now|by then)\b/],
  german: [/\b(?:wenn|falls|ob|sobald)\b/],
  french: [/\b(?:si |s'ils? (?!te |vous )|quand (?!meme)|lorsqu|au cas ou)/],
  spanish: [/\b(?:si |cuando |en caso de )/],
  chinese: [/如果|要是|假如|万一|萬一|是否|有没有|有沒有/],
  japanese: [/もし(?!かし)/],
  korean: [/만약|혹시/],
};
