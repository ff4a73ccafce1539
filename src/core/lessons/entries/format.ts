/** What a lesson format has to say about itself. The formats, and the table of them, are in `../formats`. */
import type { Outline } from '../../markdown/outline.ts';
import type { LineRange, Section } from '../../markdown/sections.ts';
import type { Problem } from '../../refusal.ts';
import type { Settings } from '../../settings/settings.ts';
import type { InputField } from '../input.ts';
import type { DatedNote } from '../lesson.ts';
import type { Entry, LabelStyle, LessonDocument } from './entry.ts';
import type { ReadingPlace } from './read-entry.ts';
import type { EntryValues } from './write-entry.ts';

export interface LessonFormat {
  /** A lesson's `format` in the JSON, so it is never renamed. */
  name: string;

  // Where it is found. Its files are named in formats/file-names.ts.
  /** Whether a file's content shows that it has this format, whatever its name. */
  recognizesFile?: (outline: Outline, root: Section) => boolean;
  /** Whether this heading holds lessons even in a file such as MEMORY.md, whose other text is not read. */
  isOwnSection?: (section: Section, path: string) => boolean;
  /** For a file whose name says nothing: whether an entry that no format claimed counts as this one. */
  recognizesEntry?: (entry: Entry) => boolean;

  // How it is read.
  /** For a format that takes a whole file, before any other sees it. Null leaves the file to the others. */
  readFile?: (place: ReadingPlace, root: Section) => Entry[] | null;
  /**
   * The entries under a heading, or null to leave the heading to another format. It is called for the whole
   * file first, as a section of level 0.
   */
  readSection?: (place: ReadingPlace, section: Section, readChild: ReadSection) => Entry[] | null;
  /** For entries that may stand anywhere. The other formats do not see the lines in `ranges`. */
  readBlocks?: (
    path: string,
    outline: Outline,
  ) => { ranges: LineRange[]; entries: Entry[]; problems: Problem[] };
  /** Every entry in its files has this format, whatever a heading is called, and keeps its fields in order. */
  isStrict?: true;

  // How it is written.
  /** Returns the file's text with the entry added. */
  write: (document: LessonDocument, entry: NewEntry) => string;
  /** The lines that an empty file gets above its first entry. */
  opening?: (file: { role: FileRole | null; workflow: string; today: string }) => string[];
  /** For the first field that is added to an entry under a heading. By default, a paragraph with a bold label. */
  labelStyle?: LabelStyle;
  /** By default, a title is escaped as a heading or as a bold lead-in. */
  escapeTitle?: (title: string) => string;
  /** The values of a rule that is promoted into this format. By default it gets all that its sources say. */
  promotedValues?: (rule: NewEntry['values'], sources: EntryValues) => NewEntry['values'];
  /** A draft that is written in this format is finished in it too, and not as a ledger entry. */
  finishesOwnDrafts?: true;

  // Its fields.
  /** What a writer can choose to record in it. With none, an entry needs a title, what went wrong and a fix. */
  kinds: readonly Kind[];
  /** Which of several kinds an entry is, when the writer did not say. By default, the first. */
  kindForTitle?: (title: string) => string;
  /** The inputs of the edit form, where they are not those of the lesson's kind. */
  editableFields?: readonly InputField[];
  /** What the review queue expects of its entries. A format that people brought along is held to none of it. */
  reviewed: readonly ('confirmed' | 'complete' | 'real-cause' | 'unhedged')[];

  /**
   * Agents load its file by themselves when a task calls for it. So it is never briefed, holds no guard, and is not
   * merged with a lesson, which hooks would then lose.
   */
  isLoadedOnDemand?: true;

  retirement: Retirement;
}

/**
 * What a file is for. Of `memory` and `instructions`, only the sections that hold lessons are read. A `note` is one
 * lesson, and a `possible-note` is one if its properties say so.
 */
export type FileRole =
  'lessons' | 'drafts' | 'archive' | 'memory' | 'instructions' | 'note' | 'possible-note';

export interface FileRule {
  /** The `name` of a format. */
  format: string;
  /**
   * A string matches in any letter case, with spaces, `_` and `-` alike. A pattern is tested on the name as
   * it is.
   */
  names: readonly (string | RegExp)[];
  /**
   * Only in this subfolder of a workflow, such as `.learnings` or `docs/solutions/**`, in lower case. `|` parts the
   * choices for one name, `*` is any one folder and `**` any number. Its lessons count for that workflow, and it is
   * read even if it is hidden.
   */
  folder?: string;
  /** A further condition on the whole path. */
  when?: (path: string) => boolean;
  role: FileRole;
  /** A new entry gets this format even if the file's last entry has another. */
  isExclusive?: true;
  /** For an archive: the file beside it that takes a restored entry. */
  restoresTo?: string;
}

/** One choice of the log form's "Format" list and of `add --kind`. */
export interface Kind {
  /** The format's name, or the `section` of its lessons where a format has several kinds. */
  id: string;
  name: string;
  fields: readonly InputField[];
  /** Where it goes in a workflow that has no such entry yet. */
  file: (settings: Settings, workflow: string) => string;
  /** Its fields are written as one text, so they are not read back one by one. */
  joinsFields?: true;
  /** A typed title as it is written. */
  fullTitle?: (typed: string) => string;
}

export interface NewEntry {
  values: EntryValues & { title: string };
  /** For formats that always carry a date. `values.date` is set only when the writer gave one. */
  day: string;
  /** The id of its kind, if the writer chose one. */
  kind: string | null;
}

/** Reads a section in whichever format claims it. */
export type ReadSection = (place: ReadingPlace, section: Section) => Entry[];

/** One change to an entry. It returns the file's new text, in which the entry must start on the same line. */
export type EntryStep = (at: { file: LessonDocument; entry: Entry }) => string;

export interface Retirement {
  /** When and why the entry was retired, or null if it is not. */
  read: (entry: Entry) => DatedNote | null;
  mark: (entry: Entry, day: string, reason: string) => EntryStep[];
  unmark: readonly EntryStep[];
  /** For a format that also moves an entry's heading, to a part of the file for retired ones. */
  move?: {
    /** Adds a retired entry's lines to that part. */
    addRetired: (document: LessonDocument, lines: string[]) => string;
    /** Removes that part if nothing is left in it. */
    dropIfEmpty: (document: LessonDocument) => string;
    /** Adds a restored entry's lines where they belong. */
    addRestored: (document: LessonDocument, entry: Entry, lines: string[]) => string;
  };
  /** For instructions, which agents obey whatever mark they carry: the entry is taken out of its file instead. */
  leavesFile?: true;
  /** With `leavesFile`, for an entry that is its whole file: the file gets a name that no agent loads. */
  renamesFile?: true;
}
