import type { VNode } from 'preact';
import { INPUTS } from '../../../core/lessons/input.ts';
import type { Lesson } from '../../../core/lessons/lesson.ts';
import { notSecretOf } from '../../../core/lessons/masking.ts';
import { reportRecurrence } from '../../../core/review/report-recurrence.ts';
import { localDay } from '../../../core/text/dates.ts';
import { usePlugin, type PluginContext } from '../../context.ts';
import { Form } from '../../forms/form.tsx';
import { openModal } from '../../forms/modal.tsx';
import { PathField } from '../../forms/path-field.tsx';
import { TextField } from '../../forms/text-field.tsx';
import { useForm, type FormState } from '../../forms/use-form.ts';
import { notifyWithAction } from '../../notices.ts';
import { openSource } from '../../open-source.ts';
import { LessonFields } from './lesson-fields.tsx';
import { LessonSummary, quoted } from './lesson-summary.tsx';
import { restore } from './retire-form.tsx';
import { WHOLE_VAULT, workflowChoices } from './workflow-field.tsx';

export function openRecurrenceForm(context: PluginContext, lesson: Lesson): void {
  openModal(context, 'It happened again', <RecurrenceForm lesson={lesson} />);
}

function RecurrenceForm({ lesson }: { lesson: Lesson }): VNode {
  const context = usePlugin();
  const form = useForm({
    name: `again:${lesson.id}`,
    initial: {
      workflow: lesson.workflow || WHOLE_VAULT,
      date: localDay(context.vault.now()),
      notSecret: notSecretOf(lesson),
    },
  });
  const onSubmit = (): void => form.send(() => saveRecurrence(context, lesson, form, form.value('note')));
  return (
    <Form form={form} submitLabel="Record" onSubmit={onSubmit} focus="note">
      <LessonSummary lesson={lesson} />
      <div class="ml-form-row">
        <PathField
          name="workflow"
          label="Workflow"
          hint="Where it happened this time."
          placeholder="Choose a folder"
          choices={() => workflowChoices(context)}
        />
        <LessonFields fields={[INPUTS.date]} sourcePath={lesson.file} />
      </div>
      <TextField
        name="note"
        label="Note"
        hint="What happened this time?"
        optional
        sourcePath={lesson.file}
        offersNotSecret
      />
    </Form>
  );
}

/**
 * Records it in the form's workflow and on its date, and says why it came back. A retired lesson may have been
 * retired too soon, so restoring it is offered.
 */
export async function saveRecurrence(
  context: PluginContext,
  lesson: Lesson,
  form: FormState,
  note: string,
): Promise<void> {
  const typed = (field: string): string | undefined => form.value(field).trim() || undefined;
  const report = {
    note,
    notSecret: form.value('notSecret'),
    workflow: typed('workflow'),
    date: typed('date'),
  };
  const { lesson: saved, why } = await reportRecurrence(
    context.vault,
    context.lessons.catalog(),
    lesson,
    report,
  );
  const done = `Recorded a repeat of ${quoted(saved)}`;
  if (saved.status === 'retired')
    notifyWithAction(`${done}. It is retired, so no agent sees it.`, 'Restore', () =>
      restore(context, saved),
    );
  else
    notifyWithAction(`${done} in ${saved.file}. ${why}`, 'Open', () =>
      openSource(context.app, saved.file, saved.line),
    );
}
