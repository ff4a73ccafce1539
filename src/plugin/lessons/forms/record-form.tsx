import type { ComponentChildren, VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { InputField, LessonValues } from '../../../core/lessons/input.ts';
import { Checkbox } from '../../forms/field.tsx';
import { Form } from '../../forms/form.tsx';
import { SEE_MARKED_FIELDS, type FieldError, type FormState } from '../../forms/use-form.ts';
import { fieldErrors, LessonFields, typedValues } from './lesson-fields.tsx';
import { NearFolders, useWorkflowChoice, WorkflowField } from './workflow-field.tsx';

interface RecordFormProps {
  form: FormState;
  fields: readonly InputField[];
  sourcePath: string;
  /** The workflow that the recorded lesson will apply to, where that may not be the chosen folder. */
  reach?: string;
  record: (values: LessonValues) => Promise<void>;
  saveDraft: (values: LessonValues) => Promise<void>;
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
  const { form, fields, sourcePath, reach, record, saveDraft, aside, children } = props;
  const [checked, setChecked] = useState(false);
  const choice = useWorkflowChoice(form);
  const workflowErrors = choice.errors;

  const draftErrors = (): FieldError[] => [
    ...workflowErrors,
    ...fieldErrors(form, fields, { allowMissing: true }),
  ];

  const onRecord = (): void => {
    const errors = [...workflowErrors, ...fieldErrors(form, fields, { allowMissing: false })];
    const needed = errors.length > 0 ? SEE_MARKED_FIELDS : 'Tick the box once you have checked it yourself.';
    if (!checked) errors.push({ field: 'confirmed', message: 'Not ticked.' });
    const wayOut = draftErrors().length === 0 ? ' Not sure yet? Save a draft: no agent sees it.' : '';
    if (!form.reject(errors, needed + wayOut)) form.send(() => record(typedValues(form, fields)));
  };

  const onDraft = (): void => {
    if (!form.reject(draftErrors())) form.send(() => saveDraft(typedValues(form, fields)));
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
      secondary={{ label: 'Save as draft', run: onDraft }}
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
        <WorkflowField reach={reach} />
        {show(({ key }) => key === 'date')}
      </div>
      <NearFolders choice={choice} />
      {children}
      {show((field) => story.includes(field))}
      <div class="ml-form-row">{show(({ key, required }) => !required && key !== 'date')}</div>
    </Form>
  );
}
