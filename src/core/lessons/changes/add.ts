import { folderOf, joinPath, vaultPath } from '../../files/paths.ts';
import { Refusal } from '../../refusal.ts';
import { localDay } from '../../text/dates.ts';
import { firstSentence } from '../../text/sentences.ts';
import type { VaultAccess } from '../../vault/access.ts';
import { applyEdits } from '../../vault/edits.ts';
import { existingSpelling } from '../../vault/walk.ts';
import { loadLessonFile } from '../catalog/catalog.ts';
import { roleOf, workflowOfFile } from '../catalog/lesson-files.ts';
import { parseLessonFile } from '../catalog/parse.ts';
import { KINDS, type Kind } from '../formats/kinds.ts';
import { sectionForTitle } from '../formats/lessons-md.ts';
import { cleanValues, INPUTS, refuseMissing, type InputField, type LessonValues } from '../input.ts';
import { STORY_KEYS, type Lesson } from '../lesson.ts';
import { formatFor, insertEntry, type Insertion } from './insert.ts';
import { watchingRecord } from './watching.ts';
import { defaultFile, writableFile } from './where-to-write.ts';

export interface NewLesson {
  workflow: string;
  values: LessonValues;
  draft: boolean;
  /** A person checked the cause and the fix. */
  confirmed: boolean;
  /** With a file and no kind, the entry takes that file's own format. */
  file?: string;
  kind?: Kind;
}

export async function addLesson(vault: VaultAccess, lesson: NewLesson): Promise<Lesson> {
  const today = localDay(vault.now());
  const values = cleanValues(lesson.values);
  const path = await fileFor(vault, lesson);
  const kind = lesson.draft ? null : (lesson.kind ?? null);
  const title = values.title || firstSentence((kind === 'row' ? values.fix : null) ?? anyText(values));
  const confirmed = lesson.confirmed && !lesson.draft ? today : '';

  const watching = lesson.draft ? '' : await watchingRecord(vault, path, values.recheck);

  const result: { added?: Lesson } = {};
  await applyEdits(vault, async () => {
    const insertion = {
      path,
      kind,
      values: { ...values, title, confirmed, watching },
      takenIds: await idsBeside(vault, path),
    };
    const change = (text: string | null): string => {
      // Left out, the date is today. Given empty, it is missing like any other field.
      if (!lesson.draft)
        refuseMissing(neededFor(vault, text, insertion), { date: today, ...values }, WAY_OUT);
      else if (title === '')
        throw new Refusal('The draft is empty. Give it a title or say what went wrong.', 'title');
      const added = insertEntry(vault, text, insertion);
      result.added = added.lesson;
      return added.file.outline.text;
    };
    return [{ path, change }];
  });
  if (!result.added) throw new Error(`Nothing was added to ${path}.`);
  return result.added;
}

const WAY_OUT = 'Fill in what is missing, or save a draft.';

function anyText(values: LessonValues): string {
  return values.wentWrong || STORY_KEYS.map((key) => values[key]).find(Boolean) || '';
}

async function fileFor(vault: VaultAccess, { workflow, file, kind, draft }: NewLesson): Promise<string> {
  const { settings } = vault;
  const folder =
    file === undefined ? vaultPath(workflow, 'workflow') : workflowOfFile(settings, vaultPath(file, 'file'));
  if (draft) return writableFile(vault, joinPath(folder, settings.draftsFile), 'workflow');
  if (file === undefined)
    return writableFile(vault, defaultFile(settings, folder, kind ?? 'ledger'), 'workflow');
  const role = roleOf(settings, vaultPath(file));
  if (role === 'drafts' || role === 'archive') {
    throw new Refusal(
      `${file} holds only ${role === 'drafts' ? 'drafts' : 'retired lessons'}. Choose another file.`,
      'file',
    );
  }
  return writableFile(vault, file, 'file');
}

function neededFor(vault: VaultAccess, text: string | null, { path, kind, values }: Insertion): InputField[] {
  const format = formatFor(vault, parseLessonFile(vault.settings, path, text ?? ''), kind);
  if (format === 'learnings' || format === 'free-form') return [INPUTS.title, INPUTS.wentWrong, INPUTS.fix];
  return KINDS[format === 'lessons-md' ? (kind ?? sectionForTitle(values.title)) : format].fields;
}

/** A finished draft takes its id into the ledger, so a later draft of the same words must not get it too. */
async function idsBeside(vault: VaultAccess, path: string): Promise<Set<string>> {
  if (roleOf(vault.settings, path) !== 'drafts') return new Set();
  const ledger = await existingSpelling(vault.files, joinPath(folderOf(path), vault.settings.ledgerFile));
  return new Set((await loadLessonFile(vault, ledger))?.lessons.map(({ entryId }) => entryId));
}
