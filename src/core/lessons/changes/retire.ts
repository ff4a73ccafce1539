import { folderOf, joinPath } from '../../files/paths.ts';
import { lineAt } from '../../markdown/sections.ts';
import { Refusal } from '../../refusal.ts';
import { localDay } from '../../text/dates.ts';
import { sameWords } from '../../text/sentences.ts';
import type { VaultAccess } from '../../vault/access.ts';
import { applyEdits, type Edit } from '../../vault/edits.ts';
import { existingSpelling } from '../../vault/walk.ts';
import type { Catalog } from '../catalog/catalog.ts';
import { LESSONS_MD, roleOf } from '../catalog/lesson-files.ts';
import { parseLessonFile, RETIRED_STATUS } from '../catalog/parse.ts';
import { addField, addFirstField, removePassage, replaceSpan, setField } from '../entries/edit-entry.ts';
import type { EntryField } from '../entries/entry.ts';
import { escapeEnclosed } from '../entries/escape.ts';
import { sectionByWording, SHELF_TITLES } from '../formats/lessons-md.ts';
import { requireLine } from '../input.ts';
import type { Lesson } from '../lesson.ts';
import {
  addRecord,
  findEntry,
  lessonAfter,
  locate,
  runSteps,
  storeId,
  type Located,
  type Step,
} from './checked-change.ts';
import { cutEdit, moveFromRetired, moveToRetired, pasteEntry } from './move.ts';
import { restoreKeptRule, restoreRule, retireRule } from './retire-rule.ts';

export async function retireLesson(
  vault: VaultAccess,
  catalog: Catalog,
  lesson: Lesson,
  typed: string,
): Promise<Lesson> {
  const reason = requireLine(typed, 'The reason', 'reason');
  if (lesson.status === 'retired') throw new Refusal(`"${lesson.title}" is already retired.`);
  if (lesson.status === 'draft')
    throw new Refusal(`"${lesson.title}" is a draft. Finish or discard it in Obsidian instead.`);
  if (lesson.format === 'rule') return retireRule(vault, catalog, lesson, reason);
  return lessonAfter(vault.settings, await applyEdits(vault, [retireEdit(vault, lesson, reason)]), lesson);
}

export function retireEdit(vault: VaultAccess, lesson: Lesson, reason: string): Edit {
  const { settings } = vault;
  const change = (text: string | null): string => {
    const located = locate(settings, lesson, text);
    const marked = runSteps(settings, located, markSteps(located, localDay(vault.now()), reason));
    if (!isShelved(located)) return marked.file.outline.text;
    // Other tools obey whatever stands under DO NOT, whatever its status line says.
    const { section } = located.entry;
    const remember =
      section && section !== sectionByWording(located.entry)
        ? [addRecord('section', SHELF_TITLES[section])]
        : [];
    return moveToRetired(settings, runSteps(settings, marked, [...remember, ...keepTwinApart(located)]));
  };
  return { path: lesson.file, change };
}

function isShelved({ entry }: Located): boolean {
  return entry.format === 'lessons-md' && entry.heading !== null;
}

/** Twins are told apart by their order, which a move changes. */
function keepTwinApart({ file, lesson }: Located): Step[] {
  return file.lessons.filter(({ title, date }) => date === lesson.date && sameWords(title, lesson.title))
    .length > 1
    ? [storeId]
    : [];
}

function markSteps({ entry: { shape, fields } }: Located, day: string, reason: string): Step[] {
  if (shape === 'row') {
    const setStatus: Step = ({ file, entry }) => setField(file.outline, entry, 'status', 'retired');
    return [setStatus, addRecord('note', reason), addRecord('retired', day)];
  }
  const mark: Step = ({ file: { outline }, entry }) => {
    if (shape === 'item') {
      const { start, contentAt } = lineAt(outline, entry.start);
      const at = start + contentAt;
      return replaceSpan(outline, { from: at, to: at }, `(Retired ${day}: ${escapeEnclosed(reason)}) `);
    }
    if (!fields.some(({ key }) => key === 'status'))
      return addFirstField(outline, entry, 'status', `retired ${day}: ${reason}`);
    return (entry.heading === null ? addField : addFirstField)(
      outline,
      entry,
      'retired',
      `${day}: ${reason}`,
    );
  };
  return [mark];
}

export async function restoreLesson(vault: VaultAccess, catalog: Catalog, lesson: Lesson): Promise<Lesson> {
  const { settings } = vault;
  if (lesson.status !== 'retired')
    throw new Refusal(`"${lesson.title}" is not retired, so there is nothing to restore.`);
  if (lesson.format === 'rule') return restoreRule(vault, catalog, lesson);
  const rule = await restoreKeptRule(vault, lesson);
  if (rule) return rule;
  if (roleOf(settings, lesson.file) === 'archive') return restoreFromArchive(vault, lesson);
  const change = (text: string | null): string => {
    const located = locate(settings, lesson, text);
    const unmarked = runSteps(settings, located, unmarkSteps(located));
    if (unmarked.lesson.status !== 'retired') return unmarked.file.outline.text;
    const forget: Step = ({ file, entry }) => setField(file.outline, entry, 'section', '');
    const ready = runSteps(settings, unmarked, [forget, ...keepTwinApart(located)]);
    return moveFromRetired(settings, { ...ready, entry: { ...ready.entry, section: located.entry.section } });
  };
  return lessonAfter(settings, await applyEdits(vault, [{ path: lesson.file, change }]), lesson);
}

function unmarkSteps({ entry: { shape } }: Located): Step[] {
  const remove =
    (isMark: (field: EntryField) => boolean): Step =>
    ({ file: { outline }, entry }) => {
      const field = entry.fields.filter(isMark).at(-1);
      return field ? removePassage(outline, entry, field) : outline.text;
    };
  const removeDate = remove(({ key }) => key === 'retired');
  if (shape === 'row') {
    const setStatus: Step = ({ file, entry }) => setField(file.outline, entry, 'status', 'active');
    return [setStatus, remove(({ key }) => key === 'note'), removeDate];
  }
  const removePrefix: Step = ({ file: { outline }, entry: { retired } }) =>
    retired?.span ? replaceSpan(outline, retired.span, '') : outline.text;
  return [
    removePrefix,
    removeDate,
    remove(({ key, value }) => key === 'status' && RETIRED_STATUS.test(value)),
  ];
}

/** Everything in an archive is retired, so the entry has to leave it. It is copied before it is cut. */
async function restoreFromArchive(vault: VaultAccess, lesson: Lesson): Promise<Lesson> {
  const { settings } = vault;
  const path = await existingSpelling(vault.files, joinPath(folderOf(lesson.file), LESSONS_MD));
  const changes = await applyEdits(vault, async () => {
    const located = locate(settings, lesson, await vault.files.read(lesson.file));
    const ready = runSteps(settings, located, [...unmarkSteps(located), storeId]);
    const paste = (text: string | null): string | null => {
      const target = parseLessonFile(settings, path, text ?? '');
      return findEntry(target, lesson.entryId) ? null : pasteEntry(settings, target, ready);
    };
    return [{ path, change: paste }, cutEdit(settings, lesson)];
  });
  return lessonAfter(settings, changes, lesson, path);
}
