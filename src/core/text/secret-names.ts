/** The words by which a label says that its value is a credential. */
import type { Match } from './secret-detector.ts';

/**
 * People choose a `password`, so it may be any word. A machine makes a `key`. A `pin` is a few digits. `pass` is short
 * for a password, and has other meanings too. A `hint` is often no credential at all.
 */
export type Kind = 'password' | 'key' | 'pin' | 'pass' | 'hint';

const NAMES: Record<Kind, string> = {
  password:
    'pass(?:words?|wd|[ -]?phrases?|codes?|wort)|[_;]pwd|(?:_|db|require|store|key|admin|root|user)pass|(?:seed|recovery) phrase|security answer|kennwort|contraseña|mot de passe|senha|wachtwoord|пароль|密码|密碼|パスワード|비밀번호',
  key: 'secret(?:[_ -]?keys?)?|token|(?:api|access|private|account|auth|licen[cs]e|signing|encryption|master|recovery)[_ -]?keys?|(?:recovery|backup|access|door|unlock)[_ ]codes?|(?:2fa|mfa|otp)[_ ](?:seed|key)|sess(?:ion_?)?id|密钥',
  pin: String.raw`\b(?:pin(?: code)?|cv[vc]2?)`,
  pass: String.raw`\b(?:pass|pwd?|secrets)`,
  hint: String.raw`keys?|tokens|credentials?|\b(?:creds|logins?|auth|bearer|pat)`,
};
const WHAT: Record<Kind, string> = {
  password: 'a password',
  key: 'a key or token',
  pin: 'a credential',
  pass: 'a credential',
  hint: 'a credential',
};

/** The source of a pattern. `kindOf` reads its groups. */
export const NAME = `(?:(${NAMES.password})|(${NAMES.key})|(${NAMES.pin})|(${NAMES.pass})|${NAMES.hint})(?![a-z])`;

/** Names that mean something else after these words. One of them is our own "Not a secret" line. */
export const OTHER_MEANING =
  /(?:(?:first|second|last|single|multi|tests?|checks?)_pass|not[ _]a[ _]secret|(?:public|primary|foreign|cache|idempotency)[_ -]?keys?)$/i;

/** Where a credential is used, as in "Password prod". */
export const STAGE = 'prod|production|staging|dev|test|live|old|new';

/** What is listed together with credentials, and is none. */
export const OTHER_FIELD =
  /^(?:user(?: ?name)?|login|e-?mail|account|name|title|host(?:name)?|server|service|system|site|url|port|env(?:ironment)?|owner|notes?|comments?|description|type|format|policy|hash|algorithm|where|location|source|status|date|id|tags|fix|cause|why|rule|task|evidence|guard|stops|allows)$/i;

export interface Span {
  start: number;
  end: number;
}

export function kindOf([, password, key, pin, pass]: RegExpExecArray): Kind {
  return password ? 'password' : key ? 'key' : pin ? 'pin' : pass ? 'pass' : 'hint';
}

export function matchOf(kind: Kind, { start, end }: Span): Match {
  return { level: 'doubtful', what: WHAT[kind], start, end };
}
