/** The patterns that find credentials and personal data, and the tests that rule out harmless matches. */
export interface Detector {
  level: 'secret' | 'personal';
  what: string;
  /** Its last group, or without groups the whole match, is the sensitive part. That part ends the match. */
  pattern: RegExp;
  accepts: (value: string, match: RegExpMatchArray) => boolean;
}

const PLACEHOLDER_START = /^(?:\$[({A-Za-z_]|[<{[(]|%[\w(]+%?$|%\(|\.{3}|…|~?\.{0,2}\/[\w.-]+\/|https?:)/;
const PLACEHOLDER_PART =
  /x{4}|\*{3}|•{3}|\.{3}|…|redacted|placeholder|change[_-]?me|\byour[_ -]|[_-]here\b|process\.env|os\.environ/i;
/** `settings.password`, `getToken(`, `API_TOKEN`, `db_password`: code that says where a secret is. */
const REFERENCE =
  /^(?:[a-z_]+(?:\??\.[a-z_]+)+$|[a-z_][\w.:]*[([]|(?:[a-z_-]*[_-])?(?:pass|password|secret|token|key)$)/i;
const VARIABLE_NAME = /^[A-Z]+(?:_[A-Z]+\d?)+$/;
const KEYWORD =
  /^(?:true|false|null|none|nil|undefined|string|required|optional|empty|unset|hidden|example)$/i;

function isLiteral(value: string): boolean {
  return ![PLACEHOLDER_START, PLACEHOLDER_PART, REFERENCE, VARIABLE_NAME, KEYWORD].some((form) =>
    form.test(value),
  );
}

/** Whether it looks made by a machine. Words joined by dashes, as in `sk-learn-version-2`, do not. */
function isRandom(value: string): boolean {
  const runs = value.match(/[a-z\d]{8,}/gi) ?? [];
  const mixed = (run: string): boolean => /\d[a-z]|[a-z]\d{3}/i.test(run) || run.length >= 20;
  return isLiteral(value) && runs.some(mixed);
}

function isPassword(value: string, [, operator = '', quote]: RegExpMatchArray): boolean {
  const bare = quote ? value : value.replace(/[.,;!?:)*_]{1,4}$/, '');
  // A quote with a space after it closes something earlier, as in "set `password=` and `user`".
  if (/^\s/.test(value) || bare.length < 4 || !isLiteral(value) || !isLiteral(bare)) return false;
  // After a colon or a spaced `=`, a plain word is prose or a variable.
  if (operator === '=' || (quote && (operator.includes('=') || !/\s/.test(value)))) return true;
  return !/\s/.test(bare) && bare.length >= 6 && /[\d!@#$%^&*+]/.test(bare) && !/^\d{4}-\d\d-\d\d/.test(bare);
}

/**
 * A stricter test, for a value whose name may be harmless, such as `CACHE_KEY`: letters and digits must be
 * well mixed.
 */
function isSurelySecret(value: string): boolean {
  const isHashOrUuid = /^(?:[\da-f]{1,12}|[\da-f]{40}|[\da-f]{64}|[\da-f]{8}-[\da-f-]{27})\W?$/i.test(value);
  const isScrambled = (run: string): boolean => (run.match(/\d(?=[a-z])|[a-z](?=\d)/gi)?.length ?? 0) >= 4;
  return !isHashOrUuid && isLiteral(value) && value.split(/[^a-z\d]/i).some(isScrambled);
}

/** Whether `_pass` is no password here, as in `first_pass` or `tests_pass`. */
function isOtherPass({ input = '', index = 0 }: RegExpMatchArray): boolean {
  return /(?:first|second|last|single|multi|tests?|checks?)_$/i.test(
    input.slice(Math.max(0, index - 6), index + 1),
  );
}

function hasCookieValue(cookies: string): boolean {
  return cookies.split(/; ?/).some((cookie) => {
    const [name = '', value = ''] = cookie.split('=');
    if (/^(?:domain|path|expires|max-age|samesite)$/i.test(name)) return false;
    return isRandom(value) || (/sess|sid|auth|token/i.test(name) && value.length >= 6 && isLiteral(value));
  });
}

function isCardNumber(value: string): boolean {
  const digits = [...value.replace(/\D/g, '')].reverse().map(Number);
  const sum = digits.reduce(
    (total, digit, at) => total + (at % 2 ? ((digit * 2) % 10) + +(digit > 4) : digit),
    0,
  );
  const isTimestamp = /^20\d{12,}$/.test(value);
  return digits.length >= 13 && digits.length <= 19 && sum % 10 === 0 && !isTimestamp;
}

function assignment(names: string): RegExp {
  const operator = String.raw`["'\x60*]{0,2}([ \t]{0,8}(?::=|=>|[:=：])(?!=)(?:\*\*)?[ \t]{0,8})`;
  // Without an opening quote the back-reference matches anywhere, so `(?!\2)` holds only inside quotes.
  const value = String.raw`(["'\x60])?((?:(?!\2)[^\r\n]){1,200}(?=\2)|[^\s"'\x60]+)`;
  return new RegExp(`(?:${names})${operator}${value}`, 'gi');
}

function secret(what: string, pattern: RegExp, accepts: Detector['accepts'] = isLiteral): Detector {
  return { level: 'secret', what, pattern, accepts };
}

/** If two detectors match the same text, the message uses the earlier one's name for it. */
export const DETECTORS: readonly Detector[] = [
  secret(
    'a private key',
    /-----BEGIN [A-Z ]{0,20}PRIVATE KEY[A-Z ]{0,6}-----(?:(?:(?!-----)[^]){0,20000}-----END [A-Z ]{0,40}-----|(?:(?:\s|\\n){1,9}[A-Za-z\d+/=]{16,}){0,400})/g,
    () => true,
  ),
  secret('an Anthropic key', /\bsk-ant-[\w-]{20,}/g, isRandom),
  secret('an API key', /\b(?:sk-|xai-|pplx-|gsk_|r8_)[\w-]{20,}/g, isRandom),
  secret('a GitHub token', /\b(?:gh[pousr]_[A-Za-z\d]{20,}|github_pat_\w{22,})/g),
  secret('a GitLab token', /\bglpat-[\w-]{20,}/g),
  secret('an AWS access key', /\bA[KS]IA[A-Z\d]{16}\b/g),
  secret('a Google key', /\b(?:AIza|ya29\.|GOCSPX-)[\w-]{28,}/g),
  secret('a Slack token', /\b(?:xox[abeprs]|xapp)-\d[\w-]{10,}/g),
  secret('a Stripe key', /\b(?:[sr]k_(?:live|test)|whsec)_[A-Za-z\d]{16,}/g),
  secret('a SendGrid key', /\bSG\.[\w-]{22}\.[\w-]{20,}/g),
  secret('an access token', /\b(?:(?:npm|hf|ntn|shpat|dop_v1|lin_api)_[A-Za-z\d]{30,}|pypi-AgE[\w-]{30,})/g),
  secret('a Telegram bot token', /\d{8,10}:AA[\w-]{30,}/g),
  secret('a webhook address', /(?:hooks\.slack\.com\/services|discord\.com\/api\/webhooks)\/([\w/-]{24,})/g),
  secret('a JSON web token', /\beyJ[\w.-]{20,}/g, (value) => /^[\w-]{10,}\.[\w-]{3,}\.[\w-]/.test(value)),
  secret('a password in a URL', /:\/\/[^\s:/@]{0,100}:([^\s/]{1,200})(?=@)/g),
  secret('a bearer token', /\bBearer[ \t]{1,8}([\w.~+/=-]{12,})/gi, isRandom),
  secret('a password', /\bAuthorization["']?: ?["']?Basic ([A-Za-z\d+/=]{8,})/gi, (value) =>
    /.[A-Z\d=]/.test(value),
  ),
  secret('an access token', /\bAuthorization["']?: ?["']?Token ([\w.-]{12,})/gi, isRandom),
  secret(
    'a cookie',
    /\bcookie["']?(?:: ?|=| )["'`]?([\w.-]{1,80}=[^\s;"'`]+(?:; ?[\w.-]{1,80}=[^\s;"'`]*){0,100})/gi,
    hasCookieValue,
  ),
  secret('a token in a URL', /:\/\/([\w-]{20,200})(?=@)/g, isSurelySecret),
  secret('a password', /\s(?:-u|--user)[ =]["']?[^\s:]{1,100}:([^\s"']{1,200})/g, isSurelySecret),
  secret('a credential', /--(?:password|token|secret|api-key) ["']?([^\s"']{1,200})/g, isSurelySecret),
  secret(
    'a password',
    assignment('pass(?:word|wd|phrase)|_pass|[_;]pwd'),
    (value, match) => !isOtherPass(match) && isPassword(value, match),
  ),
  secret(
    'a key or token',
    assignment('secret|token|(?:api|access|secret|private|account|auth)[_ -]?key|sess(?:ion_?)?id'),
    (value, match) =>
      isRandom(value) || (/^(?:secret|api)/i.test(match[0]) && match[1] === '=' && isPassword(value, match)),
  ),
  secret(
    'a credential',
    assignment('(?:password|secret|token|_key)(?:_[a-z\\d]{1,16}){0,3}|\\bpass|\\bpwd'),
    (value, [whole]) => isSurelySecret(value) && !/^\w*_(?:id|name|file|path|url|arn|hash)\b/i.test(whole),
  ),
  {
    level: 'personal',
    what: 'an email address',
    pattern: /\b[\w.+-]{1,64}@(?:[a-z\d-]{1,63}\.){1,8}[a-z]{2,24}\b/gi,
    accepts: (value) => !/^git@|\.(?:png|jpe?g|svg|webp|gif|js|ts|md|service)$/i.test(value),
  },
  {
    level: 'personal',
    what: 'a card number',
    pattern: /(?:^|[^\w.-])([2-6]\d{3}(?:\d{9,15}|[ -]\d{6}[ -]\d{4,5}|(?:[ -]\d{4}){3}))(?![\w-])/g,
    accepts: isCardNumber,
  },
];
