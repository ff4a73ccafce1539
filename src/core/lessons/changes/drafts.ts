import { folderOf, joinPath, vaultPath } from '../../files/paths.ts';
import { linesIn } from '../../markdown/sections.ts';
import { Refusal } from '../../refusal.ts';
import { localDay } from '../../text/dates.ts';
import type { VaultAccess } from '../../vault/access.ts';
import { applyEdits } from '../../vault/edits.ts';
import { parseLessonFile } from '../catalog/parse.ts';
import { addInOrder } from '../entries/write-entry.ts';
import { KINDS } from '../formats/kinds.ts';
import { DRAFTS_TITLE, LEDGER_TITLE } from '../formats/ledger.ts';
import { cleanValues, refuseMissing, type InputField, type LessonValues } from '../input.ts';
import type { Lesson } from '../lesson.ts';
import { findEntry, lessonAfter, locate, runSteps, storeId, type Step } from './checked-change.ts';
import { editSteps, valuesOf } from './edit-fields.ts';
import { confirmSteps } from './history.ts';
import { insertEntry } from './insert.ts';
import { checkPasted, cutEdit } from './move.ts';
import { defaultFile, writableFile } from './where-to-write.ts';

function refuseUnlessDraft({ status, title }: Lesson): void {
  if (status !== 'draft')
    throw new Refusal(`"${title}" is not a draft. A recorded lesson is retired, never discarded.`);
}

export async function finishDraft(
  vault: VaultAccess,
  draft: Lesson,
  values: LessonValues,
  workflow: string = draft.workflow,
): Promise<Lesson> {
  const { settings } = vault;
  refuseUnlessDraft(draft);
  const all = cleanValues({ ...valuesOf(draft), ...values });
  refuseMissing(draftFields(draft), all, 'Fill in what is missing, or keep it as a draft.');
  if (draft.format === 'row') return finishRow(vault, draft, all, vaultPath(workflow, 'workflow'));
  const path = await writableFile(
    vault,
    joinPath(vaultPath(workflow, 'workflow'), settings.ledgerFile),
    'workflow',
  );
  const confirm = await confirmSteps(vault, { ...draft, file: path, recheck: all.recheck ?? null });
  return moveLesson(vault, draft, [...editSteps(draft, values), ...confirm], path, LEDGER_TITLE);
}

/** What it takes to finish a draft. An incident's lesson is drafted as a row, and stays one. */
export function draftFields({ format }: Lesson): InputField[] {
  return KINDS[format === 'row' ? 'row' : 'ledger'].fields;
}

async function finishRow(
  vault: VaultAccess,
  draft: Lesson,
  all: LessonValues,
  workflow: string,
): Promise<Lesson> {
  const { settings } = vault;
  const path = await writableFile(vault, defaultFile(settings, workflow, 'row'), 'workflow');
  const values = {
    ...all,
    title: all.fix ?? '',
    scope: all.scope || 'all',
    confirmed: localDay(vault.now()),
    id: draft.entryId,
  };
  const change = (text: string | null): string | null =>
    findEntry(parseLessonFile(settings, path, text ?? ''), draft.entryId)
      ? null
      : insertEntry(vault, text, { path, values, kind: 'row' }).file.outline.text;
  return lessonAfter(
    settings,
    await applyEdits(vault, [{ path, change }, cutEdit(settings, draft)]),
    draft,
    path,
  );
}

/** For a ledger entry whose cause turns out to be a guess. No agent is shown it until it is finished again. */
export async function sendToDrafts(vault: VaultAccess, lesson: Lesson): Promise<Lesson> {
  if (lesson.status !== 'active' || lesson.format !== 'ledger' || lesson.heading === null) {
    throw new Refusal(`"${lesson.title}" is not an active ledger entry. Retire it instead.`);
  }
  const path = await writableFile(
    vault,
    joinPath(folderOf(lesson.file), vault.settings.draftsFile),
    'workflow',
  );
  return moveLesson(vault, lesson, [], path, DRAFTS_TITLE);
}

/** Moves an entry with all that it holds. It is copied before it is cut, so a second run finishes a first. */
async function moveLesson(
  vault: VaultAccess,
  lesson: Lesson,
  steps: Step[],
  path: string,
  title: string,
): Promise<Lesson> {
  const { settings } = vault;
  const changes = await applyEdits(vault, async () => {
    const ready = runSteps(settings, locate(settings, lesson, await vault.files.read(lesson.file)), [
      ...steps,
      storeId,
    ]);
    const paste = (text: string | null): string | null => {
      const target = parseLessonFile(settings, path, text?.trim() ? text : `${text ?? ''}${title}\n`);
      if (findEntry(target, lesson.entryId)) return null;
      const sections = target.entries.filter(({ heading }) => heading !== null);
      const lines = linesIn(ready.file.outline, ready.entry);
      return checkPasted(
        settings,
        target,
        addInOrder(target.outline, sections, ready.lesson.date ?? '', lines),
        ready,
      );
    };
    return [{ path, change: paste }, cutEdit(settings, lesson)];
  });
  return lessonAfter(settings, changes, lesson, path);
}

export async function discardDraft(vault: VaultAccess, draft: Lesson): Promise<void> {
  refuseUnlessDraft(draft);
  await applyEdits(vault, [cutEdit(vault.settings, draft)]);
}
