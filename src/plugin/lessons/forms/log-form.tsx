import type { VNode } from 'preact';
import { folderOf, isWithin, nameOf } from '../../../core/files/paths.ts';
import { buildCatalog, loadLessonFile, type Catalog } from '../../../core/lessons/catalog/catalog.ts';
import { isLessonPath, workflowOfFile } from '../../../core/lessons/catalog/lesson-files.ts';
import { defaultWorkflow } from '../../../core/lessons/catalog/workflows.ts';
import { addLesson } from '../../../core/lessons/changes/add.ts';
import { destinations, type Destination } from '../../../core/lessons/changes/where-to-write.ts';
import { DEFAULT_KIND, kindNamed } from '../../../core/lessons/formats/index.ts';
import type { LessonValues } from '../../../core/lessons/input.ts';
import type { Lesson } from '../../../core/lessons/lesson.ts';
import { localDay } from '../../../core/text/dates.ts';
import type { PluginContext } from '../../context.ts';
import { SelectField } from '../../forms/field.tsx';
import { openModal } from '../../forms/modal.tsx';
import { useForm, type Values } from '../../forms/use-form.ts';
import { fieldErrors, typedValues } from './lesson-fields.tsx';
import { notifySaved } from './lesson-summary.tsx';
import { RecordForm } from './record-form.tsx';
import { saveRecurrence } from './recurrence-form.tsx';
import { SimilarLessons } from './similar-lessons.tsx';
import { typedWorkflow } from './workflow-field.tsx';

export interface LogStart {
  /** By default, the active note's workflow. The whole vault is never preselected. */
  workflow?: string;
  wentWrong?: string;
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
    : catalogAround(context, start.workflow ?? folderOf(note ?? '')));
  const initial = {
    workflow: start.workflow ?? defaultWorkflow(known, note) ?? '',
    date: localDay(vault.now()),
    wentWrong: start.wentWrong?.trim(),
  };
  openModal(app, 'Log a mistake', <LogForm context={context} known={known} initial={initial} />);
}

const choiceOf = ({ kind, file }: Destination): string => `${kind} ${nameOf(file)}`;

const asSentence = (text: string): string => (/\p{Sentence_Terminal}$/u.test(text) ? text : `${text}.`);

function LogForm({
  context,
  known,
  initial,
}: {
  context: PluginContext;
  known: Catalog;
  initial: Values;
}): VNode {
  const { vault, lessons } = context;
  const form = useForm({ name: 'log', initial, choices: ['workflow', 'format', 'date'] });
  const folder = typedWorkflow(form);
  const catalog = lessons.isLoaded() ? lessons.catalog() : known;
  const offered = folder === null ? [] : destinations(catalog, vault.settings, folder);
  const destination = offered.find((each) => choiceOf(each) === form.value('format')) ?? offered[0];
  const kind = destination ? kindNamed(destination.kind) : DEFAULT_KIND;
  const { fields } = kind;
  const written = fields.filter(({ key }) => key !== 'date' && form.value(key).trim() !== '');

  const save = async (values: LessonValues, draft: boolean): Promise<void> => {
    const lesson = { workflow: form.value('workflow'), values, draft, confirmed: !draft };
    notifySaved(context, await addLesson(vault, draft ? lesson : { ...lesson, ...destination }));
  };

  const onRepeat = (lesson: Lesson): void => {
    if (form.reject(fieldErrors(form, written, { allowMissing: true }))) return;
    // A repeat is dated today and written in the lesson's file. If another day or folder was typed, its note says so.
    const day = form.value('date');
    const note = [
      folder && folder !== lesson.workflow ? `In ${folder}` : '',
      day && day !== localDay(vault.now()) ? `On ${day}` : '',
      ...written.map(({ key }) => form.value(key).trim()),
    ];
    form.send(() => saveRecurrence(context, lesson, note.filter(Boolean).map(asSentence).join(' ')));
  };

  return (
    <RecordForm
      context={context}
      form={form}
      fields={fields}
      aside={<SimilarLessons context={context} values={typedValues(form, written)} onRepeat={onRepeat} />}
      sourcePath={destination?.file ?? ''}
      record={(values) => save(values, false)}
      saveDraft={kind === DEFAULT_KIND ? (values) => save(values, true) : null}
    >
      {offered.length > 1 && (
        <SelectField
          form={form}
          name="format"
          label="Format"
          hint="Each has its own fields."
          options={offered.map((each) => [
            choiceOf(each),
            `${kindNamed(each.kind).name} in ${nameOf(each.file)}`,
          ])}
        />
      )}
    </RecordForm>
  );
}
