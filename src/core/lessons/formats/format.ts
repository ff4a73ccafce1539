import type { Document } from '../entries/entry.ts';
import type { EntryValues } from '../entries/write-entry.ts';
import type { Section } from '../lesson.ts';

export interface NewEntry {
  values: EntryValues & { title: string };
  /** For formats that always carry a date. `values.date` is set only when the writer gave one. */
  day: string;
  section: Section | null;
}

/** Returns the file's text with the entry added. */
export type Writer = (document: Document, entry: NewEntry) => string;
