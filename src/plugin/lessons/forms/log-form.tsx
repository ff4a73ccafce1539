import type { VNode } from 'preact';
import { folderOf, isWithin, nameOf } from '../../../core/files/paths.ts';
import { buildCatalog, loadLessonFile, type Catalog } from '../../../core/lessons/catalog/catalog.ts';
import { isLessonPath, workflowOfFile } from '../../../core/lessons/catalog/lesson-files.ts';
import { defaultWorkflow, workflowLabel } from '../../../core/lessons/catalog/workflows.ts';
import { addLesson } from '../../../core/lessons/changes/add.ts';
import { destinations, reachOf, type Destination } from '../../../core/lessons/changes/where-to-write.ts';
import type { Kind } from '../../../core/lessons/entries/format.ts';
import { INPUT_KEYS } from '../../../core/lessons/fields.ts';
import { DEFAULT_KIND, kindNamed } from '../../../core/lessons/formats/index.ts';
import { INPUTS, optional, type InputField, type LessonValues } from '../../../core/lessons/input.ts';
import { adviceOf, type Lesson } from '../../../core/lessons/lesson.ts';
import { nearMatches } from '../../../core/search/similarity-index.ts';
import { localDay } from '../../../core/text/dates.ts';
import { Badge } from '../../components/badge.tsx';
import { Button } from '../../components/button.tsx';
import { textOf } from '../../components/stored-state.ts';
import { useAsync } from '../../components/use-async.ts';
import { usePlugin, type PluginContext } from '../../context.ts';
import { SelectField } from '../../forms/field.tsx';
import { openModal } from '../../forms/modal.tsx';
import { useForm, type FormState, type Values } from '../../forms/use-form.ts';
import { plainLine } from '../../wording.ts';
import { notifyRecorded } from './guard-form.tsx';
import { fieldErrors, typedValues } from './lesson-fields.tsx';
import { RecordForm } from './record-form.tsx';
import { saveRecurrence } from './recurrence-form.tsx';
import { typedWorkflow, WHOLE_VAULT } from './workflow-field.tsx';

/** The name under which its unsent text is kept. */
export const LOG_FORM = 'log';

export interface LogStart {
  /** By default, the active note's workflow. The whole vault is never preselected. */
  workflow?: string;
  wentWrong?: string;
  /** By default, today. */
  date?: string;
}

/** Reads only the files that say which workflow a folder belongs to, and in which formats it keeps lessons. */
async function catalogAround({ app, vault }: PluginContext, folder: string): Promise<Catalog> {
  const { settings } = vault;
  const readings = app.vault
    .getMarkdownFiles()
    .filter(({ path }) => isLessonPath(settings, path) && isWithin(folder, workflowOfFile(settings, path)))
    .map(({ path }) => loadLessonFile(vault, path));
  return buildCatalog(
    settings,
    (await Promise.all(readings)).flatMap((file) => file ?? []),
  );
}

/** Opens at once, even while the vault's lessons are still being read. */
export async function openLogForm(context: PluginContext, start: LogStart): Promise<void> {
  const { app, vault, lessons } = context;
  const note = app.workspace.getActiveFile()?.path ?? null;
  const known = await (lessons.isLoaded()
    ? lessons.ready()
    : catalogAround(context, start.workflow === WHOLE_VAULT ? '' : (start.workflow ?? folderOf(note ?? ''))));
  const initial = {
    workflow: start.workflow ?? defaultWorkflow(known, note) ?? '',
    date: start.date ?? localDay(vault.now()),
    wentWrong: start.wentWrong?.trim(),
    // No field shows this. It tells a new selection from one that is still there when the form is opened again.
    selection: start.wentWrong?.trim(),
  };
  openModal(context, 'Log a mistake', <LogForm known={known} initial={initial} start={start} />);
}

/**
 * A folder that the user has just chosen, by its menu or by selecting text in it, wins over the one left in the form.
 * Selected text is added to what was left.
 */
function restoredValues(unsent: Values, start: LogStart, initial: Values): Values {
  const [left, selected] = [unsent.wentWrong ?? '', initial.wentWrong ?? ''];
  const isChosen = start.workflow !== undefined || (selected !== '' && selected !== unsent.selection);
  return {
    ...unsent,
    ...(isChosen && initial.workflow && { workflow: initial.workflow }),
    ...(start.date && { date: start.date }),
    ...(selected !== '' && { selection: selected }),
    ...(!left.includes(selected) && { wentWrong: `${left}\n\n${selected}`.trim() }),
  };
}

/** The kind's own fields, then those that were filled in under another kind. Every format can hold them. */
function shownFields(form: FormState, { fields }: Kind, initial: Values): InputField[] {
  const isFilled = (key: string): boolean => form.isTyped(key) || (key !== 'date' && Boolean(initial[key]));
  const others = Object.values(INPUTS).filter(
    ({ key }) => isFilled(key) && !fields.some((field) => field.key === key),
  );
  return [...fields, ...others.map(optional)];
}

const optionValue = ({ kind, file }: Destination): string => `${kind} ${nameOf(file)}`;

const asSentence = (text: string): string => (/\p{Sentence_Terminal}$/u.test(text) ? text : `${text}.`);

function LogForm({ known, initial, start }: { known: Catalog; initial: Values; start: LogStart }): VNode {
  const context = usePlugin();
  const { vault, lessons } = context;
  const form = useForm({
    name: LOG_FORM,
    initial,
    choices: ['workflow', 'format', 'date', 'selection'],
    context: ['workflow', 'wentWrong', 'selection', ...(start.date ? ['date'] : [])],
    restore: (unsent) => restoredValues(unsent, start, initial),
  });
  const folder = typedWorkflow(form);
  const catalog = lessons.isLoaded() ? lessons.catalog() : known;
  const offered = folder === null ? [] : destinations(catalog, vault.settings, folder);
  const destination = offered.find((each) => optionValue(each) === form.value('format')) ?? offered[0];
  const kind = destination ? kindNamed(destination.kind) : DEFAULT_KIND;
  const fields = shownFields(form, kind, initial);
  const written = fields.filter(({ key }) => key !== 'date' && form.value(key).trim() !== '');

  const save = async (values: LessonValues, draft: boolean): Promise<void> => {
    const lesson = { workflow: form.value('workflow'), values, draft, confirmed: !draft };
    // A draft must not remember a ledger's present name, which may change before it is finished.
    const target = draft && kind === DEFAULT_KIND ? {} : destination;
    await notifyRecorded(context, await addLesson(vault, { ...lesson, ...target }));
  };

  const onRepeat = (lesson: Lesson): void => {
    if (form.reject(fieldErrors(form, written, { allowMissing: true }))) return;
    const note = written
      .flatMap(({ key }) => form.value(key).trim() || [])
      .map(asSentence)
      .join(' ');
    form.send(() => saveRecurrence(context, lesson, form, note));
  };

  return (
    <RecordForm
      form={form}
      fields={fields}
      aside={<SimilarLessons values={typedValues(form, written)} onRepeat={onRepeat} />}
      sourcePath={destination?.file ?? ''}
      reach={destination && reachOf(vault, destination.file, destination.kind)}
      record={(values) => save(values, false)}
      saveDraft={(values) => save(values, true)}
    >
      {offered.length > 1 && (
        <SelectField
          name="format"
          label="Format"
          hint="Each has its own fields."
          options={offered.map((each) => [
            optionValue(each),
            `${kindNamed(each.kind).name} in ${nameOf(each.file)}`,
          ])}
        />
      )}
    </RecordForm>
  );
}

const TYPING_PAUSE_MS = 250;

interface SimilarLessonsProps {
  /** Only the fields that have text. */
  values: LessonValues;
  onRepeat: (lesson: Lesson) => void;
}

/** The lessons that the writer may be repeating, in a strip whose height never changes. */
function SimilarLessons({ values, onRepeat }: SimilarLessonsProps): VNode {
  const { vault, lessons } = usePlugin();
  const answer = useAsync(
    async () => INPUT_KEYS.some((key) => values[key]) && nearMatches(vault, await lessons.ready(), values),
    [JSON.stringify(values)],
    TYPING_PAUSE_MS,
  );
  const near = Array.isArray(answer) ? answer : null;
  return (
    <section class={near?.length ? 'ml-near mod-found' : 'ml-near'} aria-label="Similar lessons">
      <div role="status">
        {near === null && (textOf(answer) || 'Similar lessons appear here as you type.')}
        {near?.length === 0 && 'No similar lesson so far.'}
        {near?.length === 1 && 'Is it this one?'}
        {near && near.length > 1 && 'Is it one of these?'}
      </div>
      {near?.map((lesson) => {
        const title = plainLine(lesson.title);
        const about = `${workflowLabel(lesson.workflow)} · ${plainLine(adviceOf(lesson))}`;
        return (
          <div key={lesson.id} class="ml-near-row" role="group" aria-label={title}>
            <div title={`${title}\n${about}`}>
              <b>{title}</b> {lesson.status === 'retired' && <Badge>Retired</Badge>} {about}
            </div>
            <Button onClick={() => onRepeat(lesson)}>It happened again</Button>
          </div>
        );
      })}
    </section>
  );
}
