/**
 * Finds a value by the label that names it a password, key or token. Each label looks only a bounded way around it,
 * so the time grows in line with the text.
 */
import { fitsAlone, fitsLabel, isUnmistakable, type Kind, type Value } from './secret-fit.ts';
import type { Match } from './secret-patterns.ts';
import { mayBePassword } from './secret-values.ts';

const NAMES: Record<Kind, string> = {
  password:
    'pass(?:words?|wd|phrase|code|wort)|[_;]pwd|(?:_|db|require|store|key|admin|root|user)pass|kennwort|contraseña|mot de passe|senha|wachtwoord|пароль|密码|密碼|パスワード|비밀번호',
  key: 'secret(?:[_ -]?key)?|token|(?:api|access|private|account|auth|licen[cs]e|signing|encryption|master)[_ -]?keys?|sess(?:ion_?)?id|密钥',
  pass: String.raw`\b(?:pass|pwd?)`,
  hint: String.raw`key|credentials?|\b(?:creds|login|pin|auth|bearer|pat|(?:recovery|backup) code)`,
};
const WHAT: Record<Kind, string> = {
  password: 'a password',
  key: 'a key or token',
  pass: 'a credential',
  hint: 'a credential',
};
const NAME = `(?:(${NAMES.password})|(${NAMES.key})|(${NAMES.pass})|${NAMES.hint})(?![a-z])`;
const EVERY_NAME = new RegExp(NAME, 'gi');

/** Names that mean something else after these words. One of them is our own "Not a secret" line. */
const OTHER_MEANING =
  /(?:(?:first|second|last|single|multi|tests?|checks?)_pass|not[ _]a[ _]secret|(?:public|primary|foreign|cache|idempotency)[_ -]?key)$/i;
/** What may stand before a name that opens its line, its cell, a field's text or a bold label: marks, and up to three words. */
const OPENING =
  /(?:^|[\r\n|]|\*\*|<b>|[:—\]] |\[)[ \t>#*_`+-]*(?:\d+[.)] )?(?:[Tt]he )?(?:[\p{L}\d_-]+ ){0,3}\w*$/u;
/** What may follow a name within its label: `_PROD`, ` (staging)` or ` for the box`. */
const QUALIFIER =
  /^(?:(?:_[a-z\d]{1,16}){1,3}|\d| \([^()\r\n]{1,30}\)| (?:for|of|on|at|we|I|that)(?: [\w.@-]{1,30}){1,5}?(?=\**:| is\s| was\s))?/i;
const SAME_THING = /^(?:_(?:prod|production|staging|dev|test|old|new|access|key|\d+))+$/i;
const OTHER_THING = /^_(?:id|name|file|path|url|arn|hash)\b/i;

const SPACE = String.raw`[ \t\u00a0]{0,30}`;
const CLOSING_MARKS = String.raw`(?:\\?["'\]]{1,2}|[*_\x60]{1,3}|<\/(?:b|strong)>)?`;
const SIGN = String.raw`${SPACE}(:=|::(?= )|=>|[:=：|]|(?:[—–→]|--?>?)(?=\s))(?!=)`;
const VERB = String.raw`(?:\s{1,8}|(?=['’]s))(is|was|will be|['’]s|ist|est?|(?:set|changed)(?= to )|to)(?: now| still| (?:(?:re)?set |changed )?to)?:?(?=\s)`;
/** From the end of a label to its value. The group that matches is the joint. */
const TO_VALUE = new RegExp(
  String.raw`^${CLOSING_MARKS}(?:${SIGN}|(>)|${VERB}|(?=\s))(?:[*_]{1,3}(?=\s)|\*\*(?=\w)|<\/(?:b|strong)>)?${SPACE}`,
);
/** From the end of a label's line to a value below it, past any fence, bullet or quote mark. */
const TO_LINE_BELOW = /^(?:[|>]-?)?[\r\n]\s{0,60}(?:(?:```|~~~)\w{0,20}\s{1,30})?(?:[-*+>] )?/;

const QUOTED = /^(\*\*|\\?["']|[`“‘])([^\r\n]{1,200}?)(?:\1|[”’])/;
const WORD = /^[^\s"'`]+(?:["'](?=\w)[^\s"'`]+)*/;
/** Where a word gives way to an address's next parameter, a closing tag or the end of a link. */
const WORD_BREAK = /[&;][\w-]+=|<\/|\]\]|\)?\]\(/;
const REST_OF_WORD = /[^\s"'`|]*/y;

const LOOK_BACK = 50;
const LOOK_AHEAD = 300;

function kindOf([, password, key, pass]: RegExpExecArray): Kind {
  return password ? 'password' : key ? 'key' : pass ? 'pass' : 'hint';
}

/** The quoted text or the word that starts at this offset, without the punctuation of the sentence around it. */
function valueAt(text: string, start: number, isInCell = false): Value | null {
  const ahead = text.slice(start, start + LOOK_AHEAD);
  const [whole = '', opening = '', quoted] = QUOTED.exec(ahead) ?? [];
  // Such a quote closes something earlier, as in "set `password=` and `user`", or opens an empty value.
  if (/^(?: |["'][,)])/.test(quoted ?? '')) return null;
  if (quoted)
    return {
      start: start + opening.length,
      text: quoted,
      isQuoted: opening !== '**',
      after: ahead.slice(whole.length),
    };
  const endsAtBar = isInCell || /^[^[]*\]\]/.test(ahead);
  const word = WORD.exec(endsAtBar ? (ahead.split('|', 1)[0] ?? '') : ahead)?.[0].split(WORD_BREAK, 1)[0];
  const bare = word?.replace(/[.,;:?)\]}*_|。，]{1,4}$/, '');
  return bare ? { start, text: bare, isQuoted: false, after: ahead.slice(bare.length) } : null;
}

function toMatch(text: string, kind: Kind, { start, text: value }: Value): Match {
  let end = start + value.length;
  // The value was judged by its start, and goes on.
  if (value.length > LOOK_AHEAD - 5) {
    REST_OF_WORD.lastIndex = end;
    end += REST_OF_WORD.exec(text)?.[0].length ?? 0;
  }
  return { level: 'doubtful', what: WHAT[kind], start, end };
}

/** Four or more plain words on their own, none of which describes a password. */
function phraseAt(text: string, start: number): Value | undefined {
  const ahead = text.slice(start, start + LOOK_AHEAD);
  const phrase = /^[a-z]{3,12}(?: [a-z]{3,12}){3,11}(?=[ \t]*(?:[\r\n|]|$))/.exec(ahead)?.[0];
  return phrase && mayBePassword(phrase) ? { start, text: phrase, isQuoted: false, after: '' } : undefined;
}

/** A credential among the next few words of a label's sentence, as in "Login: admin / …". */
function valueFurtherOn(text: string, from: number, isInCell: boolean): Value | undefined {
  const sentence = text.slice(from, from + 80).split(/[\r\n]|[.;] /, 1)[0] ?? '';
  return [...sentence.matchAll(/[ :(|]+/g)]
    .slice(0, 4)
    .flatMap(({ 0: gap, index }) => valueAt(text, from + index + gap.length, isInCell) ?? [])
    .find((value) => isUnmistakable(value) && /^[^/=]*$/.test(value.text) && /[A-Z]/.test(value.text));
}

function findAfterName(text: string, match: RegExpExecArray): Match | null {
  const { 0: name, index } = match;
  const ahead = text.slice(index + name.length, index + LOOK_AHEAD);
  const qualifier = QUALIFIER.exec(ahead)?.[0] ?? '';
  const [gap, sign, tagEnd, verb] = TO_VALUE.exec(ahead.slice(qualifier.length)) ?? [];
  if (gap === undefined || OTHER_THING.test(qualifier)) return null;
  // The stop keeps a cut from reading as the start of a line.
  const before = index > LOOK_BACK ? `.${text.slice(index - LOOK_BACK, index)}` : text.slice(0, index);
  // A tag is followed by other tags.
  if (/\s#$|^#$/.test(before) && /^ +#/.test(ahead)) return null;
  if (OTHER_MEANING.test(before.slice(-14) + name)) return null;

  const kind = qualifier.startsWith('_') && !SAME_THING.test(qualifier) ? 'hint' : kindOf(match);
  const joint = sign ?? tagEnd ?? verb ?? (/(?:^|\s)--[\w-]*$/.test(before) ? '--' : '');
  const opening = OPENING.exec(before)?.[0];
  const start = index + name.length + qualifier.length + gap.length;
  const isInCell = joint === '|';

  const down = TO_LINE_BELOW.exec(ahead.slice(qualifier.length + gap.length))?.[0];
  if (down !== undefined && !verb) {
    const value = isInCell || joint === '=' ? null : valueAt(text, start + down.length);
    if (!value) return null;
    const isLabel = opening !== undefined && (/[:：]/.test(joint) || /#|\*\*/.test(opening));
    const isAlone = isLabel && /^[ \t]*(?:[\r\n]|$)/.test(value.after);
    const fits = isAlone
      ? fitsAlone(kind, value)
      : kind !== 'hint' && kind !== 'pass' && isUnmistakable(value);
    return fits ? toMatch(text, kind, value) : null;
  }

  // Beside a header stands another header.
  const standsAlone =
    opening !== undefined && !(isInCell && /^.*\r?\n[ |:]*-[ |:-]*(?:[\r\n]|$)/.test(ahead));
  const first = valueAt(text, start + (down?.length ?? 0), isInCell);
  if (first && fitsLabel({ kind, name, joint, standsAlone, isTight: !/\s/.test(gap) }, first))
    return toMatch(text, kind, first);
  if (joint === '' || joint === '--' || /^key$/i.test(name)) return null;
  const phrase = kind === 'password' && standsAlone && !verb ? phraseAt(text, start) : undefined;
  const value = phrase ?? valueFurtherOn(text, start, isInCell);
  return value ? toMatch(text, kind, value) : null;
}

const DELIMITER_ROW = /^(?=.{0,200}\|)[ \t>|:]{0,40}-[ \t|:-]*$/gm;
/** A short header that ends in a name, such as "Staging password (old)". */
const HEADER = new RegExp(String.raw`^[*_\x60]*(?:\S+ ){0,3}?\w*?${NAME}(?: \(.*\))?[*_\x60:]*$`, 'i');

/** The cells of a table's line, each with the offset of its text. */
function cellsOf(line: string, offset: number): { text: string; start: number }[] {
  const indent = /^[ \t>]*\|?/.exec(line)?.[0].length ?? 0;
  let at = offset + indent;
  return line
    .slice(indent)
    .replaceAll('\\|', '\\.')
    .split('|')
    .map((cell) => {
      const start = at + cell.length - cell.trimStart().length;
      at += cell.length + 1;
      return { text: cell.trim(), start };
    });
}

/** The cells under each header that names a credential. */
function findInColumns(text: string): Match[] {
  const found: Match[] = [];
  const row = /\r?\n([^\r\n|]*\|.*)/y;
  let done = 0;
  for (const { 0: delimiter, index } of text.matchAll(DELIMITER_ROW)) {
    if (index < done || text[index - 1] !== '\n') continue;
    const kinds = cellsOf(text.slice(text.lastIndexOf('\n', index - 2) + 1, index), 0).map((header) => {
      const name = header.text.length < LOOK_BACK ? HEADER.exec(header.text) : null;
      return name && !OTHER_MEANING.test(header.text) ? kindOf(name) : null;
    });
    if (!kinds.some(Boolean)) continue;
    row.lastIndex = index + delimiter.length;
    for (let line = row.exec(text)?.[1]; line !== undefined; line = row.exec(text)?.[1]) {
      done = row.lastIndex;
      cellsOf(line, done - line.length).forEach((cell, column) => {
        const kind = kinds[column];
        const value = kind && valueAt(cell.text, 0);
        if (!kind || !value) return;
        const fits = /\w/.test(value.after) ? isUnmistakable(value) : fitsAlone(kind, value);
        if (fits) found.push(toMatch(text, kind, { ...value, start: cell.start + value.start }));
      });
    }
  }
  return found;
}

export function findByLabel(text: string): Match[] {
  const found: Match[] = [];
  let hasName = false;
  for (let name = EVERY_NAME.exec(text); name; name = EVERY_NAME.exec(text)) {
    hasName = true;
    const match = findAfterName(text, name);
    if (!match) continue;
    found.push(match);
    EVERY_NAME.lastIndex = match.end;
  }
  return hasName && text.includes('|') ? [...found, ...findInColumns(text)] : found;
}
