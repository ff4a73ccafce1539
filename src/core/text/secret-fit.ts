/**
 * Weighs a value against its label. The more plainly the two belong together, the less the value has to look like a
 * credential: any word fits in `PASSWORD=…`, but only a scrambled one in "the key …".
 */
import {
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
  mayEndSentence,
} from './secret-values.ts';

/**
 * People choose a `password`, so it may be any word. A machine makes a `key`. `pass` is short for a password, and
 * has other meanings too. A `hint` is often no credential at all.
 */
export type Kind = 'password' | 'key' | 'pass' | 'hint';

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

/** An exclamation mark after a plain word only ends the sentence. */
function looksLikePassword({ text }: Value): boolean {
  return isPasswordLike(text.replace(/!{1,9}$/, ''));
}

function looksLikeKey({ text }: Value): boolean {
  return !/\s/.test(text) && (isRandom(text) || (isJumbled(text) && isLiteral(text)));
}

/** For a value that is merely near a label. */
export function isUnmistakable({ text }: Value): boolean {
  return !/\s/.test(text) && isScrambled(text) && !isHashOrId(text);
}

/** For a value that has a line or a cell to itself, under a label that has one too. */
export function fitsAlone(kind: Kind, value: Value): boolean {
  const { text } = value;
  if (kind === 'hint') return isUnmistakable(value);
  if (kind === 'pass') return isMixedPassword(text) && !text.includes('/');
  if (kind === 'key')
    return (
      looksLikeKey(value) ||
      isUnmistakable(value) ||
      (/^[^\d_]{6,}\d+\W*$|\w[!#$%&*]+\w/.test(text) && isMixedPassword(text))
    );
  // `BlueHorse` is a password, where `userInput` is a variable and `SecureString` a type.
  const isCode = isIdentifier(text) && /^[a-z_]|Pass|String|Secret|Token|Key|Vault|Field/.test(text);
  return looksLikePassword(value) || (mayBePassword(text) && !isCode && !/!$|\s/.test(text));
}

/** In code, a value may be any word, unless it is one of the program's variables. */
function fitsInCode({ name }: Label, { text, isQuoted, after }: Value): boolean {
  if (isQuoted) return /\s/.test(text) ? isLiteral(text) : mayBePassword(text);
  const isArgument = /^[a-z]+$/i.test(text) && /^[,)]/.test(after);
  const isEnvironment = name === name.toUpperCase();
  return mayBePassword(text) && (isEnvironment || !(isArgument || isIdentifier(text)));
}

/** For a value with no more than a space or "to" before it, or after a name that often means something else. */
function fitsLoosely({ kind, name, joint }: Label, value: Value): boolean {
  const { text, isQuoted } = value;
  // As in SQL.
  if (name === 'PASSWORD' && isQuoted) return mayBePassword(text);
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
  if (/^pin$/i.test(name)) return !isLoose && (name === 'PIN' || standsAlone) && /^\d{4,8}$/.test(value.text);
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
  return value.isQuoted ? fitsAlone(kind, value) : looksLikePassword(value);
}
