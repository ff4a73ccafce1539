/**
 * Finds what is known by its own form, or by the command or address that it stands in. Every repetition is
 * either bounded or ends its pattern, so the time grows in line with the text.
 */
import {
  isHashOrId,
  isLiteral,
  isMixedPassword,
  isNumberedWord,
  isPasswordLike,
  isRandom,
  isScrambled,
  mayBePassword,
} from './secret-values.ts';

export interface Match {
  /**
   * - `sure`: a credential by its own form. It is refused and masked.
   * - `doubtful`: a credential by where it stands. The same, until a person says that it is no secret.
   * - `card`: saved, but masked.
   * - `address`: saved and shown. It only earns a warning.
   */
  level: 'sure' | 'doubtful' | 'card' | 'address';
  /** For messages, such as "a GitHub token". */
  what: string;
  start: number;
  end: number;
}

interface Detector extends Pick<Match, 'level' | 'what'> {
  /** Its last group, or without groups the whole match, is the value. The value ends the match. */
  pattern: RegExp;
  accepts: (value: string, match: RegExpExecArray) => boolean;
}

function sure(what: string, pattern: RegExp, accepts: Detector['accepts'] = isLiteral): Detector {
  return { level: 'sure', what, pattern, accepts };
}

function doubtful(what: string, pattern: RegExp, accepts: Detector['accepts']): Detector {
  return { level: 'doubtful', what, pattern, accepts };
}

function password(pattern: RegExp, accepts: Detector['accepts'] = mayBePassword): Detector {
  return doubtful('a password', pattern, accepts);
}

/** For a value that a sentence names in passing, as in "use … as the password". */
function isAside(value: string, { index, input }: RegExpExecArray): boolean {
  const isOfPassword = /password/i.test(input.slice(index, index + value.length + 40));
  return (
    (isScrambled(value) && !isHashOrId(value)) ||
    (isOfPassword && isMixedPassword(value) && !isNumberedWord(value))
  );
}

/** The password that one of these programs is given after `option`. */
function argument(programs: string, option: string, accepts: Detector['accepts'] = isArgument): Detector {
  const between = String.raw`(?:[ \t](?:[^\r\n|;&\x60]|\\\r?\n){0,200}?)??[ \t]`;
  const value = String.raw`(["']?)((?:(?!\1)[^\r\n]){1,200}(?=\1)|[^\s"'\x60]+)`;
  return password(new RegExp(`\\b(?:${programs})${between}(?:${option})${value}`, 'g'), accepts);
}

/** After an option and a space, a plain word may be prose, as in "sshpass -p exposes it". */
function isArgument(value: string, { 0: whole, 1: quote, index, input }: RegExpExecArray): boolean {
  const end = index + whole.length;
  const isInCommand = quote !== '' || /^ (?:-|ssh|scp|sftp|rsync)/.test(input.slice(end, end + 7));
  return isInCommand ? mayBePassword(value) : isPasswordLike(value);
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

/** A group's first pattern is a quick test that spares most texts its detectors. Of two matches, the earlier names it. */
const GROUPS: readonly [RegExp, Detector[]][] = [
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
        mayBePassword,
      ),
    ],
  ],
  [
    /[ \t]-(?:[A-Za-z]{0,5}[abpPuUw]|-(?:proxy-)?user|S\b)/,
    [
      argument(
        'mysql[a-z]{0,6}|mariadb(?:-[a-z]{1,6})?|7z[ar]?|unrar|rar',
        String.raw`-p(?!\d+:\d)`,
        mayBePassword,
      ),
      argument('sshpass', '-p ?'),
      argument('mongo[a-z]{0,7}|(?:docker|podman|az|oc|cf|registry) login', '-p '),
      argument('redis-cli', '-a '),
      argument('sqlcmd|bcp|zip|unzip|mosquitto_[ps]ub|ipmitool', '-P '),
      argument('ldap[a-z]{3,6}', '-w '),
      argument('smbclient', String.raw`-U [^\s%]{1,100}%`, mayBePassword),
      argument('htpasswd', String.raw`-[A-Za-z]{0,3}b[A-Za-z]{0,3} (?:\S{1,100} ){1,2}`),
      doubtful(
        'a password',
        /[ \t](?:-[A-Za-z]{0,4}u ?|-U |--(?:proxy-)?user[ =])["']?[^\s:]{1,100}:([^\s"'`]+)/g,
        (value, { index, input }) =>
          /\b(?:curl|wget)\b/.test(input.slice(Math.max(0, index - 200), index))
            ? mayBePassword(value)
            : isScrambled(value) && !isHashOrId(value),
      ),
    ],
  ],
  [
    /sudo -S|chpasswd|-stdin|sqlplus|jdbc:oracle|@tcp\(|SecureString|auth ?= ?\(|Auth\(/,
    [
      password(
        /\becho (?:-n )?["']?(?:\w{1,32}:)?([^\s"'|]{1,200})(?=["']? ?\| ?(?:sudo -S|(?:sudo )?chpasswd|[^\r\n|]{0,100}--password-stdin))/g,
      ),
      password(/(?:\bsqlplus (?:-\w )?|jdbc:oracle:\w{1,10}:)\w{1,40}\/([^\s"'`]{1,100}(?=@)|[^\s"'`]+)/g),
      password(/\w:([^\s:@]{1,100})(?=@tcp\()/g),
      password(/\bConvertTo-SecureString (?:-String )?["']([^\r\n"']{1,200})(?=["'])/g),
      password(/(?:\bauth ?= ?|BasicAuth)\([^\s,]{1,100}, ?["']([^\r\n"']{1,200})(?=["'])/g),
    ],
  ],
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
    /\d{4}[\s.-]{0,8}\d{4}[\s.-]{0,8}\d{2}/,
    [
      {
        level: 'card',
        what: 'a card number',
        pattern:
          /(?:^|[^A-Za-z\d.-])([2-6]\d{3}(?:\d{10,15}|(?:\s{1,8}|-)\d{6}(?:\s{1,8}|-)\d{4,5}|(?:(?:\s{1,8}|[.-])\d{4}){3}))(?![A-Za-z\d]|[.-]\w)/g,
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
