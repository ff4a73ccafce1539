/** Keeps a lesson's meaning away from its heading: "Force-push to main" needs the "Never" that stood above it. */

/** The start of a sentence that is a prohibition by itself. */
export const PROHIBITION = /^(?:do\snot|don['’]t|never|avoid)\s+/i;
const FORBIDS =
  /^\W*(?:(?:\w+\s){0,3}(?:not\sto\sdo|to\savoid|never|d(?:o|oes|id)(?:n['’]?t|\snot)\swork$)|(?:do\snot|don['’]?t|anti-?pattern)s?|avoid|forbidden)\b|^\W*(?:禁止|不要)/i;
/** Nothing but a ban. "Mistakes to avoid" may just as well stand over good advice. */
const BARE_BAN =
  /^\W*(?:(?:do\snot|don['’]?t|never|avoid|forbidden)s?(?:\sdo)?(?:\sthis)?|\w+\s(?:not\sto|to\snever)\sdo|禁止(?:事项|事項)?|不要)[^\p{L}]*$/iu;
/** A label that says "do this", whatever heading stands above it. "Rule" does not. */
const REMEDY =
  /instead|fix|solution|correct|right|workaround|remed|mitigat|prevent|how to|^\W*(?:do|good|better)\b/i;
const RECOMMENDS =
  /^\W*(?:always\b|do['’]?s?\W*$|(?:do\s)?instead\b|good\b|what\sworks)|\bbest\spractices?\b|\bdo['’]?s\b/i;

/**
 * The words, such as "Never", that turn the items below this heading into prohibitions. `above` is its
 * parent's.
 */
export function forbiddingWords(words: string, above: string | undefined): string | undefined {
  if (RECOMMENDS.test(words)) return undefined;
  return FORBIDS.test(words) ? words.replace(/^[*_]+|[*_:：\s]{1,9}$/g, '') : above;
}

/** Whether a title starts with "Never", "Always" or the like, so that no heading changes its meaning. */
export function statesItsDirection(title: string): boolean {
  return PROHIBITION.test(title) || /^\W*always\b/i.test(title);
}

/** Whether a heading may forbid the very text that has this label, as "Don't" does over a column "Rule". */
export function mayForbidLabel(heading: string, label: string): boolean {
  return BARE_BAN.test(heading) && !REMEDY.test(label);
}
