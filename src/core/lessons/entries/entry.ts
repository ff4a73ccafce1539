import type { Outline } from '../../markdown/outline.ts';
import { textIn, type LineRange, type Section } from '../../markdown/sections.ts';
import type { FieldKey } from '../fields.ts';
import type { DatedNote, LessonsMdSection } from '../lesson.ts';
import type { LessonFormat } from './format.ts';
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

/** A piece of an entry's text, with its position, so that an edit can replace it. */
export interface Passage extends LineRange {
  value: string;
  span: Span;
  /** The indent of its further lines. */
  indent: number;
  /** Whether it starts after something else on its line. */
  inline: boolean;
  /** Set for a value that has no label in front of it, and so is written in a way of its own. */
  within?: 'cell' | 'property' | 'paragraph';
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

/** A lesson as it stands in its file. Every format comes in one of five shapes, and edits go by shape. */
export interface Entry extends LineRange {
  format: LessonFormat;
  shape: 'section' | 'item' | 'row' | 'table-row' | 'note';
  section: LessonsMdSection | null;
  forbiddenBy: string | null;
  heading: string | null;
  /** The first line after the heading, the item's title or the row's keyword. */
  bodyStart: number;
  title: Written<string>;
  date: Written<string | null>;
  /** `YYYY-MM`, where the entry has a month and no day. */
  month?: string;
  /** What its id is made from, where the title or date has been tidied since ids were first made. */
  idWords?: { date: string | null; title: string };
  /** Its id while it stores none, in a format whose ids do not depend on the path. */
  madeId?: string;
  ownId: string | null;
  fields: EntryField[];
  /** What stands under no label. */
  prose: Passage[];
  /** Set where the entry's place or an item's prefix retires it, rather than a field. */
  retired: Written<DatedNote> | null;
  warnings: string[];
  /** For a table's row: the list items beside the table that hold our lines. */
  beside?: LineRange[];
  /** For a whole note: its text above the first subheading, where our lines go. */
  head?: LineRange;
}

/** The properties are listed because a spread makes reading a large file several times slower. */
export function toField(
  { start, end, value, span, indent, inline }: Passage,
  label: string,
  key: FieldKey | null,
  style: LabelStyle | null,
): EntryField {
  return { start, end, value, span, indent, inline, label, key, style };
}

/** The field with this key. Of several, it is the one with a value and the best label. */
export function fieldFor<Field extends { label: string; key: FieldKey | null; value: string }>(
  fields: readonly Field[],
  key: FieldKey,
): Field | undefined {
  let best: Field | undefined;
  for (const field of fields) {
    if (field.key !== key) continue;
    if (!best?.value || (field.value && rankOfLabel(field.label) < rankOfLabel(best.label))) best = field;
  }
  return best;
}

export function proseOf({ prose }: Pick<Entry, 'prose'>): string {
  return prose.map(({ value }) => value).join('\n\n');
}

/** An entry's text. For a table's row it is each cell under its label, whatever the padding, and our lines but the id. */
export function textOfEntry(outline: Outline, entry: Entry): string {
  if (!entry.beside) return textIn(outline, entry);
  const told = entry.fields.filter(({ key }) => key !== 'id');
  return [
    ...told.map((field) => (field.within ? `${field.label}: ${field.value}` : textIn(outline, field))),
    ...entry.prose.map(({ value }) => value),
  ].join('\n');
}

/** A lesson file's structure and the entries in it. */
export interface LessonDocument {
  path: string;
  outline: Outline;
  root: Section;
  entries: Entry[];
}
