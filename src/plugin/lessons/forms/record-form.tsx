import type { ComponentChildren, VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { isWithin, vaultPath } from '../../../core/files/paths.ts';
import { workflowLabel } from '../../../core/lessons/catalog/workflows.ts';
import type { InputField, LessonValues } from '../../../core/lessons/input.ts';
import { Refusal } from '../../../core/refusal.ts';
import { usePlugin, type PluginContext } from '../../context.ts';
import { Checkbox } from '../../forms/field.tsx';
import { Form } from '../../forms/form.tsx';
import { folderChoices, PathField, type PathChoice } from '../../forms/path-field.tsx';
import {
  SEE_MARKED_FIELDS,
  useEnclosingForm,
  type FieldError,
  type FormState,
} from '../../forms/use-form.ts';
import { fieldErrors, LessonFields, typedValues } from './lesson-fields.tsx';

interface RecordFormProps {
  form: FormState;
  fields: readonly InputField[];
  sourcePath: string;
  record: (values: LessonValues) => Promise<void>;
  /** Null in a format that has no drafts. */
  saveDraft: ((values: LessonValues) => Promise<void>) | null;
  /** Stays in sight above the buttons. */
  aside?: ComponentChildren;
  /** Stands between the workflow and the lesson's own fields. */
  children?: ComponentChildren;
}

/**
 * The form behind "Log a mistake" and "Finish draft". Recording needs every field and the tick. A draft needs
 * neither.
 */
export function RecordForm(props: RecordFormProps): VNode {
  const { form, fields, sourcePath, record, saveDraft, aside, children } = props;
  const [checked, setChecked] = useState(false);
  const workflowErrors: FieldError[] = form.value('workflow').trim()
    ? []
    : [{ field: 'workflow', message: 'Choose the folder that this belongs to.' }];

  const onRecord = (): void => {
    const errors = [...workflowErrors, ...fieldErrors(form, fields, { allowMissing: false })];
    const needed = errors.length > 0 ? SEE_MARKED_FIELDS : 'Tick the box once you have checked it yourself.';
    if (!checked) errors.push({ field: 'confirmed', message: 'Not ticked.' });
    const wayOut = saveDraft ? ' Not sure yet? Save a draft: no agent sees it.' : '';
    if (!form.reject(errors, needed + wayOut)) form.send(() => record(typedValues(form, fields)));
  };

  const onDraft = (save: (values: LessonValues) => Promise<void>): void => {
    const errors = [...workflowErrors, ...fieldErrors(form, fields, { allowMissing: true })];
    if (!form.reject(errors)) form.send(() => save(typedValues(form, fields)));
  };

  const show = (wanted: (field: InputField) => boolean): VNode => (
    <LessonFields fields={fields.filter(wanted)} sourcePath={sourcePath} />
  );
  const story = fields.filter(({ key, required }) => required && key !== 'date');
  const firstEmpty = story.find(({ key }) => form.value(key) === '') ?? story[0];
  return (
    <Form
      form={form}
      submitLabel="Record"
      onSubmit={onRecord}
      focus={workflowErrors.length === 0 && firstEmpty ? firstEmpty.key : 'workflow'}
      secondary={saveDraft ? { label: 'Save as draft', run: () => onDraft(saveDraft) } : undefined}
      aside={
        <>
          <Checkbox
            name="confirmed"
            label="I checked the cause and the fix myself"
            checked={checked}
            onChange={setChecked}
          />
          {aside}
        </>
      }
    >
      <div class="ml-form-row">
        <WorkflowField />
        {show(({ key }) => key === 'date')}
      </div>
      {children}
      {show((field) => story.includes(field))}
      <div class="ml-form-row">{show(({ key, required }) => !required && key !== 'date')}</div>
    </Form>
  );
}

/** An empty field means "not chosen", so the root needs a spelling of its own. */
export const WHOLE_VAULT = '/';

/** Null while the field is empty, or holds a path that saving will refuse. */
export function typedWorkflow(form: FormState): string | null {
  const typed = form.value('workflow');
  try {
    return typed.trim() === '' ? null : vaultPath(typed);
  } catch (error) {
    if (error instanceof Refusal) return null;
    throw error;
  }
}

function workflowChoices({ app, lessons }: PluginContext): PathChoice[] {
  const workflows = new Set(lessons.catalog().workflows.filter((path) => path !== ''));
  return [
    ...Array.from(workflows, (path) => ({ path })),
    ...folderChoices(app).filter(({ path }) => !workflows.has(path)),
    { path: WHOLE_VAULT, label: workflowLabel('') },
  ];
}

function reachOf({ app }: PluginContext, workflow: string | null): string {
  if (workflow === '') return 'It will apply to the whole vault.';
  if (workflow !== null && !app.vault.getFolderByPath(workflow)) return 'A new folder will be made.';
  return 'It applies to this folder and below.';
}

function WorkflowField(): VNode {
  const context = usePlugin();
  const form = useEnclosingForm();
  const { vault } = context.app;
  const workflow = typedWorkflow(form);
  useEffect(() => {
    const renames = vault.on('rename', ({ path }, oldPath) => {
      if (workflow && isWithin(workflow, oldPath))
        form.set('workflow', path + workflow.slice(oldPath.length));
    });
    return () => vault.offref(renames);
  }, [workflow]);
  return (
    <PathField
      name="workflow"
      label="Workflow"
      hint={reachOf(context, workflow)}
      placeholder="Choose a folder"
      choices={() => workflowChoices(context)}
    />
  );
}
