/** Tells a file's instructions for its own upkeep from its lessons, by their words. */

const SUBJECT = '(?:mistake|correction|lesson|incident|learning)';
const ABOUT_THE_FILE = new RegExp(
  [
    String.raw`\b(?:read|review|update|keep|check|to|in) this (?:whole )?(?:file|log|napkin|document)\b`,
    String.raw`\bentry (?:per|for (?:each|every)|after (?:each|every|any)) (?:\w+ )?${SUBJECT}`,
    String.raw`^\W*(?:keep|add|append|review|read|update) (?:new |these |the |your |all )?(?:lessons\b|entries (?:short|brief|here|below|above))`,
    String.raw`(?:^\W*|(?:entries|lessons|,) )newest (?:\w+ ){0,2}(?:top|first|last|bottom)\W*$`,
    String.raw`\b(?:record|log|write|add|append) (?:\w+ ){0,2}(?:it|them|pattern|${SUBJECT})s? here\b`,
    String.raw`^\W*(?:format|how to use)\W{0,2}:`,
  ].join('|'),
  'i',
);
const WORD_OF_THE_FILE = /\b(?:entry|entries|heading|fields?|lessons?|mistakes?|format)\b|^\W*example\b/i;

export function isAboutFile(text: string): boolean {
  return ABOUT_THE_FILE.test(text.slice(0, 200));
}

/** A weaker sign, for the other items of a list that starts with an instruction. */
export function mayBeAboutFile(text: string): boolean {
  return WORD_OF_THE_FILE.test(text.slice(0, 200));
}
