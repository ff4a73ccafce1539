import type { Problem } from '../refusal.ts';
import { withoutBold } from '../text/bold.ts';
import { firstSentence, sameWords } from '../text/sentences.ts';
import type { FileIdentity } from '../vault/access.ts';
import type { ExtraKey, FieldKey, StoryKey } from './fields.ts';
import type { LeftOut } from './left-out.ts';
import type { Circumstances } from './recurrence.ts';

export const STATUSES = ['active', 'retired', 'draft'] as const;
export type Status = (typeof STATUSES)[number];

/** The three sections of a LESSONS.md. */
export type LessonsMdSection = 'do-not' | 'pitfall' | 'success';

export interface Field {
  /** As the file spells it. */
  label: string;
  /** Null for a label that we do not know. */
  key: FieldKey | null;
  value: string;
  line: number;
}

export interface DatedNote {
  date: string | null;
  note: string;
}

/** Where a link between a rule and its source points. */
export interface LessonLink {
  /** As written: perhaps without `.md`, or shortened by Obsidian. */
  path: string;
  heading: string | null;
  id: string | null;
}

export interface Lesson extends Record<StoryKey | ExtraKey, string | null> {
  /** Unique in the vault. */
  id: string;
  /** The id within its file. It differs from `id` only where a stored id was copied to a second file. */
  entryId: string;
  /** The lesson's own name in its format, such as `lesson-0004` or `LRN-20260314-001`. */
  ownId: string | null;
  /** The entry's text, to tell whether it has changed. */
  version: string;
  file: string;
  /** The first and last line of the entry, from 1. */
  line: number;
  endLine: number;
  /** The entry's own heading, where it has one to link to. */
  heading: string | null;
  workflow: string;
  /** The other names of its file through links, or a skill's copies. `workflowsOf` gives every workflow that holds the lesson. */
  aliases?: { file: string; workflow: string }[];
  /** Another file has the same text and id, and nothing tells whether this one is a copy of it or a link to it. */
  mayBeLink?: true;
  /** The name of its format. `formatOf` gives the format itself. */
  format: string;
  /** Whether it is a rule in an instruction file, such as AGENTS.md, or a promoted skill. */
  isInstruction: boolean;
  section: LessonsMdSection | null;
  /** The heading or lead-in, such as "Never", that makes this lesson a prohibition. */
  forbiddenBy: string | null;
  status: Status;
  title: string;
  /** A day, as `YYYY-MM-DD`. */
  date: string | null;
  /** `YYYY-MM`: the month of `date`, or the month that the entry gives in place of a day. */
  month: string | null;
  /** What an id that is not stored is made from, if that is not `date` and `title`. */
  idWords?: { date: string | null; title: string };
  /** Whatever the entry says under no label. */
  text: string | null;
  /** Every labelled field in file order, known or not. */
  fields: Field[];
  /** Without `#`. */
  tags: string[];
  /** The role that a row is meant for. */
  scope: string | null;
  retired: DatedNote | null;
  /** The latest day on which a person checked it. */
  confirmed: string | null;
  seenAgain: (DatedNote & Circumstances)[];
  promoted: { date: string | null; to: LessonLink }[];
  /** For a promoted rule: the lessons that it came from. */
  sources: LessonLink[];
  /** What a reader should know about how it was read, such as an ambiguous date. */
  warnings: string[];
}

export interface LessonFile {
  path: string;
  text: string;
  identity?: FileIdentity;
  /** The file could not be read, so it may hold lessons that we do not know of. Its one problem says why. */
  isUnread?: true;
  lessons: Lesson[];
  /** With the lessons, these cover every line that is not blank. */
  leftOut: LeftOut[];
  problems: Problem[];
}

/** The title that a row takes from a cell. */
export function titleFrom(cell: string): string {
  return firstSentence((/^\*\*(.{12,}?)\*\*/.exec(cell)?.[1] ?? cell).replace(/(`[^`]*`)|\*\*/g, '$1'));
}

/** Whether its fix is the very thing that is forbidden, as in a column "Rule" under the heading "Don't". */
export function forbidsFix({
  fix,
  title,
  forbiddenBy,
}: Pick<Lesson, 'fix' | 'title' | 'forbiddenBy'>): boolean {
  return forbiddenBy !== null && fix !== null && sameWords(titleFrom(fix), title);
}

/** What to do, in the lesson's own words. */
export function adviceOf(lesson: Pick<Lesson, 'fix' | 'text' | 'title' | 'forbiddenBy'>): string {
  const { fix, text, title, forbiddenBy } = lesson;
  if (forbidsFix(lesson)) return `${forbiddenBy}: ${fix}`;
  if (fix !== null || !forbiddenBy) return fix ?? text ?? title;
  return `${forbiddenBy}: ${text && withoutBold(text).startsWith(title.slice(0, -1)) ? text : title}`;
}

/** A bullet in an instruction file, or an entry that was promoted into a lesson file. */
export function isRule({ isInstruction, sources }: Lesson): boolean {
  return isInstruction || sources.length > 0;
}

/** Lessons with no date keep their file order, after the others. */
export function newestFirst(lessons: readonly Lesson[]): Lesson[] {
  return [...lessons].sort((one, other) => {
    const [first, second] = [one.date ?? one.month ?? '', other.date ?? other.month ?? ''];
    return first === second ? 0 : first < second ? 1 : -1;
  });
}
