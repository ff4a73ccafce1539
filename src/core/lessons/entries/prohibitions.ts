/** "Force-push to main" says the opposite of what was meant once it is parted from the "Never" above it. */

/** Opens words that forbid by themselves. */
export const PROHIBITION = /^(?:do\snot|don['’]t|never|avoid)\s+/i;
const FORBIDS =
  /^\W*(?:(?:\w+\s){0,3}(?:not\sto\sdo|to\savoid|never)|(?:do\snot|don['’]?t|anti-?pattern)s?|avoid|forbidden)\b|^\W*(?:禁止|不要)/i;
const RECOMMENDS =
  /^\W*(?:always\b|do['’]?s?\W*$|(?:do\s)?instead\b|good\b|what\sworks)|\bbest\spractices?\b|\bdo['’]?s\b/i;

/** What forbids the lessons under a heading or a lead-in, given what did above it. */
export function banBelow(words: string, above: string | undefined): string | undefined {
  if (RECOMMENDS.test(words)) return undefined;
  return FORBIDS.test(words) ? words.replace(/^[*_]+|[*_:：\s]{1,9}$/g, '') : above;
}

/** Whether a title says by itself which way it is meant. */
export function needsNoBan(title: string): boolean {
  return PROHIBITION.test(title) || /^\W*always\b/i.test(title);
}
