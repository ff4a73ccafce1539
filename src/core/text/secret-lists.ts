/** Finds the values on the lines below a label that has no value beside it: in a list, a callout or a fenced block. */
import { findInField, itemName, type Field } from './secret-fields.ts';
import { NAME, OTHER_FIELD } from './secret-names.ts';
import type { Match } from './secret-detector.ts';

/** A line's indent, its bullet and its text. */
const NEXT_LINE = /(?:\r\n?|\n)([ \t>]*)((?:[-*+]|\d{1,3}[.)]) +(?:\[.\] )?)?(.*)/y;
const FENCE = /^(?:```|~~~)/;
/** Such a line starts a list of its own. */
const BARE_LABEL = new RegExp(`${NAME}[*_]{0,2}:[*_]{0,2}$`, 'i');
const MOST_BLANK_LINES = 2;

export interface ListLabel extends Field {
  /** The label's line, up to its name. */
  opening: string;
}

/** `from` is the end of the label's line. Also gives the offset up to which the lines were read. */
export function findBelow(text: string, from: number, label: ListLabel): { found: Match[]; end: number } {
  const [, margin = '', bullet] = /^([ \t>]*)((?:[-*+]|\d+[.)]) )?/.exec(label.opening) ?? [];
  const isHeading = /^#+ /.test(label.opening);
  const isPlural = /s$/i.test(label.name);
  const found: Match[] = [];
  let [end, count, blanks, isFenced] = [from, 0, 0, false];
  NEXT_LINE.lastIndex = from;
  for (let line = NEXT_LINE.exec(text); line; line = NEXT_LINE.exec(text)) {
    const [, indent = '', mark, words = ''] = line;
    if (words === '') {
      if (++blanks > MOST_BLANK_LINES || (count > 0 && !isFenced && !isHeading)) break;
      continue;
    }
    if (FENCE.test(words)) {
      if (isFenced || count > 0) break;
      isFenced = true;
      continue;
    }
    const named = itemName(words);
    const isInside = isFenced || indent.length > margin.length || (indent.includes('>') && !bullet);
    const isListed = mark ? !bullet : count === 0 ? !named || isPlural : isPlural && blanks === 0;
    if (!(isInside || isListed) || /^(?:#+ |\||-{3})/.test(words) || BARE_LABEL.test(words.slice(-40))) break;
    end = NEXT_LINE.lastIndex;
    blanks = 0;
    count++;
    if (named && OTHER_FIELD.test(named.name)) continue;
    const value = words.slice(named?.length ?? 0);
    // Below a heading stand a lesson's own fields and sentences too.
    const isOwnText =
      isHeading && (words.startsWith('**') || (mark !== undefined && /\s/.test(value.trim())));
    const isValue = !isOwnText && (isPlural || (count === 1 && !named));
    const tie = !isValue ? 'far' : isHeading ? 'plain' : label.tie;
    // Among credentials, a value may be a user's name.
    const field: Field = /^(?:cred|login)/i.test(label.name)
      ? { kind: 'password', name: 'password', tie: 'far' }
      : { ...label, tie };
    if (tie !== 'far' || !/\s/.test(value.trim()) || !isHeading)
      found.push(...findInField(field, value, end - value.length));
  }
  return { found, end };
}
