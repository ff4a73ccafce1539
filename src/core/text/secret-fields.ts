/**
 * Judges a value that stands under its own label: in a field, after a row's key, or in a table's cell. There it is a
 * secret unless it is plainly a description, a placeholder or a reference.
 */
import { isDescribingWord, isDescription, isSmallWord } from './secret-descriptions.ts';
import { fitsAlone, isUnmistakable } from './secret-fit.ts';
import { matchOf, OTHER_FIELD, type Kind, type Span } from './secret-names.ts';
import type { Match } from './secret-detector.ts';
import { isCode, isLiteral, isMixedPassword, isPasswordInProse, isPlaceholder } from './secret-values.ts';

export interface Field {
  kind: Kind;
  /** The word that names the credential, as written. */
  name: string;
  /**
   * - `marked`: the label is bold or has a cell, so it is surely one.
   * - `plain`: it only opens its line, as a sentence or a line of code may.
   * - `far`: the value may belong to something else, so it has to be one word that looks like a password.
   */
  tie: 'marked' | 'plain' | 'far';
}

interface Piece extends Span {
  text: string;
}

/** A longer text is prose, or a key that is known by its look. */
export const LONGEST_FIELD = 250;
const MOST_WORDS = 24;
/** How many of a passphrase's words may be ordinary ones. */
const ORDINARY_SHARE = { marked: 1 / 3, plain: 1 / 5, quoted: 2 / 3 };

const WRAPPED = /^(\*\*|==|~~|[`"'“‘«_*])(.+)(?:\1|[”’»])$/;
const BRACKETED = /^[([]([^()[\]]+)[)\]]$/;
/** What parts one value from the next, or from a remark. */
const SEPARATOR = /[,;.] +| +(?:[/#—–-]|\/\/|->|→) +| +(?=[(<]|%%|\^\w+$)|<br ?\/?>/g;
const NAMED = /^[*_`]{0,2}([\p{L}][\p{L}\d .@_-]{0,30}?)[*_`]{0,2}(?::[*_]{0,2}| [=—–→-]) +(?=\S)/u;
/** `JBSW Y3DP EHPK 3PXP` or `1234-5678-9012`. */
const GROUPED = /^[a-z\d]{4,8}(?:[ -][a-z\d]{4,8})+$/i;
/** The words that describe a password are known in English only. */
const ENGLISH_NAME = /pass(?!wort|e$)|pw|phrase|answer/i;

function part({ text, start }: Piece, from: number, to = text.length): Piece {
  const slice = text.slice(from, to);
  const at = start + from + slice.length - slice.trimStart().length;
  return { text: slice.trim(), start: at, end: at + slice.trim().length };
}

function split(piece: Piece, separator: RegExp): Piece[] {
  const pieces: Piece[] = [];
  let from = 0;
  for (const { 0: gap, index } of piece.text.matchAll(separator)) {
    pieces.push(part(piece, from, index));
    from = index + gap.length;
  }
  return [...pieces, part(piece, from)].filter(({ text }) => text !== '');
}

/** Without the punctuation that follows it, and the quotes or emphasis around it. */
function unwrapped(piece: Piece): Piece {
  const bare = part(piece, 0, piece.text.replace(/[.,;:。，]{1,2}$/, '').length);
  const [, mark = '', inner = ''] = WRAPPED.exec(bare.text) ?? [];
  if (mark && !inner.includes(mark)) return unwrapped(part(bare, mark.length, mark.length + inner.length));
  return isMixedPassword(BRACKETED.exec(bare.text)?.[1] ?? '') ? part(bare, 1, bare.text.length - 1) : bare;
}

function isGroupedCode(text: string): boolean {
  if (!GROUPED.test(text) || !isLiteral(text)) return false;
  const groups = text.split(/[ -]/);
  const isEven = groups.every(({ length }) => length === groups[0]?.length);
  const isOdd =
    groups.length > 3 || groups.some((group) => /\d[a-z]|[a-z]\d+[a-z]|^\d+$|^[A-Z\d]+$/.test(group));
  return isEven && isOdd && !isDescription(groups, 1 / 2) && !/^(?:19|20)\d\d.(?:19|20)\d\d$/.test(text);
}

/** Whether one word is a value, where nothing but a value, a description or a reference can stand. */
function isChosenWord({ name, tie }: Field, text: string): boolean {
  const mayBeCode = tie !== 'marked' && /^[a-z_]/.test(name);
  if (text.length < 4 || /\p{Lo}|^\d{4}-\d\d-\d\d|^[^\p{L}\d]+$|^#[a-z]+$/u.test(text)) return false;
  if (isPlaceholder(text) || isCode(text, mayBeCode)) return false;
  if (tie === 'plain' && /^\p{L}+[!?]$/u.test(text) && text === text.toLowerCase()) return false;
  // With a capital, this is a name more often than a state.
  if (/^(?!Miss|Pend|Fail|Work|Expir|Rotat|Chang|Wait|Noth|Anyth|Someth|Str)[A-Z][a-z]+ing$/.test(text))
    return tie === 'marked';
  const parts = text.split(/[-_/#.:+=~<>≥≤–—!?*()]+/).filter((each) => each !== '');
  if (isDescribingWord(parts.join('')) || parts.every((each) => each.length < 3 && /\D/.test(each)))
    return false;
  return parts.length > 1 ? !isDescription(parts, 1 / 3) : !isSmallWord(text);
}

function isSecretWord(field: Field, text: string): boolean {
  const { kind, name, tie } = field;
  if (/^cred/i.test(name) && /^[\w.@-]+[:/]/.test(text))
    return isPasswordInProse(text.replace(/^[^:/]+./, ''));
  if (tie === 'far' && kind === 'password') return isPasswordInProse(text);
  if (fitsAlone(kind, { text }) && (kind !== 'password' || isMixedPassword(text))) return true;
  if (kind === 'password') return isChosenWord(field, text);
  if (kind !== 'key') return false;
  if (isGroupedCode(text) && /\d/.test(text)) return true;
  if (tie === 'far' || (tie === 'plain' && /^[a-z_]/.test(name) && !/code/.test(name))) return false;
  // A token is also a unit of text, and a key's field may name its issuer.
  if (/^token$/i.test(name)) return /^[a-z\d]+$/i.test(text) && isPasswordInProse(text);
  return (tie === 'marked' || /\d/.test(text)) && !/^[A-Z][A-Za-z]+$/.test(text) && isChosenWord(field, text);
}

function isSecretPhrase({ kind, name, tie }: Field, text: string, around: 'quotes' | 'stop' | null): boolean {
  if (kind === 'key') return isGroupedCode(text);
  const words = text.split(/\s+/);
  if (kind !== 'password' || tie === 'far' || words.length > MOST_WORDS) return false;
  // A link, a variable, a path or a piece of code among the words.
  if (
    /\p{Lo}|[`=]|\[\[|[\]\w]\(|^(?:pass|op|cat|echo|gpg|aws|gh|kubectl|return|raise) /u.test(text) ||
    words.some((word) => isPlaceholder(word))
  )
    return false;
  const [first = '', second = ''] = words;
  if (isMixedPassword(first) && (isSmallWord(second) || isDescribingWord(second))) return false;
  if ((around === 'stop' || !ENGLISH_NAME.test(name)) && !words.some(isPasswordInProse)) return false;
  // Under this label a sentence is the usual value, so only its subject gives a description away.
  if (/phrase/i.test(name) && words.length > 3)
    return !isDescription(
      words.filter((word) => !/^(?:is|are|was|it|be|not)$/i.test(word) && !isSmallWord(word)),
      1 / 2,
    );
  return !isDescription(words, ORDINARY_SHARE[around === 'quotes' ? 'quoted' : tie]);
}

/** The values that a description gives away, as in "was hunter22 until May". */
function amongWords(field: Field, piece: Piece): Piece[] {
  const words = split(piece, /\s+/g).map(unwrapped);
  return words.filter((word, at) => {
    const isPlace = /^(?:as|at|by|for|from|in|of|on|see|ask|under|per|via)$/i.test(words[at - 1]?.text ?? '');
    if (field.kind !== 'password' || isPlace) return field.kind === 'key' && isUnmistakable(word);
    const isFirstOfSome = at === 0 && /^(?:for|on|until|or)$/.test(words[1]?.text ?? '');
    if (isFirstOfSome && field.tie === 'marked' && /^[a-z]{6,}$/.test(word.text))
      return isChosenWord(field, word.text);
    return isPasswordInProse(word.text);
  });
}

function inPiece(field: Field, piece: Piece): Piece[] {
  const value = unwrapped(piece);
  if (!/\s/.test(value.text)) return isSecretWord(field, value.text) ? [value] : [];
  const around = /^["'`“‘«]/.test(piece.text) ? 'quotes' : /[.?:]$/.test(piece.text) ? 'stop' : null;
  return isSecretPhrase(field, value.text, around) ? [value] : amongWords(field, value);
}

/** The name that a list's item gives its value, as in "staging: …", and where that value starts. */
export function itemName(text: string): { name: string; length: number } | null {
  const [whole, name] = NAMED.exec(text) ?? [];
  return whole && name ? { name, length: whole.length } : null;
}

/** The secrets in a field's text, which starts at the offset `start`. */
export function findInField(field: Field, text: string, start: number): Match[] {
  if (text.length > LONGEST_FIELD) return [];
  const whole = part({ text, start, end: start + text.length }, 0);
  const pieces = unwrapped(whole).start > whole.start ? [whole] : split(whole, SEPARATOR);
  const isPair = pieces.length > 1 && text.startsWith(' / ', (pieces[0]?.end ?? 0) - start);
  const isPlural = /s$/i.test(field.name);
  const found = pieces.flatMap((piece, at) => {
    // A user's name, then the password.
    if (isPair && at === 0 && !isMixedPassword(piece.text)) return [];
    if (isPair && at === 1 && /pass|pw|cred|login/i.test(field.name))
      return inPiece(
        { ...field, kind: 'password', tie: /login/i.test(field.name) ? 'far' : field.tie },
        piece,
      );
    const named = /:/.test(piece.text) ? itemName(piece.text) : null;
    if (named && OTHER_FIELD.test(named.name)) return [];
    const isRemark =
      (at > 0 || named !== null) && !(isPlural && (field.tie === 'marked' || !/\s/.test(piece.text)));
    // The sentence that a separator ended keeps its stop.
    const own = text[piece.end - start] === '.' ? { ...piece, text: `${piece.text}.` } : piece;
    return inPiece(isRemark ? { ...field, tie: 'far' } : field, part(own, named?.length ?? 0));
  });
  return found.map((span) => ({ ...matchOf(field.kind, span), isField: true }));
}
