import { conflictLine } from '../../files/conflicts.ts';
import { isContent, textIn } from '../../markdown/sections.ts';
import type { Problem } from '../../refusal.ts';
import type { Settings } from '../../settings/settings.ts';
import { fieldFor, proseOf, type Entry, type LessonDocument } from '../entries/entry.ts';
import type { FileRole } from '../entries/format.ts';
import { assignIds } from '../entries/ids.ts';
import { statesItsDirection } from '../entries/prohibitions.ts';
import { readDatedNote } from '../entries/read-entry.ts';
import { TEXT_KEYS, type ExtraKey, type FieldKey, type StoryKey } from '../fields.ts';
import { FALLBACK_FORMAT, FORMATS } from '../formats/index.ts';
import { readTags } from '../input.ts';
import { isCoursePlan } from '../layout/course-plan.ts';
import type { Lesson, LessonFile } from '../lesson.ts';
import { readLinks } from '../links.ts';
import { findEntries } from './find-entries.ts';
import { isSharedFile, roleOf, workflowOfFile } from './lesson-files.ts';

/** `lessons[i]` is read from `entries[i]`. */
export type ParsedFile = LessonDocument & Omit<LessonFile, 'text'>;

export function parseLessonFile(settings: Settings, path: string, text: string): ParsedFile {
  const document = findEntries(settings, path, text);
  const role = roleOf(settings, path);
  const isCourse =
    document.entries.every(({ format }) => format === FALLBACK_FORMAT) && isCoursePlan(document);
  const entries = isCourse ? [] : document.entries;
  const ids = assignIds(path, entries);
  const file = { path, workflow: workflowOfFile(settings, path), role };
  const lessons = entries.map((entry, index) =>
    toLesson(file, entry, ids[index] ?? '', textIn(document.outline, entry)),
  );
  const problems = [...document.problems, ...fileProblems({ ...document, entries }, role, isCourse)];
  return { ...document, entries, lessons, problems };
}

function toLesson(
  { path, workflow, role }: { path: string; workflow: string; role: FileRole | null },
  entry: Entry,
  id: string,
  version: string,
): Lesson {
  const value = (key: FieldKey): string | null => fieldFor(entry.fields, key)?.value || null;
  const values = (key: FieldKey): string[] =>
    entry.fields.filter((field) => field.key === key).map((field) => field.value);
  const retired =
    entry.format.retirement.read(entry) ?? (role === 'archive' ? { date: null, note: '' } : null);
  const isUnclaimed = role === null && entry.format === FALLBACK_FORMAT;
  const format = (isUnclaimed && FORMATS.find((each) => each.recognizesEntry?.(entry))) || entry.format;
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
    format: format.name,
    isInstruction: format.retirement.leavesFile ?? false,
    section: entry.section,
    // A lesson with a fix needs no "Never" in front of it, except in a DO NOT section.
    forbiddenBy:
      entry.forbiddenBy && !statesItsDirection(entry.title.value) && (entry.section || !value('fix'))
        ? entry.forbiddenBy
        : null,
    status: retired ? 'retired' : role === 'drafts' ? 'draft' : 'active',
    title: entry.title.value || 'Untitled',
    date: entry.date.value,
    ...(Object.fromEntries(TEXT_KEYS.map((key) => [key, value(key)])) as Pick<Lesson, StoryKey | ExtraKey>),
    text: proseOf(entry) || null,
    fields: entry.fields.map(({ label, key, value, start }) => ({ label, key, value, line: start + 1 })),
    tags: readTags(values('tags').join(' ')),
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

function fileProblems(
  { path, outline, entries }: LessonDocument,
  role: FileRole | null,
  isCourse: boolean,
): Problem[] {
  const problems: Problem[] = [];
  const report = (line: number | null, message: string): number =>
    problems.push({ file: path, line, message });
  if (isSharedFile(role) && entries.length === 0) return problems;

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
