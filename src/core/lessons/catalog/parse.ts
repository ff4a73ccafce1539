import { conflictLine } from '../../files/conflicts.ts';
import { isContent, textIn } from '../../markdown/sections.ts';
import type { Problem } from '../../refusal.ts';
import type { Settings } from '../../settings/settings.ts';
import { fieldFor, proseOf, type Document, type EntryFacts } from '../entries/entry.ts';
import { assignIds } from '../entries/ids.ts';
import { needsNoBan } from '../entries/prohibitions.ts';
import { readDatedNote } from '../entries/read-entry.ts';
import { readTags } from '../input.ts';
import { isCoursePlan } from '../layout/course-plan.ts';
import type { DatedNote, FieldKey, Lesson, LessonFile } from '../lesson.ts';
import { readLinks } from '../links.ts';
import { readDocument } from './find-entries.ts';
import { roleOf, workflowOfFile, type FileRole } from './lesson-files.ts';

/** `lessons[i]` is what `entries[i]` says. */
export type ParsedFile = Document & Omit<LessonFile, 'text'>;

export function parseLessonFile(settings: Settings, path: string, text: string): ParsedFile {
  const document = readDocument(settings, path, text);
  const role = roleOf(settings, path);
  const isCourse = isCoursePlan(document);
  const entries = isCourse ? [] : document.entries;
  const lessons = lessonsOf(
    settings,
    path,
    entries,
    entries.map((entry) => textIn(document.outline, entry)),
  );
  const problems = [...document.problems, ...fileProblems({ ...document, entries }, role, isCourse)];
  return { ...document, entries, lessons, problems };
}

/** `versions[i]` is the text of `entries[i]`. */
export function lessonsOf(
  settings: Settings,
  path: string,
  entries: readonly EntryFacts[],
  versions: readonly string[],
): Lesson[] {
  const ids = assignIds(path, entries);
  const file = { path, workflow: workflowOfFile(settings, path), role: roleOf(settings, path) };
  return entries.map((entry, index) => toLesson(file, entry, ids[index] ?? '', versions[index] ?? ''));
}

function toLesson(
  { path, workflow, role }: { path: string; workflow: string; role: FileRole | null },
  entry: EntryFacts,
  id: string,
  version: string,
): Lesson {
  const value = (key: FieldKey): string | null => fieldFor(entry.fields, key)?.value || null;
  const values = (key: FieldKey): string[] =>
    fieldFor(entry.fields, key)
      ? entry.fields.filter((field) => field.key === key).map((field) => field.value)
      : [];
  const retired = retirementOf(entry) ?? (role === 'archive' ? { date: null, note: '' } : null);
  const isSevenField =
    entry.format === 'free-form' && entry.fields.some(({ label }) => /^verified\sfix$/i.test(label));
  return {
    id,
    entryId: id,
    ownId: entry.ownId,
    version,
    file: path,
    line: entry.start + 1,
    endLine: entry.end,
    heading: entry.heading,
    workflow,
    format: isSevenField && role === null ? 'ledger' : entry.format,
    section: entry.section,
    // Outside LESSONS.md, a lesson with a fix says by itself what to do.
    forbiddenBy:
      entry.forbiddenBy && !needsNoBan(entry.title.value) && (entry.section || !value('fix'))
        ? entry.forbiddenBy
        : null,
    status: retired ? 'retired' : role === 'drafts' ? 'draft' : 'active',
    title: entry.title.value || 'Untitled',
    date: entry.date.value,
    task: value('task'),
    wentWrong: value('wentWrong'),
    cause: value('cause'),
    fix: value('fix'),
    applies: value('applies'),
    recheck: value('recheck'),
    text: proseOf(entry) || null,
    fields: entry.fields.map(({ label, key, value, start }) => ({ label, key, value, line: start + 1 })),
    tags: readTags(values('tags').join(' ')),
    evidence: value('evidence'),
    scope: entry.shape === 'row' || role === 'drafts' ? value('scope') : null,
    retired,
    confirmed:
      values('confirmed')
        .flatMap((text) => readDatedNote(text).date ?? [])
        .sort()
        .at(-1) ?? null,
    seenAgain: values('seenAgain').map(readDatedNote),
    promoted: values('promoted').flatMap((text) =>
      readLinks(text).map((to) => ({ date: readDatedNote(text).date, to })),
    ),
    sources: values('from').flatMap(readLinks),
    warnings: entry.warnings,
  };
}

export const RETIRED_STATUS = /^retired\b/i;

function retirementOf({ shape, fields, retired }: EntryFacts): DatedNote | null {
  const status = fields.find(({ key, value }) => key === 'status' && RETIRED_STATUS.test(value));
  const line = fields.find(({ key, value }) => key === 'retired' && !/^(?:no|false|)$/i.test(value));
  if (shape === 'row') {
    const note = fields.filter(({ key }) => key === 'note').at(-1)?.value ?? '';
    return status ? { date: readDatedNote(line?.value ?? status.value.slice(7)).date, note } : null;
  }
  if (status) return readDatedNote(status.value.replace(RETIRED_STATUS, ''));
  return line ? readDatedNote(line.value) : (retired?.value ?? null);
}

function fileProblems(
  { path, outline, entries }: Document,
  role: FileRole | null,
  isCourse: boolean,
): Problem[] {
  const problems: Problem[] = [];
  const report = (line: number | null, message: string): number =>
    problems.push({ file: path, line, message });
  const holdsOtherText = role === 'instructions' || role === 'memory';
  if (holdsOtherText && entries.length === 0) return problems;

  const conflict = conflictLine(outline.text);
  if (conflict !== null)
    report(conflict, 'Git conflict markers. Resolve the conflict; until then this file is not edited.');
  if (outline.unclosed) {
    const what = { fence: 'code fence', comment: 'comment', math: 'math block' }[outline.unclosed.kind];
    report(
      outline.unclosed.index + 1,
      `This ${what} is never closed, so it hides any lesson below it. Close it.`,
    );
  }
  if (isCourse)
    report(null, 'No lessons: this reads as a course plan. Add it to the ignored paths to hide it.');
  else if (entries.length === 0 && outline.lines.some((line) => isContent(line) && line.kind !== 'heading')) {
    report(
      null,
      'No lessons found. An entry is a heading or a list item; templates, tables and prose are not read.',
    );
  }
  return problems;
}
