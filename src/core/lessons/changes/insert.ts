/** Adds one entry to a lesson file, in the format that the file keeps. */
import { nameOf } from '../../files/paths.ts';
import { scan } from '../../markdown/scan.ts';
import { replaceLines } from '../../markdown/splice.ts';
import { Refusal } from '../../refusal.ts';
import { localDay } from '../../text/dates.ts';
import type { VaultAccess } from '../../vault/access.ts';
import { LESSONS_MD, roleOf, workflowOfFile } from '../catalog/lesson-files.ts';
import { parseLessonFile, type ParsedFile } from '../catalog/parse.ts';
import { freeId } from '../entries/ids.ts';
import type { EntryValues } from '../entries/write-entry.ts';
import type { NewEntry, Writer } from '../formats/format.ts';
import { writeLikeNeighbours } from '../formats/free-form.ts';
import { writeHardWonEntry } from '../formats/hard-won.ts';
import type { Kind } from '../formats/kinds.ts';
import { writeLearning } from '../formats/learnings.ts';
import { DRAFTS_TITLE, LEDGER_TITLE, writeLedgerEntry } from '../formats/ledger.ts';
import { isLessonsMd, lessonsMdSkeleton, writeLessonsMdEntry } from '../formats/lessons-md.ts';
import { writeRow } from '../formats/row.ts';
import type { Format, Section } from '../lesson.ts';
import { checkOthers, misread, type Located } from './checked-change.ts';

export type WritableFormat = Exclude<Format, 'rule'>;

const WRITERS: Record<WritableFormat, Writer> = {
  ledger: writeLedgerEntry,
  'lessons-md': writeLessonsMdEntry,
  'hard-won': writeHardWonEntry,
  row: writeRow,
  learnings: writeLearning,
  'free-form': writeLikeNeighbours,
};

export interface Insertion {
  path: string;
  values: EntryValues & { title: string };
  /** Null leaves the choice to the file. */
  kind: Kind | null;
  /** Ids in other files that the entry must not get. */
  takenIds?: ReadonlySet<string>;
}

function sectionOfKind(kind: Kind | null): Section | null {
  return kind === 'do-not' || kind === 'pitfall' || kind === 'success' ? kind : null;
}

export function formatFor(vault: VaultAccess, file: ParsedFile, kind: Kind | null): WritableFormat {
  const role = roleOf(vault.settings, file.path);
  if (role === 'memory' || role === 'instructions') {
    if (kind === null || kind === 'hard-won') return 'hard-won';
    throw new Refusal(`${file.path} takes only Hard-Won lessons. Choose another file or kind.`, 'file');
  }
  if (kind === 'ledger' || kind === 'hard-won' || kind === 'row') return kind;
  if (kind !== null || isLessonsMd(file.outline, file.root)) return 'lessons-md';
  if (role === 'ledger' || role === 'drafts') return 'ledger';
  if (role === 'learnings') return 'learnings';
  const last = file.entries.filter(({ format }) => format !== 'rule').at(-1)?.format;
  if (last !== undefined && last !== 'rule') return last;
  if (role === 'rows') return 'row';
  return nameOf(file.path) === LESSONS_MD ? 'lessons-md' : 'ledger';
}

/** What an empty file gets above its first entry. */
function opening(vault: VaultAccess, path: string, format: WritableFormat): string[] {
  if (format === 'ledger') return [roleOf(vault.settings, path) === 'drafts' ? DRAFTS_TITLE : LEDGER_TITLE];
  if (format !== 'lessons-md') return [];
  return lessonsMdSkeleton(nameOf(workflowOfFile(vault.settings, path)) || 'vault', localDay(vault.now()));
}

export function insertEntry(vault: VaultAccess, text: string | null, insertion: Insertion): Located {
  const { path, values, kind, takenIds = new Set() } = insertion;
  const parse = (source: string): ParsedFile => parseLessonFile(vault.settings, path, source);
  let before = parse(text ?? '');
  const format = formatFor(vault, before, kind);
  if (before.outline.text.trim() === '') {
    before = parse(replaceLines(scan(before.outline.text), 0, 0, opening(vault, path, format)));
  }
  const known = new Set(before.lessons.map(({ entryId }) => entryId));
  const write = (all: NewEntry['values']): Located => {
    const day = values.date || localDay(vault.now());
    const file = parse(WRITERS[format](before, { values: all, day, section: sectionOfKind(kind) }));
    const index = file.lessons.findIndex(({ entryId }) => !known.has(entryId));
    const [entry, lesson] = [file.entries[index], file.lessons[index]];
    if (!entry || !lesson) throw misread(file);
    return { file, entry, lesson };
  };

  let added = write(values);
  const { date, title } = added.entry;
  const id = freeId(path, date.value, title.value, (each) => known.has(each) || takenIds.has(each));
  if (!values.id && id !== freeId(path, date.value, title.value, () => false))
    added = write({ ...values, id });
  checkOthers(before, added.file, added.lesson.entryId);
  return added;
}
