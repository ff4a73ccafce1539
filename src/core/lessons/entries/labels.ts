import { FIELD_KEYS, FIELDS, isStory, type FieldKey } from '../fields.ts';

const KNOWN = new Map(
  FIELD_KEYS.flatMap((key) =>
    (FIELDS[key].labels ?? '').split('|').map((label, rank) => [label.toLowerCase(), { key, rank }] as const),
  ),
);

/** Words that people put before a label without changing what it means. */
const QUALIFIER = /^(?:the|my|our|key|new|main|actual|real|general|permanent|preventive|applied) /;

function lookUp(label: string): { key: FieldKey; rank: number } | undefined {
  const lower = label.toLowerCase();
  const exact = KNOWN.get(lower);
  if (exact) return exact;
  const words = lower
    .normalize('NFC')
    .replace(/[(（].*/s, '')
    .replace(/^[^\p{L}]+/u, '')
    .replace(/[\s_:：?.]+/g, ' ')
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

const BOLD_LABEL = /^(\*\*|__)([^*:：]{1,60}?)(\s?[:：]\s?\1|\1\s?[:：])\s*/;
/** Without a colon, bold words are a label only when we know them. */
const BARE_BOLD_LABEL = /^(\*\*|__)([^*:：]{1,40}?)(\1(?:\s?[—–-](?=\s)|(?=\s*$))|[.?]\1)\s*/;
/** The first group is empty, so that all three patterns have the same groups. */
const PLAIN_LABEL = /^()([\p{L}][^*:：`]{0,30}?)(\s?:(?=\s|$)|：)\s*/u;

/** Reads the label that starts a line's content, in any of the ways that people write one. */
export function matchLabel(content: string): LabelMatch | null {
  const bold = BOLD_LABEL.exec(content);
  const match = bold ?? BARE_BOLD_LABEL.exec(content) ?? PLAIN_LABEL.exec(content);
  if (!match) return null;
  const { 0: whole, 1: open = '', 2: label = '', 3: close = '' } = match;
  const key = keyOfLabel(label);
  if (!key && !bold) return null;
  // New fields copy this style, so a bold label that had no colon is given one.
  return { label: label.trim(), key, open, close: bold || !open ? close : `:${open}`, length: whole.length };
}
