import { FIELD_KEYS, FIELDS, isStory, type FieldKey } from '../fields.ts';
import { OTHER_LANGUAGES } from './other-languages.ts';

const KNOWN = new Map(
  FIELD_KEYS.flatMap((key) =>
    [FIELDS[key].labels, ...Object.values(OTHER_LANGUAGES).map((labels) => labels[key])]
      .flatMap((labels) => labels?.split('|') ?? [])
      .map((label, rank) => [label.toLowerCase().replace('-', ' '), { key, rank }] as const),
  ),
);

/** Words that people put before a label without changing what it means. */
const QUALIFIER = /^(?:the|my|our|key|new|main|actual|real|general|permanent|preventive|applied) /;

function lookUp(label: string): { key: FieldKey; rank: number } | undefined {
  const exact = KNOWN.get(label.toLowerCase());
  if (exact) return exact;
  const words = label
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .toLowerCase()
    .normalize('NFC')
    .replace('’', "'")
    .replace(/[(（].*/s, '')
    .replace(/^[^\p{L}]+/u, '')
    .replace(/[\s_:：?.-]+/g, ' ')
    .trim();
  return KNOWN.get(words) ?? lookUpLoosely(words);
}

/** "Permanent rule" is a rule, and "Cause & fix" goes by its first half. A history line needs its exact label. */
function lookUpLoosely(words: string): { key: FieldKey; rank: number } | undefined {
  const [first, ...others] = words
    .split(/ ?[&/] ?| and /)
    .map((part) => KNOWN.get(part.replace(QUALIFIER, '')));
  const isStoryLabel = (found: typeof first): boolean => found !== undefined && isStory(found);
  return isStoryLabel(first) && others.every(isStoryLabel) ? first : undefined;
}

export function keyOfLabel(label: string): FieldKey | null {
  return lookUp(label)?.key ?? null;
}

/**
 * Headers that name a field only in a table. As a label, a "Gotcha" or a "Pattern" may hold a warning or the advice
 * itself, so there it stays the writer's own, and is briefed as it stands.
 */
const COLUMNS: [FieldKey, RegExp][] = [
  ['wentWrong', /^(?:gotcha|pitfall|trap|pattern|don['’]t|avoid|bad)s?$/i],
  [
    'fix',
    /^(?:do|do this|good|better|advice|guidance|guardrail|recommendation|(?:key )?(?:lessons|learnings))$/i,
  ],
];

export function keyOfColumn(header: string): FieldKey | null {
  const name = header.replace(/^[^\p{L}]+/u, '');
  return keyOfLabel(header) ?? COLUMNS.find(([, words]) => words.test(name))?.[0] ?? null;
}

export function rankOfLabel(label: string): number {
  return lookUp(label)?.rank ?? Infinity;
}

export interface LabelMatch {
  label: string;
  key: FieldKey | null;
  /** What stands before and after the label, such as `**` and `:**`. */
  open: string;
  close: string;
  /** Where the value starts. */
  length: number;
}

const BOLD_LABEL = /^(\*\*|__)([^*:：]{1,60}?)(\s?(?:::?|：)\s?\1|\1\s?(?:::?|：))\s*/;
/** Without a colon, bold words are a label only when we know them. */
const BARE_BOLD_LABEL = /^(\*\*|__)([^*:：]{1,40}?)(\1(?:\s?[—–-](?=\s)|(?=\s*$))|[.?]\1)\s*/;
/** The first group is empty, so that all the patterns have the same groups. */
const PLAIN_LABEL = /^()([\p{L}][^*:：`]{0,30}?)(\s?:(?=\s|$)|：)\s*/u;
/** Dataview's `key:: value`. The space tells it from `Result::Ok`. */
const DATAVIEW_LABEL = /^()(\p{L}[\p{L}\p{N}_-]{0,30}(?: [\p{L}\p{N}_-]{1,20}){0,4})(::)(?:\s+|$)/u;
/** Dataview's `[key:: value]` within a line. Code is matched so that it is passed over. */
const INLINE_FIELD = /`[^`]*`|\s?\[(\p{L}[\p{L}\p{N} _-]{0,40})::\s((?:\[\[[^[\]]*\]\]|[^[\]\n])*)\]/gu;

/** Takes Dataview's inline fields out of a text. `rest` keeps those that `isTaken` turns down. */
export function inlineFields(
  text: string,
  isTaken: (key: FieldKey | null) => boolean = () => true,
): { rest: string; values: Partial<Record<FieldKey, string>> } {
  const values: Partial<Record<FieldKey, string>> = {};
  if (!text.includes('::')) return { rest: text, values };
  const rest = text.replace(INLINE_FIELD, (whole, label: string | undefined, value: string) => {
    const key = label ? keyOfLabel(label) : null;
    if (key) values[key] ??= value.trim();
    return label && isTaken(key) ? '' : whole;
  });
  return { rest: rest.trim(), values };
}

/** Reads the label that starts a line's content, in any of the ways that people write one. */
export function matchLabel(content: string): LabelMatch | null {
  const marked = BOLD_LABEL.exec(content) ?? DATAVIEW_LABEL.exec(content);
  const match = marked ?? BARE_BOLD_LABEL.exec(content) ?? PLAIN_LABEL.exec(content);
  if (!match) return null;
  const { 0: whole, 1: open = '', 2: label = '', 3: close = '' } = match;
  const key = keyOfLabel(label);
  if (!key && (!marked || (whole.endsWith('::') && whole !== content))) return null;
  // New fields copy this style, so a bold label that had no colon is given one.
  return {
    label: label.trim(),
    key,
    open,
    close: marked || !open ? close : `:${open}`,
    length: whole.length,
  };
}
