/** Guards have to find their ledgers, and a heartbeat its log, whatever is wrong with `data.json`. */
import { parseObject, type JsonObject } from '../json.ts';
import { addTo } from '../maps.ts';
import { legibleSource, sourceProblem } from './sources.ts';
import { NAME_KEYS, settingProblem, type NameLists } from './settings.ts';

const FOLDER_KEYS = ['logsFolder', 'fleetFolder'];
const LIST_KEYS = ['lessonFiles', 'ignoredPaths'];

/** Any word before a colon, or one of our keys that has lost its colon. */
const KEY = new RegExp(
  String.raw`\b(${[...NAME_KEYS, ...FOLDER_KEYS, ...LIST_KEYS].join('|')})\b["'”’]?\s*[:=]?|\b(\w+)["'”’]?\s*:`,
);
const COMMENT_OR_CONFLICT_MARKER = /(?:^|\s)\/\/.*|^[<=>|]{7}.*/gm;
/** A single quote counts only beside punctuation, so that `Dana's notes` stays whole. */
const QUOTE = /["“”„]|(?:^|[\s,[])['‘]|['’](?=\s*(?:[,\]}]|$))/m;
const PUNCTUATION = /^[\s,:[\]{}]*$/;

/**
 * The names and folders that can be made out, in any kind of quotes or none. Every name that stands under a key
 * counts, be it a former one or the other side of a git conflict.
 */
export function legibleSettings(text: string): JsonObject {
  const found = new Map<string, string[]>();
  const bare = text.replace(COMMENT_OR_CONFLICT_MARKER, '');
  const parts = bare.split(KEY);
  for (let at = 1; at < parts.length; at += 3)
    for (const value of valuesIn(parts[at + 2] ?? '')) addTo(found, parts[at] ?? '', value);

  const formerNames: NameLists = {};
  const stored: JsonObject = { formerNames };
  for (const key of FOLDER_KEYS) if (found.has(key)) stored[key] = found.get(key)?.[0];
  for (const key of LIST_KEYS) if (found.has(key)) stored[key] = found.get(key);
  for (const key of NAME_KEYS) {
    const [first, ...others] = (found.get(key) ?? []).filter((name) => settingProblem(key, name) === null);
    if (first !== undefined) stored[key] = first;
    if (others.length > 0) formerNames[key] = others;
  }
  const sources = (bare.match(FLAT_OBJECT) ?? []).flatMap(sourcesIn);
  return sources.length > 0 ? { ...stored, sources } : stored;
}

/** From an opening brace to the next brace that is in no text. */
const FLAT_OBJECT = /\{(?:"[^"\n]*"|[^{}])*/g;

/** Each path starts another source, since the braces between two may be what is missing. */
function sourcesIn(text: string): object[] {
  const whole = parseObject(`${text}}`);
  const found: JsonObject[] = [whole ?? {}];
  const parts = whole ? [] : text.split(KEY);
  for (let at = 1; at < parts.length; at += 3) {
    const [key = '', value = ''] = [parts[at + 1], valuesIn(parts[at + 2] ?? '')[0]];
    if (key === 'path' && found.at(-1)?.path !== undefined) found.push({});
    Object.assign(found.at(-1) ?? {}, { [key]: key === 'dismissed' ? value === 'true' : value });
  }
  return found.map(legibleSource).filter((source) => sourceProblem(source) === null);
}

/** The values between one key and the next. */
function valuesIn(text: string): string[] {
  const pieces = text.split(QUOTE).flatMap((piece) => piece.split('\n'));
  const isQuoted = QUOTE.test(text);
  return (isQuoted ? pieces : pieces.flatMap((piece) => piece.split(/[,[\]{}]/)))
    .filter((piece) => !PUNCTUATION.test(piece))
    .map((piece) => unescaped(piece.trim().replace(/[,}]$/, '')));
}

function unescaped(text: string): string {
  const value = parseObject(`{"value":"${text}"}`)?.value;
  return typeof value === 'string' ? value : text;
}
