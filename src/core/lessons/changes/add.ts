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
import { STORY_KEYS } from '../fields.ts';
import { DEFAULT_KIND, kindNamed } from '../formats/index.ts';
import { cleanValues, INPUTS, refuseMissing, type InputField, type LessonValues } from '../input.ts';
import type { Lesson } from '../lesson.ts';
import { formatFor, insertEntry, type Insertion } from './insert.ts';
import { watchingRecord } from './watching.ts';
import { writableFile } from './where-to-write.ts';

export interface NewLesson {
  workflow: string;
  values: LessonValues;
  draft: boolean;
  /** A person checked the cause and the fix. */
  confirmed: boolean;
  /** With a file and no kind, the entry takes that file's own format. */
  file?: string;
  kind?: string;
}

export async function addLesson(vault: VaultAccess, lesson: NewLesson): Promise<Lesson> {
  const today = localDay(vault.now());
  const values = cleanValues(lesson.values);
  const path = await fileFor(vault, lesson);
  const kind = lesson.draft ? null : (lesson.kind ?? null);
  // A kind that asks for no title is named after its fix.
  const hasNoTitle = kind !== null && !kindNamed(kind).fields.some(({ key }) => key === 'title');
  const title = values.title || firstSentence((hasNoTitle ? values.fix : null) ?? anyText(values));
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
      // A date that was left out means today. One that was given empty is reported as missing.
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
    return writableFile(vault, kindNamed(kind ?? DEFAULT_KIND.id).file(settings, folder), 'workflow');
  const role = roleOf(settings, vaultPath(file));
  if (role === 'drafts' || role === 'archive') {
    throw new Refusal(
      `${file} holds only ${role === 'drafts' ? 'drafts' : 'retired lessons'}. Choose another file.`,
      'file',
    );
  }
  return writableFile(vault, file, 'file');
}

function neededFor(
  { settings }: VaultAccess,
  text: string | null,
  { path, kind, values }: Insertion,
): readonly InputField[] {
  const { kinds, kindForTitle } = formatFor(settings, parseLessonFile(settings, path, text ?? ''), kind);
  const id = kind ?? kindForTitle?.(values.title);
  return (
    (kinds.find((each) => each.id === id) ?? kinds[0])?.fields ?? [INPUTS.title, INPUTS.wentWrong, INPUTS.fix]
  );
}

/**
 * The ids in the ledger beside a drafts file. A finished draft keeps its id, so a new draft must not get the
 * same one.
 */
async function idsBeside(vault: VaultAccess, path: string): Promise<Set<string>> {
  if (roleOf(vault.settings, path) !== 'drafts') return new Set();
  const ledger = await existingSpelling(vault.files, joinPath(folderOf(path), vault.settings.ledgerFile));
  return new Set((await loadLessonFile(vault, ledger))?.lessons.map(({ entryId }) => entryId));
}
