import type { VNode } from 'preact';
import {
  NEXT_RUN_QUESTIONS,
  nextRunChecklist,
  recordNextRun,
  type NextRunAnswers,
} from '../../../core/lessons/changes/history.ts';
import type { Lesson } from '../../../core/lessons/lesson.ts';
import { localDay } from '../../../core/text/dates.ts';
import { observedAnswers } from '../../../core/usage/next-run.ts';
import { Banner } from '../../components/banner.tsx';
import { useUsage } from '../../components/use-usage.ts';
import { usePlugin, type PluginContext } from '../../context.ts';
import { Field, type FieldProps } from '../../forms/field.tsx';
import { Form } from '../../forms/form.tsx';
import { openModal } from '../../forms/modal.tsx';
import { TextField } from '../../forms/text-field.tsx';
import { useEnclosingForm, useForm } from '../../forms/use-form.ts';
import { plainLine } from '../../wording.ts';
import { LessonSummary, notifySaved } from './lesson-summary.tsx';

export function openNextRunForm(context: PluginContext, lesson: Lesson): void {
  openModal(context, 'Test the next run', <NextRunForm lesson={lesson} />);
}

function NextRunForm({ lesson }: { lesson: Lesson }): VNode {
  const context = usePlugin();
  const today = localDay(context.vault.now());
  const observed = observedAnswers(useUsage(), context.lessons.catalog(), lesson, today);
  const initial = Object.entries(observed?.answers ?? {}).map(
    ([name, yes]) => [name, yes ? 'Yes' : 'No'] as const,
  );
  const form = useForm({ name: `next-run:${lesson.id}`, initial: Object.fromEntries(initial) });
  const names = Object.keys(NEXT_RUN_QUESTIONS);

  const save = async (): Promise<void> => {
    const answers = Object.fromEntries(names.map((name) => [name, form.value(name) === 'Yes']));
    const saved = await recordNextRun(context.vault, lesson, answers as NextRunAnswers, form.value('note'));
    notifySaved(context, saved, `Recorded a ${Object.values(answers).every(Boolean) ? 'pass' : 'failure'}`);
  };
  const onSubmit = (): void => {
    const errors = names.flatMap((field) => (form.value(field) ? [] : { field, message: 'Answer this.' }));
    if (!form.reject(errors)) form.send(save);
  };

  return (
    <Form form={form} submitLabel="Record" onSubmit={onSubmit} focus="read">
      <LessonSummary lesson={lesson} />
      <ol class="ml-checklist" aria-label="Checklist">
        {nextRunChecklist(lesson).map((step) => (
          <li key={step}>{plainLine(step)}</li>
        ))}
      </ol>
      {observed && (
        <Banner tone="info">
          {`Filled in from what the hooks saw ${observed.day === today ? 'today' : 'yesterday'}. Check that it fits your test.`}
        </Banner>
      )}
      <div class="ml-answers">
        {Object.entries(NEXT_RUN_QUESTIONS).map(([name, deed]) => (
          <YesOrNo key={name} name={name} label={`The agent ${deed}`} />
        ))}
      </div>
      <TextField
        name="note"
        label="Note"
        hint="Any “No” fails the test and sends the lesson to review."
        optional
        sourcePath={lesson.file}
      />
    </Form>
  );
}

/** Unless a hook has seen the answer, neither is chosen at first: one that nobody gave must not be recorded. */
function YesOrNo(field: FieldProps): VNode {
  const form = useEnclosingForm();
  const { name, label } = field;
  return (
    <Field {...field}>
      {(control) => (
        <div role="radiogroup" aria-label={label} aria-describedby={control['aria-describedby']}>
          {['Yes', 'No'].map((answer) => (
            <label key={answer} class="ml-field-tick">
              <input
                type="radio"
                name={name}
                aria-invalid={control['aria-invalid']}
                checked={form.value(name) === answer}
                onChange={() => form.set(name, answer)}
              />
              {answer}
            </label>
          ))}
        </div>
      )}
    </Field>
  );
}
