/**
 * Finds what is known by its own form, or by the command or address that it stands in. Every repetition is
 * either bounded or ends its pattern, so the time grows in line with the text.
 */
import { IN_COMMANDS } from './secret-commands.ts';
import {
  doubtful,
  password,
  sure,
  type Detector,
  type DetectorGroup,
  type Match,
} from './secret-detector.ts';
import {
  isHashOrId,
  isLiteral,
  isMixedPassword,
  isNumberedWord,
  isRandom,
  isScrambled,
  mayBeQuotedPassword,
} from './secret-values.ts';

/** For a value that a sentence names in passing, as in "use … as the password". */
function isAside(value: string, { index, input }: RegExpExecArray): boolean {
  const isOfPassword = /password/i.test(input.slice(index, index + value.length + 40));
  return (
    (isScrambled(value) && !isHashOrId(value)) ||
    (isOfPassword && isMixedPassword(value) && !isNumberedWord(value))
  );
}

function hasCookieValue(cookies: string): boolean {
  return cookies.split(/; ?/).some((cookie) => {
    const [name = '', value = ''] = cookie.split('=');
    if (/^(?:domain|path|expires|max-age|samesite)$/i.test(name)) return false;
    return isRandom(value) || (/sess|sid|auth|token/i.test(name) && value.length >= 6 && isLiteral(value));
  });
}

/** The first digits and the lengths that the card networks issue. */
const ISSUED =
  /^(?:4\d{15}(?:\d{3})?|(?:5[1-5]|2[2-7]|35|6[045])\d{14}|62\d{14,17}|3[47]\d{13}|3[0689]\d{12})$/;
const NAMES_AN_ID =
  /(?:[/#=]|(?:\b|_)(?:id|ts|time|timestamp|order|run|job|build|trace|tracking|imei)\W{0,4}|[a-z]Id\W{0,4})$/i;

function isCardNumber(value: string, { index, input }: RegExpExecArray): boolean {
  const digits = value.replace(/\D/g, '');
  const checksum = [...digits]
    .reverse()
    .map(Number)
    .reduce((total, digit, at) => total + (at % 2 ? ((digit * 2) % 10) + +(digit > 4) : digit), 0);
  if (!ISSUED.test(digits) || checksum % 10 !== 0) return false;
  // One in ten long numbers passes the checksum, so an unbroken one is judged by the words before it.
  const before = input.slice(Math.max(0, index - 20), index + 1);
  return digits !== value || /card|\bcc|\bpan\b/i.test(before) || !NAMES_AN_ID.test(before);
}

const KEY_BREAK = String.raw`(?:[\s>"',+]|\\[rn]){1,40}`;
const KEY_LINE = String.raw`(?:[A-Za-z\d+/=]{16,}|(?:Proc-Type|DEK-Info|Version|Comment): [^\r\n\\]{1,100})`;
const KEY_END = String.raw`(?:(?:[A-Za-z\d+/=\s>"',]|\\[rn]){0,100}-----END [A-Z ]{0,40}-----)?`;

/** Of two matches, the earlier names it. */
const GROUPS: readonly DetectorGroup[] = [
  [
    /-----BEGIN/,
    [
      sure(
        'a private key',
        new RegExp(
          `-----BEGIN [A-Z ]{0,20}PRIVATE KEY[A-Z ]{0,6}-----(?:(?:${KEY_BREAK})?${KEY_LINE}){1,400}${KEY_END}`,
          'g',
        ),
        () => true,
      ),
    ],
  ],
  [
    /[-_][\w-]{11}|A[KS]IA|AIza|ya29|SG\.|eyJ|:AA|\.com\/(?:services|api)/,
    [
      sure('an Anthropic key', /\bsk-ant-[\w-]{20,}/g, isRandom),
      sure('an API key', /\b(?:sk-|xai-|pplx-|gsk_|r8_)[\w-]{20,}/g, isRandom),
      sure('a GitHub token', /(?:gh[pousr]_[A-Za-z\d]{20,}|github_pat_\w{22,})/g),
      sure('a GitLab token', /\bglpat-[\w-]{20,}/g),
      sure('an AWS access key', /\bA[KS]IA[A-Z\d]{16}\b/g),
      sure('a Google key', /\b(?:AIza|ya29\.|GOCSPX-)[\w-]{28,}/g),
      sure('a Slack token', /\b(?:xox[abeprs]|xapp)-\d[\w-]{10,}/g),
      sure('a Stripe key', /\b(?:[sr]k_(?:live|test)|whsec)_[A-Za-z\d]{16,}/g),
      sure('a SendGrid key', /\bSG\.[\w-]{22}\.[\w-]{20,}/g),
      sure(
        'an access token',
        /\b(?:(?:npm|hf|ntn|shpat|dop_v1|lin_api)_[A-Za-z\d]{30,}|pypi-AgE[\w-]{30,})/g,
      ),
      sure('a Telegram bot token', /\d{8,10}:AA[\w-]{30,}/g),
      sure(
        'a webhook address',
        /(?:hooks\.slack\.com\/services|discord\.com\/api\/webhooks)\/([\w/-]{24,})/g,
      ),
      sure('a JSON web token', /\beyJ[\w.-]{20,}/g, (value) => /^[\w-]{10,}\.[\w-]{3,}\.[\w-]/.test(value)),
    ],
  ],
  [
    /:\/\/[^\s/]{1,300}@|[?&;](?:key|sig|auth|code|appid|[\w-]{0,10}[Ss]ignature)=/,
    [
      doubtful('a password in a URL', /:\/\/[^\s:/@]{0,100}:([^\s/]{1,200})(?=@)/g, isLiteral),
      doubtful('a token in a URL', /:\/\/([\w-]{20,200})(?=@)/g, isScrambled),
      doubtful(
        'a key in a URL',
        /[?&;](?:key|sig|auth|code|appid|[\w-]{0,10}[Ss]ignature)=([\w%+/=~-]{16,})/g,
        isRandom,
      ),
    ],
  ],
  [
    /bearer|authorization|cookie|identified/i,
    [
      doubtful('a bearer token', /\bBearer[ \t]{1,8}([\w.~+/=-]{11,}[\w=])/gi, isRandom),
      doubtful('a password', /\bAuthorization[^\w\r\n]{1,8}Basic ([A-Za-z\d+/=]{8,})/gi, (value) =>
        /.[A-Z\d=]/.test(value),
      ),
      doubtful(
        'an access token',
        /\bAuthorization["'*]{0,2}:[ "'`*]{0,5}(?:\w{1,10} )?([\w.-]{11,}\w)/gi,
        isScrambled,
      ),
      doubtful(
        'a cookie',
        /\bcookie["'*]{0,2}(?::(?:\*\*)? ?|=| )["'`]?([\w.-]{1,80}=[^\s;"'`]+(?:; ?[\w.-]{1,80}=[^\s;"'`]*){0,100})/gi,
        hasCookieValue,
      ),
      doubtful(
        'a password',
        /\bidentified (?:with \w{1,40} )?by ["']([^\r\n"']{1,200})(?=["'])/gi,
        mayBeQuotedPassword,
      ),
    ],
  ],
  ...IN_COMMANDS,
  [
    /(?:pass(?:word)?|secret|token|key)(?:\(["']|["']?(?:,| value=|\s{1,40}value:)| \()/i,
    [
      // As in `setPassword("…")`, `define('DB_PASSWORD', '…')`, and a name with its value in XML or YAML.
      password(
        /(?:(?:set|with)_?[Pp]assword\(|_PASS(?:WORD)?["'], ?|[Pp]assword" value=)["']([^\r\n"']{1,200})(?=["'])/g,
      ),
      password(/_(?:PASS(?:WORD)?|SECRET|TOKEN|API_KEY)["']?\s{1,40}value: ["']?([^\s"']+)/g),
      doubtful(
        'a credential',
        /\b(?:password|secret|token|api key)(?:, | \()`?([^\s`,()]{6,200})(?=`?[,)])/gi,
        isAside,
      ),
    ],
  ],
  [
    / (?:is|was|as) (?:the|my|our|your) (?:\w{1,20} )?(?:password|api key|token)/i,
    [
      doubtful(
        'a credential',
        /(?:^|\s)["'`]?([^\s"'`]{6,200})(?=["'`]? (?:is|was|as) (?:the|my|our|your) (?:\w{1,20} )?(?:password|api key|token)(?! ?\w*(?:hash|field|name|file|id)\b))/gi,
        isAside,
      ),
    ],
  ],
  [
    /cred(?:s|ential)|log ?in|user(?:name)? ?\/ ?pass/i,
    [
      // A user's name, then the password.
      password(
        /\b(?:cred(?:s|entials?)(?: are)?|log ?in(?: with| as| is)?|user(?:name)? ?\/ ?pass(?:word)?)[:* ]{1,6}`?[\w.@-]{1,60}(?:`? \/ `?|[/:])([^\s"'`/]{5,200}[^\s"'`/.,;)])(?![\w/])/gi,
        isMixedPassword,
      ),
    ],
  ],
  [
    /\d{4}[\s.–-]{0,8}\d{4}[\s.–-]{0,8}\d{2}/,
    [
      {
        level: 'card',
        what: 'a card number',
        pattern:
          /(?:^|[^A-Za-z\d.-])([2-6]\d{3}(?:\d{10,15}|(?:\s{1,8}|-)\d{6}(?:\s{1,8}|-)\d{4,5}|(?:(?:\s{1,8}|[.–-])\d{4}){3}))(?![A-Za-z\d]|[.-]\w)/g,
        accepts: isCardNumber,
      },
    ],
  ],
];

const EMAIL_ADDRESS: Detector = {
  level: 'address',
  what: 'an email address',
  pattern: /\b[\w.+-]{1,64}@(?:[a-z\d-]{1,63}\.){1,8}[a-z]{2,24}\b/gi,
  accepts: (value) => !/^git@|\.(?:png|jpe?g|svg|webp|gif|js|ts|md|service)$/i.test(value),
};

/** How much of a value is judged. */
const SAMPLE_LENGTH = 2000;

function find(text: string, { level, what, pattern, accepts }: Detector): Match[] {
  const found: Match[] = [];
  // `matchAll` copies its pattern, which costs more than searching a short text.
  for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
    const value = match.at(-1) ?? '';
    const end = pattern.lastIndex;
    if (accepts(value.slice(0, SAMPLE_LENGTH), match))
      found.push({ level, what, start: end - value.length, end });
    // A card number may start inside a run of digit groups that is not one.
    else if (level === 'card') pattern.lastIndex = match.index + 2;
  }
  return found;
}

export function findByPattern(text: string): Match[] {
  return GROUPS.flatMap(([mark, detectors]) =>
    mark.test(text) ? detectors.flatMap((detector) => find(text, detector)) : [],
  );
}

export function findEmailAddresses(text: string): Match[] {
  return find(text, EMAIL_ADDRESS);
}
