/** Tells a value that could be a credential from a placeholder, a piece of code or an ordinary word. */
import { isDescribingWord, isOrdinaryWord, TERM_WITH_DIGITS } from './secret-descriptions.ts';

const PLACEHOLDER_START =
  /^(?:\$(?:[({]|[A-Z_][A-Z\d_]*\b|[A-Za-z_]+\d?(?![\w!@#%^&*]))|[<{[(]|\^[([]|\\[<$[]|%[\w(]+%?$|%\(|%s\W|@[\w-]+\/|--?[a-z]|~?\.{0,2}\/[\w.-]+(?:\/|$)|[a-z][a-z\d+]*:\/\/|[A-Z]:\\|arn:)/;
const PLACEHOLDER_PART =
  /x{4}|\*{3}|•{3}|\.{3}|…|redacted|placeholder|(?:example|change[_-]?me)(?![#!@_-]?\d{1,6}\W?$)|\byour[_ -]|[_-]here\b|process\.env|os\.environ/i;
/** `settings.password`, `getToken(`, `db_password`: code that says where a secret is. Or a tag's next attribute. */
const REFERENCE =
  /^(?:[a-z-]+=["']|[a-z_]+(?:\??\.[a-z_]+)+$|[a-z_][\w.:]*(?:[([](?:[)\]"'$]|[\w.]*(?:[)\],;=(]|$))|<\w+>)|(?:[a-z_-]*[_-])?(?:pass|pwd|password|secret|token|key)$)/i;
const VARIABLE_NAME = /^[A-Z][A-Z\d]*(?:_(?:[A-Z]+\d{0,4}|\d{1,4}))+$/;
const FILE_OR_ADDRESS =
  /\.(?:md|txt|json|ya?ml|toml|env|pem|csv|log|[jt]sx?|py|sh|png|html|com|org|net|io)(?::\d+)?$/i;

/** Whether the value is itself, and does not stand for another that is kept elsewhere. */
export function isLiteral(value: string): boolean {
  if ([PLACEHOLDER_PART, VARIABLE_NAME, FILE_OR_ADDRESS].some((form) => form.test(value))) return false;
  return !(PLACEHOLDER_START.test(value) || REFERENCE.test(value)) || isJumbled(value);
}

/** Whether it stands for a value by its very form: `<password>`, `$PASSWORD`, a path, a link or an address. */
export function isPlaceholder(value: string): boolean {
  if (PLACEHOLDER_PART.test(value) || VARIABLE_NAME.test(value)) return true;
  // A password may start as a tag or an option does, and end as a host's name does.
  if (/^[<{[(-]\w*[a-z]{3}\d{2,}!?$/i.test(value)) return false;
  if (FILE_OR_ADDRESS.test(value)) return !/^[a-z]+\d{2,}\.(?:com|org|net|io)$/i.test(value);
  return (PLACEHOLDER_START.test(value) || /^[\w.-]+(?:\/[\w.-]+){2,}$/.test(value)) && !isJumbled(value);
}

/** Whether it is a program's way to a value. Outside code, `john.smith` and `blueHorse` are not: they name no source. */
export function isCode(value: string, mayBeCode: boolean): boolean {
  if (isJumbled(value)) return false;
  if (mayBeCode && isIdentifier(value) && /^[a-z_]|Pass|String|Secret|Token|Key|Vault|Field/.test(value))
    return true;
  const namesSource = /[([<"']|pass|pwd|secret|token|cred|env\b|conf|settings|args|opts|this\.|self\./i.test(
    value,
  );
  return (REFERENCE.test(value) || /^[a-z]+(?:[_/][a-z]+)+$/.test(value)) && namesSource;
}

/**
 * Whether it is as a password manager makes them: both cases, and little that reads as a word. Such a value may
 * start with any sign, and so look like a path, an option or a call.
 */
export function isJumbled(value: string): boolean {
  if (value.length < 10 || !/[A-Z]/.test(value) || /\s|:\/\/|^\$[({]|^\{\{|^<.*>$/.test(value)) return false;
  const changes =
    value.match(/[a-z](?=[A-Z\d])|\d(?=[A-Za-z])|[A-Z](?=\d|[A-Z][a-z])|[!#%&*+?@^](?=\w)/g) ?? [];
  const words = value.match(/[A-Z]?[a-z]{2,}|[A-Z]{4,}/g) ?? [];
  const readable = words.filter(
    (word) => word.length > 2 && /[aeiou]/i.test(word) && !/[^aeiouy]{4}|[jq][^aeiou]/i.test(word),
  );
  return /[a-z]/.test(value) && changes.length >= 3 && readable.join('').length * 2 < value.length;
}

/** `key_from_settings` or `AuthenticationTokenProvider`: a name in a program. */
export function isIdentifier(value: string): boolean {
  if (isJumbled(value)) return false;
  return (
    /^_?[a-z]+(?:_[a-z]+\d?)+$/i.test(value) ||
    /^(?:[a-z]+|[A-Z]+[a-z]{2,})(?:[A-Z]{1,5}[a-z]+)+[A-Z]{0,4}$/.test(value)
  );
}

/** Whether it has digits or signs as a password has them, and not as `8-character`, `step#2` or `argon2id` do. */
export function isPasswordLike(value: string): boolean {
  if (value.length < 6 || /[\s\p{Lo}]/u.test(value) || !isLiteral(value)) return false;
  if (/^\d+$/.test(value) || isJumbled(value)) return true;
  const parts = value.split(/[-_/#.,:+=~<>≥≤–—'’()[\]]+/).filter((part) => part !== '');
  const isPlain = (part: string): boolean => /^\p{L}+$/u.test(part) || TERM_WITH_DIGITS.test(part);
  // A word with a year, as in `Summer-2024`.
  return !parts.every(isPlain) || /^[A-Z][a-z]+[-_#.]\d{4}$/.test(value) || isRandom(value);
}

/** Whether it has both letters and digits, and as a password has them. */
export function isMixedPassword(value: string): boolean {
  return ((/[a-z]/i.test(value) && /\d/.test(value)) || isJumbled(value)) && isPasswordLike(value);
}

/** `field2` or `reset1`. */
export function isNumberedWord(value: string): boolean {
  return /^[a-z]+\d$/.test(value) && isOrdinaryWord(value.slice(0, -1));
}

/** Whether a word among others is a password by its look alone. A short commit is not. */
export function isPasswordInProse(value: string): boolean {
  return (
    isMixedPassword(value) && !isNumberedWord(value) && !/^(?:[\da-f]{7,12}|[\da-f]{40})$|[(),]/.test(value)
  );
}

/** Whether a plain word could be the password in "The password is …", where most words describe it. */
export function mayEndSentence(value: string): boolean {
  const describes =
    /^(?:un|non|mis|over|under)|(?:[ae]nt|ate|ete|ect|ous|ful|ic|ar|ity|where|text|one|dy|able|ure)$|^[a-z]+-[a-z]+$/i;
  return value.length >= 7 && mayBePassword(value) && !isIdentifier(value) && !describes.test(value);
}

/** Whether it could be a password where nothing else can stand, such as after `PASSWORD=`. */
export function mayBePassword(value: string): boolean {
  if (isPasswordLike(value)) return true;
  if (value.length < 4 || /\p{Lo}/u.test(value) || !isLiteral(value)) return false;
  if (/^\d+$/.test(value)) return true;
  const parts = value.split(/[\s/#=-]+/);
  return /\p{L}/u.test(value) && !parts.some(isDescribingWord) && !TERM_WITH_DIGITS.test(parts.join(''));
}

/** The same for a value that may be in quotes. There, several words are a password whatever they say. */
export function mayBeQuotedPassword(value: string): boolean {
  return /\S\s+\S/.test(value) ? isLiteral(value) : mayBePassword(value);
}

/** Whether it looks made by a machine. Words joined by dashes, as in `sk-learn-version-2`, do not. */
export function isRandom(value: string): boolean {
  const isMixed = (run: string): boolean =>
    /\d/.test(run)
      ? /\d[a-z]|[a-z]\d{3}/i.test(run) || run.length >= 20
      : run.length >= 20 && hasRandomCase(run);
  const runs = value.match(/[a-z\d]{8,}/gi) ?? [];
  return (
    runs.some((run) => isMixed(run) && !TERM_WITH_DIGITS.test(run) && !isWordsAndDigits(run)) &&
    isLiteral(value)
  );
}

/** In a name, few capitals stand among many small letters. */
function hasRandomCase(run: string): boolean {
  return (run.match(/[a-z][A-Z]/g)?.length ?? 0) * 5 > run.length || /[^aeiouy]{7}/i.test(run);
}

/** `OAuth2TokenProvider` or `Base64UrlEncoder`. */
function isWordsAndDigits(run: string): boolean {
  return /^(?:[A-Z]{1,3}|[a-z])[a-z]+(?:[A-Z][a-z]{2,})*\d{1,5}(?:[A-Z][a-z]{2,})+$/.test(run);
}

/** The strictest test, for a value that only stands near a label: letters and digits must be well mixed. */
export function isScrambled(value: string): boolean {
  const turns = (run: string): number => run.match(/\d(?=[a-z])|[a-z](?=\d)/gi)?.length ?? 0;
  const isMixed = value.length >= 8 && value.split(/[^a-z\d]/i).some((run) => turns(run) >= 4);
  // A long key may have few digits.
  return (isMixed || (/^[\w+/=-]{16,}$/.test(value) && isJumbled(value))) && isLiteral(value);
}

/** A commit, a checksum, a UUID or a lesson's id. These are as scrambled as a key, and far more common. */
export function isHashOrId(value: string): boolean {
  return /^(?:[\da-fA-F]{1,16}|[\da-f]{40}|[\da-f]{64}|[\da-f]{8}-[\da-f-]{27}|[\da-v]{10})$/.test(value);
}
