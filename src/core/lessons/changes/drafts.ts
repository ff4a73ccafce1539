import { folderOf, joinPath, vaultPath } from '../../files/paths.ts';
import { Refusal } from '../../refusal.ts';
import { localDay } from '../../text/dates.ts';
import type { VaultAccess } from '../../vault/access.ts';
import { applyEdits } from '../../vault/edits.ts';
import type { ParsedFile } from '../catalog/parse.ts';
import type { Entry } from '../entries/entry.ts';
import type { Kind } from '../entries/format.ts';
import { addInOrder } from '../entries/write-entry.ts';
import { DEFAULT_FORMAT, DEFAULT_KIND, formatOf, kindOf } from '../formats/index.ts';
import { DRAFTS_TITLE, LEDGER_TITLE } from '../formats/ledger.ts';
import { cleanValues, refuseMissing, type InputField, type LessonValues } from '../input.ts';
import type { Lesson } from '../lesson.ts';
import { lessonAfter } from './checked-change.ts';
import { editSteps, valuesOf } from './edit-fields.ts';
import { confirmSteps } from './history.ts';
import { insertOnce } from './insert.ts';
import { cutEntryEdit, moveLesson } from './move.ts';
import { writableFile } from './where-to-write.ts';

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
  const kind = finishedKind(draft);
  const path = await writableFile(vault, kind.file(settings, vaultPath(workflow, 'workflow')), 'workflow');
  const finished = formatOf(draft).finishedValues?.(all);
  if (finished) {
    const stamped = { ...finished, confirmed: localDay(vault.now()), id: draft.entryId };
    const insert = insertOnce(vault, { path, values: stamped, kind: kind.id });
    return lessonAfter(
      settings,
      await applyEdits(vault, [insert, cutEntryEdit(settings, draft)]),
      draft,
      path,
    );
  }
  const confirm = await confirmSteps(vault, { ...draft, file: path, recheck: all.recheck ?? null });
  return moveLesson(
    vault,
    draft,
    [...editSteps(draft, values), ...confirm],
    { path, opening: `${LEDGER_TITLE}\n` },
    pasteByDate,
  );
}

/** A draft becomes a ledger entry, unless its format finishes its own drafts. An incident's draft stays a row. */
function finishedKind(draft: Lesson): Kind {
  return (formatOf(draft).finishedValues && kindOf(draft)) ?? DEFAULT_KIND;
}

/** The fields that have to be filled in to finish a draft. */
export function draftFields(draft: Lesson): readonly InputField[] {
  return finishedKind(draft).fields;
}

/** For a ledger entry whose cause turns out to be a guess. No agent is shown it until it is finished again. */
export async function sendToDrafts(vault: VaultAccess, lesson: Lesson): Promise<Lesson> {
  if (lesson.status !== 'active' || formatOf(lesson) !== DEFAULT_FORMAT || lesson.heading === null) {
    throw new Refusal(`"${lesson.title}" is not an active ledger entry. Retire it instead.`);
  }
  const path = await writableFile(
    vault,
    joinPath(folderOf(lesson.file), vault.settings.draftsFile),
    'workflow',
  );
  return moveLesson(vault, lesson, [], { path, opening: `${DRAFTS_TITLE}\n` }, pasteByDate);
}

function pasteByDate({ outline, entries }: ParsedFile, { date }: Entry, lines: string[]): string {
  const headed = entries.filter(({ heading }) => heading !== null);
  return addInOrder(outline, headed, date.value ?? '', lines);
}

export async function discardDraft(vault: VaultAccess, draft: Lesson): Promise<void> {
  refuseUnlessDraft(draft);
  await applyEdits(vault, [cutEntryEdit(vault.settings, draft)]);
}
