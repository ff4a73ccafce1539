/** The entries of a lesson file and the rows of a fleet file, as blocks whose parts are their fields. */
import { isOtherVersion, OTHER_VERSION, OTHER_VERSION_KEY } from '../files/other-version.ts';
import { fleetRows } from '../fleet/rows.ts';
import type { Entry, EntryField, LessonDocument } from '../lessons/entries/entry.ts';
import { assignIds } from '../lessons/entries/ids.ts';
import { isHistoryKey } from '../lessons/fields.ts';
import type { Outline } from '../markdown/outline.ts';
import { contentColumn, contentOf } from '../markdown/scan.ts';
import { lineAt, type LineRange } from '../markdown/sections.ts';
import { findDate } from '../text/dates.ts';
import { plainSpelling } from '../text/sentences.ts';
import { rawText, splitBlocks, type Block, type Claim, type Numbering, type Traits } from './blocks.ts';

const MARK = `**${OTHER_VERSION}:**`;
/** The number in `7. Title`, `### 7. Title` or `**Lesson #7 — Title**`, after whatever stands before it. */
const LIST_NUMBER = /^([#*\s-]*?(?=\d+[.)]\s)|[#*\s-]*(?:\(retired.*?\) \**)?lesson\s?#?)(\d{1,6})\b/i;

type Part = Omit<Traits, 'kind'> & { start: number };

export function lessonClaims({ path, outline, entries }: LessonDocument): Claim[] {
  const ids = assignIds(path, entries);
  return entries.map((entry, index) => ({
    start: entry.start,
    end: entry.end,
    kind: entry.shape === 'item' ? 'item' : 'entry',
    id: ids[index],
    name: `${entry.date.value ?? ''} ${plainSpelling(entry.title.value)}`,
    order: entry.date.value ?? undefined,
    numbers: numbersOf(outline, entry),
    parts: () => partBlocks(outline, entry, entryParts(outline, entry)),
  }));
}

export function rowClaims(outline: Outline, keyword: string): Claim[] {
  return fleetRows(outline, keyword).map(({ line, end, cells, value }) => {
    const [range, id] = [{ start: line - 1, end }, cells.get('id')];
    const parts = [...cells].map(([name, { start }]): Part => ({ start, name, asOtherVersion: markCell }));
    const day = findDate(value('date') || value('created'))?.day ?? undefined;
    return {
      ...range,
      kind: 'entry',
      name: `${day ?? ''} ${value('role')} ${plainSpelling(value('what'))}`,
      order: day,
      numbers: id?.value ? [numbering(outline, range, 'own-id', id.value, id.span.from)] : [],
      parts: () => partBlocks(outline, range, [{ start: range.start, asOtherVersion: markCell }, ...parts]),
    };
  });
}

function numbering(
  outline: Outline,
  { start }: LineRange,
  kind: Numbering['kind'],
  value: string,
  from: number,
): Numbering {
  const series = kind === 'own-id' ? value.toLowerCase().replace(/\d+$/, '') : kind;
  return { kind, series, value, at: outline.text.indexOf(value, from) - lineAt(outline, start).start };
}

function numbersOf(outline: Outline, entry: Entry): Numbering[] {
  const head = lineAt(outline, entry.start);
  const stored = entry.fields.find(({ key }) => key === 'id');
  const ownIdAt = entry.fields.find(({ label }) => entry.shape === 'row' && /^id$/i.test(label))?.span.from;
  const [, before = '', listed] = LIST_NUMBER.exec(head.text) ?? [];
  return [
    ...(entry.ownId ? [numbering(outline, entry, 'own-id', entry.ownId, ownIdAt ?? head.start)] : []),
    ...(listed ? [numbering(outline, entry, 'list', listed, head.start + before.length)] : []),
    ...(stored ? [numbering(outline, entry, 'stored-id', stored.value, stored.span.from)] : []),
  ];
}

function entryParts(outline: Outline, entry: Entry): Part[] {
  const head = lineAt(outline, entry.start);
  const bullet = `${' '.repeat(head.kind === 'item' ? contentColumn(head) : 0)}- `;
  const markHead = (text: string): string =>
    entry.shape === 'item'
      ? `${bullet}${MARK} ${text.slice(head.contentAt)}`
      : `${MARK} ${contentOf(head)}${outline.eol}`;
  return [
    { start: entry.start, name: 'first line', asOtherVersion: markHead },
    ...entry.fields.map((field) => fieldPart(outline, entry, field)),
    ...entry.prose.map(({ start, indent }) => ({
      start,
      name: 'prose',
      asOtherVersion: (text: string) => `${' '.repeat(indent)}${MARK}${outline.eol}${text}`,
    })),
  ];
}

function fieldPart(outline: Outline, { shape }: Entry, field: EntryField): Part {
  const { start, key, label, style, value, span } = field;
  const line = lineAt(outline, start);
  const asOtherVersion = (text: string): string => {
    if (shape === 'row') return markCell(text);
    if (!style) return `${'#'.repeat(line.level)} ${OTHER_VERSION}: ${text.slice(line.contentAt)}`;
    const valueAt = Math.min(span.from - line.start, line.text.length);
    return `${style.lead}${MARK} ${label}:${valueAt < line.text.length ? ' ' : ''}${text.slice(valueAt)}`;
  };
  // A fingerprint is no one's words, and a stale one only asks for a recheck.
  if (key === 'watching') return { start, name: key, asOtherVersion, pick: (ours) => ours };
  // These lines add up. Having no name, two different ones are never taken for versions of each other.
  if (isHistoryKey(key) && key !== 'status' && key !== 'id')
    return { start, asOtherVersion, order: findDate(value)?.day ?? undefined };
  return { start, name: label.toLowerCase(), asOtherVersion };
}

function markCell(text: string): string {
  return `${OTHER_VERSION_KEY}: ${text}`;
}

/** Each part runs up to the next, so that no line of the entry is left out. */
function partBlocks(outline: Outline, entry: LineRange, parts: readonly Part[]): Block[] {
  const sorted = [...parts]
    .sort((a, b) => a.start - b.start)
    .filter(({ start }, index, all) => start !== all[index - 1]?.start);
  const claims = sorted.map(({ name, ...part }, index): Claim => {
    const range = { start: part.start, end: sorted[index + 1]?.start ?? entry.end };
    const text = rawText(outline, range);
    return {
      ...part,
      ...range,
      kind: 'text',
      name: isOtherVersion(text) ? undefined : name,
    };
  });
  return splitBlocks(outline, claims, entry).blocks;
}
