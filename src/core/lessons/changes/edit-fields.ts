import { Refusal } from '../../refusal.ts';
import { oneLine } from '../../text/sentences.ts';
import type { VaultAccess } from '../../vault/access.ts';
import { applyEdits } from '../../vault/edits.ts';
import { removePassage, replacePassage, replaceSpan, setField, setHistory } from '../entries/edit-entry.ts';
import { fieldFor, type Entry } from '../entries/entry.ts';
import { escapeEnclosed, escapeHeading } from '../entries/escape.ts';
import { TEXT_KEYS, type InputKey } from '../fields.ts';
import { formatOf, kindOf } from '../formats/index.ts';
import {
  cleanValues,
  INPUTS,
  optional,
  refuseMissing,
  type InputField,
  type LessonValues,
} from '../input.ts';
import type { Lesson } from '../lesson.ts';
import { entryEdit, lessonAfter, misread, type Step } from './checked-change.ts';
import { relinkEdits } from './relink.ts';
import { watchingRecord } from './watching.ts';

/** The inputs of the edit form: the fields that the lesson has, under its file's labels, and those of its kind. */
export function editableFields(lesson: Lesson): readonly InputField[] {
  const fixed = formatOf(lesson).editableFields;
  if (fixed) return fixed;
  const values = valuesOf(lesson);
  const kind = kindOf(lesson);
  const own = kind?.fields ?? [INPUTS.title, INPUTS.date, INPUTS.tags];
  return Object.values(INPUTS).flatMap((input) => {
    const listed = own.find(({ key }) => key === input.key);
    if (!listed && (!values[input.key] || input.key === 'title')) return [];
    const written = kind || input.key === 'text' ? undefined : fieldFor(lesson.fields, input.key)?.label;
    const field =
      input.key === 'title' || input.key === 'date'
        ? input
        : { ...(listed ?? input), ...(written && { label: written }) };
    // A recorded lesson may not lose a field, but a field that it never had may stay empty.
    const isNeeded = input.key === 'title' || (lesson.status !== 'draft' && Boolean(values[input.key]));
    return [isNeeded && (listed !== undefined || input.key === 'fix') ? field : optional(field)];
  });
}

export function valuesOf(lesson: Lesson): LessonValues {
  const values: LessonValues = { title: lesson.title, tags: lesson.tags.map((tag) => `#${tag}`).join(' ') };
  for (const key of ['date', 'text', 'scope', ...TEXT_KEYS] as const) values[key] = lesson[key] ?? '';
  const hasSource = kindOf(lesson)?.fields.some(({ key }) => key === 'source');
  return { ...values, source: hasSource ? (fieldFor(lesson.fields, 'source')?.value ?? '') : '' };
}

/** What the edit form saves. Only the fields whose values differ are rewritten. */
export async function editLesson(vault: VaultAccess, lesson: Lesson, typed: LessonValues): Promise<Lesson> {
  if (lesson.isInstruction && lesson.status === 'retired') {
    throw new Refusal('A retired rule stands in no file. Restore it before you edit it.');
  }
  const steps = editSteps(lesson, typed);
  // An edit counts as a look at the notes that the lesson watches, so their fingerprints are renewed.
  if (
    lesson.status === 'active' &&
    Object.entries(typed).some(([key, value]) => value !== valuesOf(lesson)[key as InputKey])
  ) {
    steps.push(
      setHistory('watching', await watchingRecord(vault, lesson.file, typed.recheck ?? lesson.recheck)),
    );
  }
  const edit = entryEdit(vault.settings, lesson, steps);
  const changes = await applyEdits(vault, async () => [edit, ...(await relinkEdits(vault, lesson, edit))]);
  return lessonAfter(vault.settings, changes, lesson);
}

export function editSteps(lesson: Lesson, typed: LessonValues): Step[] {
  const before = valuesOf(lesson);
  const differing = Object.entries(typed).filter(([key, value]) => value !== before[key as InputKey]);
  const changed = cleanValues(Object.fromEntries(differing));
  refuseMissing(
    editableFields(lesson),
    { ...before, ...changed },
    'A recorded lesson keeps its fields; retire it if it no longer holds.',
  );
  const keys = (Object.keys(changed) as InputKey[]).filter((key) => changed[key] !== before[key]);
  const keepsStatus: Step = ({ file, lesson: after }) => {
    if (after.status !== lesson.status) throw misread(file);
    return file.outline.text;
  };
  // If the date was read from text that has just been replaced, it needs a field of its own.
  const date = changed.date ?? typed.date;
  const keepsDate: Step = ({ file: { outline }, entry }) =>
    date && entry.date.value !== date ? setField(outline, entry, 'date', date) : outline.text;
  return [...keys.flatMap((key) => stepsFor(lesson, key, changed[key] ?? '')), keepsDate, keepsStatus];
}

function stepsFor(lesson: Lesson, key: InputKey, value: string): Step[] {
  if (key === 'text') return textSteps(lesson, value);
  return [
    ({ file: { outline }, entry }) => {
      const span = key === 'title' || key === 'date' ? entry[key].span : null;
      if (!span) return setField(outline, entry, key, value);
      return replaceSpan(outline, span, key === 'title' ? escapeTitle(entry, value) : value);
    },
  ];
}

function escapeTitle({ format, shape }: Entry, title: string): string {
  if (format.escapeTitle) return format.escapeTitle(title);
  return shape === 'item' ? escapeEnclosed(oneLine(title)) : escapeHeading(title);
}

/**
 * Unlabelled text may be spread between the fields. The edited text replaces the first piece, and the others
 * go.
 */
function textSteps({ text }: Lesson, value: string): Step[] {
  const dropLast: Step = ({ file: { outline }, entry }) => {
    const last = entry.prose.length > 1 ? entry.prose.at(-1) : undefined;
    return last ? removePassage(outline, entry, last) : outline.text;
  };
  const replace: Step = ({ file, entry }) => {
    const [first] = entry.prose;
    if (!first) throw misread(file);
    return value === ''
      ? removePassage(file.outline, entry, first)
      : replacePassage(file.outline, entry, first, value);
  };
  return [
    ...(text ?? '')
      .split('\n\n')
      .slice(1)
      .map(() => dropLast),
    replace,
  ];
}
