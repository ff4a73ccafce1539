/**
 * Weighs a value against its label. The more plainly the two belong together, the less the value has to look like a
 * credential: any word fits in `PASSWORD=…`, but only a scrambled one in "the key …".
 */
import {
  isHashOrId,
  isIdentifier,
  isLiteral,
  isPasswordLike,
  isRandom,
  isScrambled,
  mayBePassword,
} from './secret-values.ts';

/** People choose a `password`, so it may be any word. A machine makes a `key`. A `hint` is often neither. */
export type Kind = 'password' | 'key' | 'hint';

export interface Label {
  kind: Kind;
  /** The word that names the credential, as written. */
  name: string;
  /** Whether it opens its line or its cell, or is bold. */
  standsAlone: boolean;
  /** What joins it to the value, such as `=`, `:` or `is`. Empty for a space. */
  joint: string;
  /** Whether the joint has no space around it. */
  isTight: boolean;
}

export interface Value {
  start: number;
  text: string;
  isQuoted: boolean;
  /** Some of the text after it, and after its closing quote. */
  after: string;
}

/** An exclamation mark after a plain word only ends the sentence. */
function looksLikePassword({ text }: Value): boolean {
  return isPasswordLike(text.replace(/!{1,9}$/, ''));
}

function looksLikeKey({ text }: Value): boolean {
  return !/\s/.test(text) && isRandom(text);
}

/** For a value that is merely near a label. */
export function isUnmistakable({ text }: Value): boolean {
  return !/\s/.test(text) && isScrambled(text) && !isHashOrId(text);
}

/** For a value that has a line or a cell to itself, under a label that has one too. */
export function fitsAlone(kind: Kind, value: Value): boolean {
  const { text } = value;
  if (kind === 'hint') return isUnmistakable(value);
  if (kind === 'key')
    return looksLikeKey(value) || (/^[^\d_]{6,}\d+\W*$/.test(text) && looksLikePassword(value));
  return looksLikePassword(value) || (mayBePassword(text) && !isIdentifier(text) && !/!$|\s/.test(text));
}

/** In code, a value may be any word, unless it is one of the program's variables. */
function fitsInCode({ name }: Label, { text, isQuoted, after }: Value): boolean {
  if (isQuoted) return /\s/.test(text) ? isLiteral(text) : mayBePassword(text);
  const isArgument = /^[a-z]+$/i.test(text) && /^[,)]/.test(after);
  const isEnvironment = name === name.toUpperCase();
  return mayBePassword(text) && (isEnvironment || !(isArgument || isIdentifier(text)));
}

/** For a value with no more than a space or "to" before it, or after a name that often means something else. */
function fitsLoosely({ kind, name }: Label, value: Value): boolean {
  const { text, isQuoted } = value;
  // As in SQL.
  if (name === 'PASSWORD' && isQuoted) return mayBePassword(text);
  if (kind === 'password' && /[a-z]/i.test(text) && /\d/.test(text) && looksLikePassword(value)) return true;
  return isUnmistakable(value) && (name.toLowerCase() !== 'key' || text.length >= 16);
}

export function fitsLabel(label: Label, value: Value): boolean {
  const { kind, name, standsAlone, joint, isTight } = label;
  const isLoose = ['', 'to', 'set'].includes(joint);
  if (/^pin$/i.test(name)) return !isLoose && (name === 'PIN' || standsAlone) && /^\d{4,8}$/.test(value.text);
  if (isLoose || kind === 'hint') return fitsLoosely(label, value);

  const endsLine = /^[.,;*_]{0,3}[ \t]*(?:[\r\n|]|$)/.test(value.after);
  if (standsAlone && /^[:：|]$/.test(joint) && endsLine && fitsAlone(kind, value)) return true;
  if (kind === 'key' && !/^(?:secret|api)/i.test(name)) return looksLikeKey(value);
  if (/[=>]$/.test(joint) && (isTight || value.isQuoted)) return fitsInCode(label, value);
  if (kind === 'key') return looksLikeKey(value);
  return value.isQuoted ? fitsAlone(kind, value) : looksLikePassword(value);
}
