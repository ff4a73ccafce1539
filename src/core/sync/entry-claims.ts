/** The entries of a lesson file and the rows of a fleet file, as blocks whose parts are their fields. */
import { asCellVersion, asFencedVersion } from '../files/other-version.ts';
import { fleetRows } from '../fleet/rows.ts';
import type { ParsedFile } from '../lessons/catalog/parse.ts';
import type { Entry, EntryField } from '../lessons/entries/entry.ts';
import { assignIds, storedId } from '../lessons/entries/ids.ts';
import { rowNotesOf, TABLE_PART } from '../lessons/entries/row-notes.ts';
import { isHistoryKey } from '../lessons/fields.ts';
import type { Line, Outline } from '../markdown/outline.ts';
import { contentColumn, contentOf } from '../markdown/scan.ts';
import { lineAt, trimRange, type LineRange } from '../markdown/sections.ts';
import { findDate } from '../text/dates.ts';
import { excerpt } from '../text/secrets.ts';
import { plainSpelling } from '../text/sentences.ts';
import {
  otherVersionClaims,
  splitBlocks,
  type Block,
  type Claim,
  type Numbering,
  type Traits,
} from './blocks.ts';
import { tableClaims } from './table-claims.ts';

const TITLE_LENGTH = 80;
const ACCOUNT_KEYS: readonly EntryField['key'][] = ['task', 'wentWrong', 'cause', 'fix'];
/** The number in `7. Title`, `### 7. Title` or `**Lesson #7 — Title**`, after whatever stands before it. */
const LIST_NUMBER = /^([#*\s-]*?(?=\d+[.)]\s)|[#*\s-]*(?:\(retired.*?\) \**)?lesson\s?#?)(\d{1,6})\b/i;

type Part = Omit<Traits, 'kind'> & { start: number };

export function lessonClaims({ path, outline, entries, lessons }: ParsedFile): Claim[] {
  const ids = assignIds(path, entries);
  const rows = new Map<number, Partial<Traits>>();
  const claims = entries.flatMap((entry, index): Claim | [] => {
    const traits = {
      id: ids[index],
      name: `${entry.date.value ?? ''} ${plainSpelling(entry.title.value)}`.trim(),
      title: () => excerpt(lessons[index]?.title ?? '', TITLE_LENGTH),
      isRetired: lessons[index]?.status === 'retired',
      order: entry.date.value ?? undefined,
    };
    if (entry.beside) {
      rows.set(entry.start, { ...traits, name: `${TABLE_PART} row ${traits.name}` });
      return [];
    }
    // A note's properties are merged like those of any other file.
    const { start, end } = entry.head ? trimRange(outline, entry) : entry;
    const own = { ...entry, start, fields: entry.fields.filter(({ within }) => within !== 'property') };
    if (start === end) return [];
    return {
      ...traits,
      start,
      end,
      kind: entry.shape === 'item' ? 'item' : 'entry',
      account: entry.fields.flatMap(({ key, value }) => (ACCOUNT_KEYS.includes(key) && value) || []),
      ...(entry.head ? { name: 'note', isOnlyOne: true } : { numbers: numbersOf(outline, entry) }),
      parts: () => partBlocks(outline, own, entryParts(outline, own)),
    };
  });
  return [...claims, ...tableClaims(outline, rows), ...rowNoteClaims(outline)];
}

/** The list items that hold our lines about a table's rows. */
function rowNoteClaims(outline: Outline): Claim[] {
  return rowNotesOf(outline).map((note) => {
    const { start, end, fields, pieces } = note;
    const naming: Part = { start, name: 'row', pick: (ours) => ours };
    const parts = [naming, ...fields.map((field) => fieldPart(outline, { shape: 'item' }, field))];
    return {
      start,
      end,
      kind: 'item',
      name: `about ${storedId(note) ?? pieces.join('|')}`,
      isOnlyOne: true,
      parts: () => partBlocks(outline, note, parts),
    };
  });
}

export function rowClaims(outline: Outline, keyword: string): Claim[] {
  return fleetRows(outline, keyword).map(({ line, end, cells, value }) => {
    const [range, id] = [{ start: line - 1, end }, cells.get('id')];
    const parts = [...cells].map(([name, { start }]): Part => ({
      start,
      name,
      asOtherVersion: asCellVersion,
    }));
    const day = findDate(value('date') || value('created'))?.day ?? undefined;
    return {
      ...range,
      kind: 'entry',
      name: `${day ?? ''} ${value('role')} ${plainSpelling(value('what'))}`,
      title: () => excerpt(value('what'), TITLE_LENGTH),
      order: day,
      numbers: id?.value ? [numbering(outline, range, 'own-id', id.value, id.span.from)] : [],
      parts: () => partBlocks(outline, range, [keywordPart(range), ...parts]),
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

/** A row's first line. Two versions of it differ only in letter case. */
function keywordPart({ start }: LineRange): Part {
  return { start, name: 'keyword', pick: (ours) => ours, asOtherVersion: asCellVersion };
}

function entryParts(outline: Outline, entry: Entry): Part[] {
  const fields = entry.fields.map((field) => fieldPart(outline, entry, field));
  if (entry.shape === 'row') return [keywordPart(entry), ...fields];
  const head = lineAt(outline, entry.start);
  const bullet = entry.shape === 'item' && head.kind === 'item' ? `${' '.repeat(contentColumn(head))}- ` : '';
  const named = (start: number, name: string, lead = bullet): Part => ({
    start,
    name,
    asOtherVersion: (text) => asFencedVersion(lead, name, text),
  });
  // Of a whole note, a section such as "Related" is no field.
  const isOwnPart = (line: Line, at: number): boolean =>
    entry.head
      ? !entry.fields.some(({ start, end }) => start <= at && at < end)
      : /^metadata:?$/i.test(contentOf(line));
  const subheadings = outline.lines
    .slice(entry.start, entry.end)
    .flatMap((line, at) => (line.kind === 'heading' && isOwnPart(line, entry.start + at) ? at : []));
  // Of two parts that start on one line, the earlier in this list counts.
  return [
    ...(entry.shape === 'item' ? [named(entry.start, 'first line')] : []),
    ...fields,
    named(entry.start, 'first line'),
    ...entry.prose.map(({ start }, at): Part => ({
      ...named(start, at === 0 ? 'text' : `text ${at + 1}`),
      isUnlabelled: true,
    })),
    ...subheadings.map((at) =>
      named(
        entry.start + at,
        contentOf(lineAt(outline, entry.start + at))
          .toLowerCase()
          .replace(/:$/, ''),
      ),
    ),
  ];
}

function fieldPart(outline: Outline, { shape }: Pick<Entry, 'shape'>, field: EntryField): Part {
  const { start, key, label, style, value } = field;
  const lead = style?.lead ?? (field.within ? '' : `${'#'.repeat(lineAt(outline, start).level)} `);
  const asOtherVersion = (text: string): string =>
    shape === 'row' ? asCellVersion(text) : asFencedVersion(lead, label, text);
  // A fingerprint is no one's words, and a stale one only asks for a recheck.
  if (key === 'watching') return { start, name: key, asOtherVersion, pick: (ours) => ours };
  // These lines add up. Having no name, two different ones are never taken for versions of each other.
  if (isHistoryKey(key) && key !== 'status' && key !== 'id')
    return { start, asOtherVersion, order: findDate(value)?.day ?? undefined };
  return { start, name: label.toLowerCase(), asOtherVersion, ...(field.within && { isUnlabelled: true }) };
}

/** Each part runs up to the next, so that no line of the entry is left out. */
function partBlocks(outline: Outline, entry: LineRange, parts: readonly Part[]): Block[] {
  const others = otherVersionClaims(outline).filter(({ start }) => start > entry.start && start < entry.end);
  const sorted = [...others, ...parts]
    .sort((a, b) => a.start - b.start)
    .filter(({ start }, index, all) => start !== all[index - 1]?.start);
  const claims = sorted.map((part, index): Claim => ({
    ...part,
    end: sorted[index + 1]?.start ?? entry.end,
    kind: 'text',
  }));
  return splitBlocks(outline, claims, entry).blocks;
}
