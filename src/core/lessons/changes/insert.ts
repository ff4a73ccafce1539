/** Adds one entry to a lesson file, in the format that the file keeps. */
import { scan } from '../../markdown/scan.ts';
import { replaceLines } from '../../markdown/splice.ts';
import { Refusal } from '../../refusal.ts';
import type { Settings } from '../../settings/settings.ts';
import { localDay } from '../../text/dates.ts';
import type { VaultAccess } from '../../vault/access.ts';
import { recognizedFormat } from '../catalog/find-entries.ts';
import { fileRule, isSharedFile, readingOf, roleOf, workflowOfFile } from '../catalog/lesson-files.ts';
import { parseLessonFile, type ParsedFile } from '../catalog/parse.ts';
import { tableToAddTo } from '../entries/add-table-row.ts';
import type { LessonFormat, NewEntry } from '../entries/format.ts';
import { freeId } from '../entries/ids.ts';
import { tableFormat } from '../entries/table-rows.ts';
import type { EntryValues } from '../entries/write-entry.ts';
import { isStory } from '../fields.ts';
import { DEFAULT_FORMAT, FALLBACK_FORMAT, formatOf, FORMATS, kindNamed } from '../formats/index.ts';
import { note } from '../formats/note.ts';
import { checkOthers, findEntry, misread, type Located } from './checked-change.ts';
import { firstEntryFormat } from './first-entry.ts';

export const SAMPLE = { title: 'Sample', wentWrong: 'Sample.', cause: 'Sample.', fix: 'Sample.' };

export interface Insertion {
  path: string;
  values: EntryValues & { title: string };
  /** The id of a kind. With null, the file decides the format. */
  kind: string | null;
  /** For a format that has no kind, such as a rule's. */
  format?: LessonFormat;
  /** Ids in other files that the entry must not get. */
  takenIds?: ReadonlySet<string>;
}

/** The format that a new entry gets in this file. */
export function formatFor(settings: Settings, file: ParsedFile, kind: string | null): LessonFormat {
  const rule = fileRule(settings, file.path);
  const chosen = kind === null ? null : kindNamed(kind).format;
  const lastEntry = file.entries.filter(({ format }) => !format.retirement.leavesFile).at(-1);
  const reading = readingOf(settings, file.path);
  const isChosen = reading.section !== undefined || reading.as !== undefined;
  const isNote = isChosen ? reading.as === 'note' : rule?.role === 'note' || rule?.role === 'possible-note';
  if (isNote || lastEntry?.format === note) return note;
  if (!chosen && (reading.as ? reading.as === 'table' : !rule?.isExclusive && keepsRows(settings, file)))
    return tableFormat;
  if (!chosen && isChosen) return lastEntry?.format ?? firstEntryFormat(reading);
  if (rule && isSharedFile(rule.role)) {
    if (!chosen && lastEntry) return lastEntry.format;
    const allowed = FORMATS.filter(({ isOwnSection, retirement }) => isOwnSection && !retirement.leavesFile);
    const wanted = chosen ?? allowed.find((each) => each.name === rule.format) ?? allowed[0];
    if (wanted && allowed.includes(wanted)) return wanted;
    const names = allowed.flatMap(({ kinds }) => kinds.map(({ name }) => `${name}s`)).join(' and ');
    throw new Refusal(`${file.path} takes only ${names}. Choose another file or kind.`, 'file');
  }
  const byName = rule && rule.format !== FALLBACK_FORMAT.name ? formatOf(rule) : DEFAULT_FORMAT;
  return chosen ?? recognizedFormat(file) ?? (lastEntry && !rule?.isExclusive ? lastEntry.format : byName);
}

/** Whether the file's last lesson with fields is a row. A napkin has plain bullets below a table that may be empty. */
function keepsRows(settings: Settings, file: ParsedFile): boolean {
  const last = file.entries.filter(({ fields }) => fields.some(isStory)).at(-1);
  if (last) return last.format === tableFormat;
  if (!tableToAddTo(file)) return false;
  // An empty table may only be an example, whose rows are not read.
  const tried = tableFormat.write(file, { values: SAMPLE, day: '2000-01-01', kind: null });
  return parseLessonFile(settings, file.path, tried).entries.some(({ beside }) => beside);
}

/** Where a person chose how the file is read, that is the likely cause. */
function notReadBack(settings: Settings, file: ParsedFile): Refusal {
  const { section, as } = readingOf(settings, file.path);
  if (file.outline.unclosed || (section ?? as) === undefined) return misread(file);
  const how = [
    section !== undefined && `only under "${section}"`,
    as && `as ${as === 'table' ? 'table rows' : as}`,
  ];
  return new Refusal(
    `${file.path} is read ${how.filter(Boolean).join(' and ')}, so this lesson would not be found there. Choose another file or kind, or change how the file is read in the sources.`,
    'file',
  );
}

export function insertEntry(vault: VaultAccess, text: string | null, insertion: Insertion): Located {
  const { path, values, kind, takenIds = new Set() } = insertion;
  const { settings } = vault;
  const parse = (source: string): ParsedFile => parseLessonFile(settings, path, source);
  let before = parse(text ?? '');
  const today = localDay(vault.now());
  const format = insertion.format ?? formatFor(settings, before, kind);
  if (before.outline.text.trim() === '') {
    const opening = format.opening?.({
      role: roleOf(settings, path),
      workflow: workflowOfFile(settings, path),
      today,
    });
    before = parse(replaceLines(scan(before.outline.text), 0, 0, opening ?? []));
  }
  const known = new Set(before.lessons.map(({ entryId }) => entryId));
  const write = (all: NewEntry['values']): Located => {
    const file = parse(format.write(before, { values: all, day: values.date || today, kind }));
    const index = file.lessons.findIndex(({ entryId }) => !known.has(entryId));
    const [entry, lesson] = [file.entries[index], file.lessons[index]];
    if (!entry || !lesson || file.entries.length !== before.entries.length + 1)
      throw notReadBack(settings, file);
    return { file, entry, lesson };
  };

  // An id is made from the title and date as they read back, so the entry is written twice.
  const { date, title } = write({ ...values, id: '' }).entry;
  const isTaken = (id: string): boolean => known.has(id) || takenIds.has(id);
  const id = values.id && !isTaken(values.id) ? values.id : freeId(path, date.value, title.value, isTaken);
  const { file } = write({ ...values, id });
  const added = findEntry(file, id);
  if (!added) throw notReadBack(settings, file);
  checkOthers(before, file, id);
  return added;
}
