/**
 * Weighs a value against its label. The more plainly the two belong together, the less the value has to look like a
 * credential: any word fits in `PASSWORD=…`, but only a scrambled one in "the key …".
 */
import { isDescription } from './secret-descriptions.ts';
import type { Kind } from './secret-names.ts';
import {
  isCode,
  isHashOrId,
  isIdentifier,
  isJumbled,
  isLiteral,
  isMixedPassword,
  isNumberedWord,
  isPasswordLike,
  isRandom,
  isScrambled,
  mayBePassword,
  mayBeQuotedPassword,
  mayEndSentence,
} from './secret-values.ts';

export interface Label {
  kind: Kind;
  /** The word that names the credential, as written. */
  name: string;
  /** Whether it opens its line or its cell, or is bold. */
  standsAlone: boolean;
  /** What joins it to the value, such as `=`, `:` or `is`. For a space it is empty, or `--` in an option. */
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

type Words = Pick<Value, 'text'>;

/** An exclamation mark after a plain word only ends the sentence. */
function looksLikePassword({ text }: Words): boolean {
  return isPasswordLike(text.replace(/!{1,9}$/, ''));
}

function looksLikeKey({ text }: Words): boolean {
  return !/\s/.test(text) && (isRandom(text) || (isJumbled(text) && isLiteral(text)));
}

/** For a value that is merely near a label. */
export function isUnmistakable({ text }: Words): boolean {
  return !/\s/.test(text) && isScrambled(text) && !isHashOrId(text);
}

/** For a value that has a line or a cell to itself, under a label that has one too. */
export function fitsAlone(kind: Kind, value: Words): boolean {
  const { text } = value;
  if (kind === 'hint') return isUnmistakable(value);
  if (kind === 'pin') return /^\d{3,8}$/.test(text);
  if (kind === 'pass') return isMixedPassword(text) && !text.includes('/');
  if (kind === 'key')
    return (
      looksLikeKey(value) ||
      isUnmistakable(value) ||
      (/^[^\d_]{6,}\d+\W*$|\w[!#$%&*]+\w/.test(text) && isMixedPassword(text))
    );
  return looksLikePassword(value) || (mayBePassword(text) && !isCode(text, true) && !/!$|\s/.test(text));
}

/** As in `The password is "open sesame"`, where the quotes may also hold an error's words. */
function isQuotedPhrase({ text, isQuoted }: Value): boolean {
  const words = text.split(' ');
  return isQuoted && words.length > 1 && words.every(isLiteral) && !isDescription(words, 1 / 2);
}

/** In code, a value may be any word, unless it is one of the program's variables. */
function fitsInCode({ name }: Label, { text, isQuoted, after }: Value): boolean {
  if (isQuoted) return mayBeQuotedPassword(text);
  const isArgument = /^[a-z]+$/i.test(text) && /^[,)]/.test(after);
  const isEnvironment = name === name.toUpperCase();
  return mayBePassword(text) && (isEnvironment || !(isArgument || isIdentifier(text)));
}

/** For a value with no more than a space or "to" before it, or after a name that often means something else. */
function fitsLoosely({ kind, name, joint }: Label, value: Value): boolean {
  const { text, isQuoted } = value;
  // As in SQL.
  if (name === 'PASSWORD' && isQuoted) return mayBeQuotedPassword(text);
  if (kind === 'password' && isQuoted && joint === '--') return mayBeQuotedPassword(text);
  if (kind === 'password' && joint !== '' && isQuotedPhrase(value)) return true;
  if (kind === 'password' && isMixedPassword(text) && !isNumberedWord(text)) return true;
  if (kind === 'pass' && /[:=|]|--/.test(joint) && fitsAlone(kind, value)) return true;
  // This would be a commit or a checksum, were it not named a key outright.
  const isNamed = kind === 'key' || (name === 'KEY' && joint === '=');
  if (isNamed && /^[\da-f-]{32,}$/.test(text) && isRandom(text.replaceAll('-', ''))) return true;
  return isUnmistakable(value) && (name.toLowerCase() !== 'key' || text.length >= 16);
}

export function fitsLabel(label: Label, value: Value): boolean {
  const { kind, name, standsAlone, joint, isTight } = label;
  const isLoose = ['', '--', 'to', 'set'].includes(joint);
  if (kind === 'pin')
    return !isLoose && ((/^PIN|^cv/i.test(name) && name !== 'pin') || standsAlone) && fitsAlone(kind, value);
  if (isLoose || kind === 'hint' || kind === 'pass') return fitsLoosely(label, value);

  // `<password>` is a placeholder, unless the tag is closed.
  if (joint === '>' && !value.after.startsWith('</')) return false;

  const endsLine = /^[.,;*_\]]{0,3}[ \t]*(?:[\r\n|]|$)|^ +(?:\(|# )|^, user/.test(value.after);
  if (standsAlone && /^(?:::|[:：|→])$/.test(joint) && endsLine && fitsAlone(kind, value)) return true;
  if (kind === 'key' && !/^(?:secret|api)/i.test(name)) return looksLikeKey(value);
  if (/[=>]$/.test(joint) && (isTight || value.isQuoted)) return fitsInCode(label, value);
  if (kind === 'key') return looksLikeKey(value);
  if (/^(?:is|was)$/.test(joint) && /^(?:[.\r\n]|$)/.test(value.after) && mayEndSentence(value.text))
    return true;
  return value.isQuoted ? fitsAlone(kind, value) || isQuotedPhrase(value) : looksLikePassword(value);
}
