import type { Outline } from '../../markdown/outline.ts';
import type { LineRange, Section as HeadingSection } from '../../markdown/sections.ts';
import { STORY_KEYS, type DatedNote, type FieldKey, type Format, type Section } from '../lesson.ts';
import { rankOfLabel } from './labels.ts';

/** Characters by offset in the file. */
export interface Span {
  from: number;
  to: number;
}

/** How a field's label is written: `lead + open + label + close`. A `lead` is an indent and perhaps a bullet. */
export interface LabelStyle {
  lead: string;
  open: string;
  close: string;
}

/** Text, and what it takes to put other text in its place. */
export interface Passage extends LineRange {
  value: string;
  span: Span;
  /** The indent of its further lines. */
  indent: number;
  /** Whether it starts after something else on its line. */
  inline: boolean;
}

export interface EntryField extends Passage {
  label: string;
  key: FieldKey | null;
  /** Null when the label is a subheading. */
  style: LabelStyle | null;
}

/** A title or a date, with its place where the entry spells it out. */
export interface Written<Value> {
  value: Value;
  span: Span | null;
}

/** A lesson as it stands in its file. Every format comes in one of three shapes, and edits go by shape. */
export interface Entry extends LineRange {
  format: Format;
  shape: 'section' | 'item' | 'row';
  section: Section | null;
  forbiddenBy: string | null;
  heading: string | null;
  /** The first line after the heading, the item's first line or the row's keyword. */
  bodyStart: number;
  title: Written<string>;
  date: Written<string | null>;
  ownId: string | null;
  fields: EntryField[];
  /** What stands under no label. */
  prose: Passage[];
  /** Set where the entry's place or an item's prefix retires it, rather than a field. */
  retired: Written<DatedNote> | null;
  warnings: string[];
}

/** What it takes to read an entry, without what it takes to edit it. */
export interface EntryFacts extends Omit<Entry, 'bodyStart' | 'fields'> {
  fields: Pick<EntryField, 'label' | 'key' | 'value' | 'start'>[];
}

/** Spelled out, because a spread here makes reading a large file several times slower. */
export function toField(
  { start, end, value, span, indent, inline }: Passage,
  label: string,
  key: FieldKey | null,
  style: LabelStyle | null,
): EntryField {
  return { start, end, value, span, indent, inline, label, key, style };
}

/** The field that speaks for a key. */
export function fieldFor<Field extends { label: string; key: FieldKey | null; value: string }>(
  fields: readonly Field[],
  key: FieldKey,
): Field | undefined {
  let best: Field | undefined;
  // This runs a dozen times for each lesson, mostly before V8 has learned to do without an iterator.
  for (let at = 0; at < fields.length; at++) {
    const field = fields[at];
    if (field?.key !== key) continue;
    if (!best?.value || (field.value && rankOfLabel(field.label) < rankOfLabel(best.label))) best = field;
  }
  return best;
}

export function isStory({ key }: { key: FieldKey | null }): boolean {
  return (STORY_KEYS as readonly (FieldKey | null)[]).includes(key);
}

export function proseOf({ prose }: Pick<Entry, 'prose'>): string {
  return prose.map(({ value }) => value).join('\n\n');
}

/** A lesson file, read as far as its entries. */
export interface Document {
  path: string;
  outline: Outline;
  root: HeadingSection;
  entries: Entry[];
}
