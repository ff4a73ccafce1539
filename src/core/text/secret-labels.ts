/**
 * Finds a value by the label that names it a password, key or token. Each label looks only a bounded way around it,
 * so the time grows in line with the text.
 */
import { findInField, LONGEST_FIELD, type Field } from './secret-fields.ts';
import { fitsAlone, fitsLabel, isUnmistakable, type Value } from './secret-fit.ts';
import { findBelow } from './secret-lists.ts';
import { kindOf, matchOf, NAME, OTHER_MEANING, STAGE, type Kind } from './secret-names.ts';
import type { Match } from './secret-detector.ts';
import { cellsOf, findInColumns } from './secret-tables.ts';
import { isPasswordInProse } from './secret-values.ts';

const EVERY_NAME = new RegExp(NAME, 'gi');

/** What may stand before a name that opens its line, its cell, a field's text or a bold label: marks, and up to three words. */
const OPENING =
  /(?:^|[\r\n|]|\*\*|<b>|[:—] |\][+-]? |\[)[ \t>#*_`+-]*(?:\d+[.)] )?(?:[Tt]he )?(?:[\p{L}\d_-]+ ){0,3}\w*$/u;
/** With one of these before it, a name is part of a sentence or of an event, as in "Reset password: …". */
const IN_SENTENCE =
  /(?:\w (?:the|my|our)|\b(?:an?|no|not|if|in|and|or|for|with|without|of|to|about|reset|forgot|wrong|bad|invalid|incorrect|weak|lost|change|rotate|update|enter|check|set|(?!staging|billing|shared|hosting|signing)[a-z]{3,}(?:ed|ing))) (?:[\w-]+ ){0,2}\w*$/i;
const NEW_CLAUSE = 'because|since|when|if|but|so|while|where|whose';
/** What may follow a name within its label: `_PROD`, ` (staging)` or ` for the box`. */
const QUALIFIER = new RegExp(
  String.raw`^(?:(?:_[a-z\d]{1,16}){1,3}|\d| \([^()\r\n]{1,30}\)| (?:${STAGE}|\d)(?=\**:| ?\|)| (?:for|of|on|at|we|I|that)(?: (?!(?:${NEW_CLAUSE}) )[\w.@-]{1,30}){1,5}?(?=\**:|\** ?\|| (?:is|was|are|were)\s))?`,
  'i',
);
/** A longer way from a name to its verb, as in "The key, which Dana made, is …". */
const CLAUSE = new RegExp(
  String.raw`^(?:,? (?:for|of|on|at|in|to|from|we|I|you|they|that|which|used)\b| \(| [—–])(?:(?!\b(?:${NEW_CLAUSE})\b|[.;!?] )[^\r\n]){1,160}`,
  'i',
);
const CLAUSE_VERB = /[ ,)](?:is|was|are|were)(?: now| still)?:? /g;
/** From one value to the next of the same label. */
const TO_NEXT_VALUE = /^["'`”’]?(?: \([^()\r\n]{1,30}\)| (?:for|on) [\w.-]{1,30})?(?:,? (?:and|or)|,)\s/;
const SAME_THING = /^(?:_(?:prod|production|staging|dev|test|old|new|access|key|\d+))+$/i;
const OTHER_THING = /^_(?:id|name|file|path|url|arn|hash)\b/i;

const SPACE = String.raw`[ \t\u00a0]{0,30}`;
const CLOSING_MARKS = String.raw`(?:\\?["'\]]{1,2}|[*_\x60]{1,3}|<\/(?:b|strong)>)?`;
const SIGN = String.raw`${SPACE}(:=|::(?= )|=>|[:=：|]|(?:[—–→]|--?>?)(?=\s))(?!=)`;
const VERB = String.raw`(?:\s{1,8}|(?=['’]s))(is|was|are|were|will be|['’]s|ist|est?|(?:set|changed)(?= to )|to)(?: now| still| (?:(?:re)?set |changed )?to)?:?(?=\s)`;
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

const NEXT_LABEL_CELL = new RegExp(String.raw`\| ?${NAME} ?\|`, 'i');

const LOOK_BACK = 50;
const LOOK_AHEAD = 300;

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
  return matchOf(kind, { start, end });
}

/** A credential among the next few words of a label's sentence, as in "Login: admin / …". */
function valueFurtherOn(text: string, from: number, isInCell: boolean): Value | undefined {
  const sentence = text.slice(from, from + 80).split(/[\r\n]|[.;] /, 1)[0] ?? '';
  return [...sentence.matchAll(/[ :(|]+/g)]
    .slice(0, 4)
    .flatMap(({ 0: gap, index }) => valueAt(text, from + index + gap.length, isInCell) ?? [])
    .find((value) => isUnmistakable(value) && /^[^/=]*$/.test(value.text) && /[A-Z]/.test(value.text));
}

/** Whether a value that is some words away from its name is a credential by its look. */
function fitsFromAfar(kind: Kind, name: string, value: Value): boolean {
  if (kind === 'password') return isPasswordInProse(value.text);
  return isUnmistakable(value) && (!/^keys?$/i.test(name) || value.text.length >= 16);
}

function valueAfterClause(text: string, from: number, kind: Kind, name: string): Value | undefined {
  const clause = CLAUSE.exec(text.slice(from, from + LOOK_AHEAD))?.[0] ?? '';
  return [...clause.matchAll(CLAUSE_VERB)]
    .slice(0, 3)
    .flatMap(({ 0: verb, index }) => valueAt(text, from + index + verb.length) ?? [])
    .find((value) => fitsFromAfar(kind, name, value));
}

/** A value, and those that are listed after it, as in "The passwords are A, B and C". */
function withFollowing(text: string, kind: Kind, name: string, first: Value | undefined): Match[] {
  const found: Match[] = [];
  let value: Value | null | undefined = first;
  while (value) {
    const match = toMatch(text, kind, value);
    found.push(match);
    const gap = TO_NEXT_VALUE.exec(text.slice(match.end, match.end + LOOK_BACK))?.[0];
    value = gap ? valueAt(text, match.end + gap.length) : null;
    const isListed = value?.isQuoted && /s$/i.test(name) && fitsAlone(kind, value);
    if (value && !isListed && !fitsFromAfar(kind, name, value)) break;
  }
  return found;
}

/** The cells beside a label. After the first, a plain word may be a note, unless the first is a plain word too. */
function findInRow(field: Field, row: string, start: number): Match[] {
  // A further label reads the rest of the row itself.
  const [first, ...others] = cellsOf(`|${row.split(NEXT_LABEL_CELL, 1)[0]}`, start - 1);
  if (!first) return [];
  const found = findInField(field, first.text, first.start);
  const isAlike = (text: string): boolean =>
    found.length > 0 && !isPasswordInProse(first.text) && /^[a-z ]+$/.test(text);
  return [
    ...found,
    ...others.flatMap(({ text, start: at }) =>
      findInField(isAlike(text) ? field : { ...field, tie: 'far' }, text, at),
    ),
  ];
}

/** A name in the text, with what stands around it. */
interface Place {
  kind: Kind;
  name: string;
  /** Its line up to the name, or the end of that. */
  before: string;
  /** What makes it a label, if it opens its line, its cell or a field's text. */
  opening: string | undefined;
  /** From the name to the value, and the sign or the verb in that. */
  gap: string;
  joint: string;
  isVerb: boolean;
  /** Where the value would start. */
  start: number;
}

function placeOf(text: string, match: RegExpExecArray): Place | null {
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
  return {
    kind: qualifier.startsWith('_') && !SAME_THING.test(qualifier) ? 'hint' : kindOf(match),
    name,
    before: before.slice(before.lastIndexOf('\n') + 1).replace(/^\ufeff/, ''),
    opening: OPENING.exec(before.replace(/^\ufeff/, ''))?.[0],
    gap,
    joint: sign ?? tagEnd ?? verb ?? (/(?:^|\s)--[\w-]*$/.test(before) ? '--' : ''),
    isVerb: verb !== undefined,
    start: index + name.length + qualifier.length + gap.length,
  };
}

function isHeaderRow(text: string, { joint, start }: Place): boolean {
  return joint === '|' && /^.*\r?\n[ |:]*-[ |:-]*(?:[\r\n]|$)/.test(text.slice(start, start + LOOK_AHEAD));
}

/** The field whose own label this is, if it is one. */
function fieldAt(text: string, place: Place): Field | null {
  const { kind, name, before, opening, gap, joint, isVerb, start } = place;
  if (opening === undefined || isVerb || isHeaderRow(text, place)) return null;
  const isMarked = joint === '|' || joint === '::' || /\*\*|__|<\//.test(gap) || /\[!\w+\]/.test(before);
  const isInSentence = IN_SENTENCE.test(opening);
  if (isInSentence && !isMarked) return null;
  // After a user's name, "pass" has one meaning.
  const isShort = /^pass$/i.test(name)
    ? /\b(?:user(?:name)?|login)\W{0,2}:/i.test(text.slice(Math.max(0, start - 2 * LOOK_BACK), start))
    : isMarked && /^pwd?$/i.test(name);
  return { kind: isShort ? 'password' : kind, name, tie: isMarked && !isInSentence ? 'marked' : 'plain' };
}

function findBeside(text: string, field: Field, { before, joint, start }: Place): Match[] {
  const line = /^.*/.exec(text.slice(start, start + LONGEST_FIELD + LOOK_AHEAD))?.[0] ?? '';
  if (joint === '|') return findInRow(field, line, start);
  if (!(field.tie === 'marked' ? /^[^>]/ : /^[:：]+$/).test(joint)) return [];
  // The words after a heading's colon are a title, and so are those in a link to that heading.
  const isTitle = /^#+ |\[\[[^\]]*$/.test(before);
  const end = before.includes('[') && !/\][^[]*$/.test(before) ? /\s\|\s|[\]|]/ : /\s\|(?:\s|$)/;
  return findInField(isTitle ? { ...field, tie: 'far' } : field, line.split(end, 1)[0] ?? '', start);
}

/** A value that a name stands near, in a sentence or in code. */
function valueNear(text: string, place: Place): Value | undefined {
  const { kind, name, opening, gap, joint, isVerb, start } = place;
  const isInCell = joint === '|';
  const down = TO_LINE_BELOW.exec(text.slice(start, start + LOOK_AHEAD))?.[0];
  if (down !== undefined && !isVerb) {
    const value = isInCell || joint === '=' ? null : valueAt(text, start + down.length);
    if (!value) return undefined;
    const isLabel = opening !== undefined && (/[:：]/.test(joint) || /#|\*\*/.test(opening));
    const isAlone = isLabel && /^[ \t]*(?:[\r\n]|$)/.test(value.after);
    const fits = isAlone ? fitsAlone(kind, value) : /password|key/.test(kind) && isUnmistakable(value);
    return fits ? value : undefined;
  }

  const standsAlone = opening !== undefined && !isHeaderRow(text, place);
  const first = valueAt(text, start + (down?.length ?? 0), isInCell);
  if (first && fitsLabel({ kind, name, joint, standsAlone, isTight: !/\s/.test(gap) }, first)) return first;
  return joint === '' || joint === '--' || /^keys?$/i.test(name)
    ? undefined
    : valueFurtherOn(text, start, isInCell);
}

export function findByLabel(text: string): Match[] {
  const found: Match[][] = [];
  let hasName = false;
  let listEnd = 0;
  for (let match = EVERY_NAME.exec(text); match; match = EVERY_NAME.exec(text)) {
    hasName = true;
    const [name, end] = [match[0], EVERY_NAME.lastIndex];
    const place = placeOf(text, match);
    const field = place && fieldAt(text, place);
    let own: Match[] = [];
    if (place && field) {
      const lineEnd = /^(?:[|>]-?)?(?=[\r\n])/.exec(text.slice(place.start, place.start + 3))?.[0];
      const isLabel = field.tie === 'marked' || /[:：]/.test(place.joint) || /^#+ /.test(place.before);
      if (lineEnd === undefined) own = findBeside(text, field, place);
      // A list within a list has been read with it.
      else if (isLabel && place.joint !== '|' && end >= listEnd) {
        const list = findBelow(text, place.start + lineEnd.length, { ...field, opening: place.before });
        found.push(list.found);
        listEnd = list.end;
      }
    }
    if (own.length === 0) {
      const kind = place?.kind ?? kindOf(match);
      const value = (place && valueNear(text, place)) ?? valueAfterClause(text, end, kind, name);
      own = withFollowing(text, kind, name, value);
    }
    if (own.length === 0) continue;
    found.push(own);
    EVERY_NAME.lastIndex = Math.max(end, own.at(-1)?.end ?? 0);
  }
  return hasName ? [...found.flat(), ...findInColumns(text)] : [];
}
