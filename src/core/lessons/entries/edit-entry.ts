/** Changes to one entry. Each returns the file's new text, in which every other byte is the same. */
import type { Outline } from '../../markdown/outline.ts';
import { contentColumn } from '../../markdown/scan.ts';
import { isContent, lineAt, type LineRange } from '../../markdown/sections.ts';
import { replaceLines } from '../../markdown/splice.ts';
import { isHistoryKey, isStory, labelOf, STORY_KEYS, type FieldKey, type HistoryKey } from '../fields.ts';
import { fieldFor, type Entry, type EntryField, type LabelStyle, type Passage, type Span } from './entry.ts';
import type { EntryStep } from './format.ts';
import { passageLines } from './passage.ts';
import { BULLET, fieldLines, PARAGRAPH, ROW } from './write-entry.ts';

export function replaceSpan({ text }: Outline, { from, to }: Span, replacement: string): string {
  return text.slice(0, from) + replacement + text.slice(to);
}

export function replacePassage(outline: Outline, entry: Entry, passage: Passage, value: string): string {
  const lines = passageLines(value, passage, entry.shape !== 'row');
  const needsSpace =
    passage.inline && lines[0] !== '' && /\S/.test(outline.text[passage.span.from - 1] ?? '');
  return replaceSpan(outline, passage.span, (needsSpace ? ' ' : '') + lines.join(outline.eol));
}

/** Rows spell their keys in lower case with underscores, and keep `id` for their own numbering. */
export function rowLabel(key: FieldKey): string {
  return key === 'id' ? 'ledger_id' : labelOf(key).toLowerCase().replaceAll(' ', '_');
}

/** The labelled fields above the entry's first subheading. New fields are added among these. */
function leadingFields({ fields }: Entry): EntryField[] {
  const subheading = fields.findIndex(({ style }) => style === null);
  return subheading < 0 ? fields : fields.slice(0, subheading);
}

function styleOf(outline: Outline, entry: Entry): LabelStyle {
  if (entry.shape === 'row') return ROW;
  const fields = leadingFields(entry);
  const style = (fields.find(isStory) ?? fields[0])?.style;
  if (entry.shape === 'item') {
    const first = lineAt(outline, entry.start);
    return {
      ...(style ?? BULLET),
      lead: `${' '.repeat(first.kind === 'item' ? contentColumn(first) : 0)}- `,
    };
  }
  if (!style) return entry.format.labelStyle ?? PARAGRAPH;
  return { ...style, lead: style.lead.trim() && `${/^[*+]/.exec(style.lead)?.[0] ?? '-'} ` };
}

/** Whether the entry's fields follow one another with no blank line. */
function isTight(entry: Entry, style: LabelStyle): boolean {
  const [first, second] = leadingFields(entry);
  return entry.shape !== 'section' || (first && second ? first.end === second.start : style.lead !== '');
}

function leadingEnd(entry: Entry): number {
  if (entry.shape !== 'section') return entry.end;
  return Math.max(entry.bodyStart, leadingFields(entry).at(-1)?.end ?? 0, entry.prose.at(-1)?.end ?? 0);
}

/** A stored id stays last, the history stays below what the lesson says, and a ledger keeps its fields in order. */
function rankInEntry({ format }: Entry, key: FieldKey | null): number {
  if (isHistoryKey(key)) return STORY_KEYS.length + (key === 'id' ? 2 : 1);
  const position = format.isStrict ? STORY_KEYS.findIndex((each) => each === key) : -1;
  return position < 0 ? STORY_KEYS.length : position;
}

/** Adds a field after the others of its rank. */
export function addField(outline: Outline, entry: Entry, key: FieldKey, value: string): string {
  return addLabelled(outline, entry, {
    key,
    label: entry.shape === 'row' ? rowLabel(key) : labelOf(key),
    value,
  });
}

/** `addField`, for a field that has a label of its own. */
export function addLabelled(
  outline: Outline,
  entry: Entry,
  { key, label, value }: Pick<EntryField, 'key' | 'label' | 'value'>,
): string {
  const style = styleOf(outline, entry);
  const lines = fieldLines(style, label, value);
  const fields = leadingFields(entry);
  let at = leadingEnd(entry);
  for (let index = fields.length - 1; index > 0; index--) {
    const [previous, field] = [fields[index - 1], fields[index]];
    const yields = rankInEntry(entry, field?.key ?? null) > rankInEntry(entry, key);
    if (!previous || field?.end !== at || !yields || (entry.prose.at(-1)?.start ?? -1) >= previous.end) break;
    at = previous.end;
  }
  const [first] = fields;
  if (entry.shape === 'item' && first?.key === 'id' && first.end === at && first.start > entry.start)
    at = first.start;
  if (
    key !== null &&
    entry.format.isStrict &&
    entry.heading !== null &&
    first &&
    first.end === at &&
    isStory(first) &&
    rankInEntry(entry, first.key) > rankInEntry(entry, key)
  ) {
    return addFirstField(outline, entry, key, value);
  }
  const isAfterField = entry.shape !== 'section' || fields.some(({ end }) => end === at);
  return replaceLines(outline, at, at, isTight(entry, style) && isAfterField ? lines : ['', ...lines]);
}

/** Adds a field directly under the heading, where a reader sees it first. */
export function addFirstField(outline: Outline, entry: Entry, key: FieldKey, value: string): string {
  const first = Math.min(leadingFields(entry)[0]?.start ?? Infinity, entry.prose[0]?.start ?? Infinity);
  if (entry.heading === null || first === Infinity) return addField(outline, entry, key, value);
  const style = styleOf(outline, entry);
  const lines = fieldLines(style, labelOf(key), value);
  const isBeforeField = entry.fields[0]?.start === first;
  return replaceLines(outline, first, first, isTight(entry, style) && isBeforeField ? lines : [...lines, '']);
}

/** Removes the lines, and one blank line beside them so that no double gap is left. */
export function removeLines(outline: Outline, { start, end }: LineRange, isLast: boolean): string {
  const isBlank = (index: number): boolean => outline.lines[index]?.kind === 'blank';
  const opensBlock = !isContent(outline.lines[start - 1]) || outline.lines[start - 1]?.kind === 'heading';
  if (!isLast && opensBlock && isBlank(end)) return replaceLines(outline, start, end + 1, []);
  const closesBlock = isLast && isBlank(start - 1);
  return replaceLines(outline, closesBlock ? start - 1 : start, end, []);
}

export function removePassage(outline: Outline, entry: Entry, passage: Passage): string {
  if (passage.start < entry.bodyStart && entry.shape === 'item')
    return replaceSpan(outline, passage.span, '');
  return removeLines(outline, passage, passage.end === entry.end || passage.end === leadingEnd(entry));
}

/** Changes, adds or, given no value, removes the field for a key. */
export function setField(outline: Outline, entry: Entry, key: FieldKey, value: string): string {
  const field = fieldFor(entry.fields, key);
  if (!field) return value === '' ? outline.text : addField(outline, entry, key, value);
  if (value === '') return removePassage(outline, entry, field);
  if (field.style === null && field.value === '') {
    return replaceLines(outline, field.end, field.end, passageLines(value, { indent: 0, inline: false }));
  }
  return replacePassage(outline, entry, field, value);
}

export function addHistory(key: HistoryKey, value: string): EntryStep {
  return ({ file, entry }) => addField(file.outline, entry, key, value);
}

export function setHistory(key: HistoryKey, value: string): EntryStep {
  return ({ file, entry }) => setField(file.outline, entry, key, value);
}

export function removeLastField(test: (field: EntryField) => boolean): EntryStep {
  return ({ file: { outline }, entry }) => {
    const field = entry.fields.filter(test).at(-1);
    return field ? removePassage(outline, entry, field) : outline.text;
  };
}
