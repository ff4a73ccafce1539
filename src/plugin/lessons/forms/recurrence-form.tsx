import type { VNode } from 'preact';
import { survivorOf } from '../../../core/lessons/catalog/provenance.ts';
import { recordRecurrence } from '../../../core/lessons/changes/history.ts';
import type { Lesson } from '../../../core/lessons/lesson.ts';
import { notSecretOf } from '../../../core/lessons/masking.ts';
import type { NotSecret } from '../../../core/text/secrets.ts';
import { usePlugin, type PluginContext } from '../../context.ts';
import { Form } from '../../forms/form.tsx';
import { openModal } from '../../forms/modal.tsx';
import { TextField } from '../../forms/text-field.tsx';
import { useForm } from '../../forms/use-form.ts';
import { notifyWithAction } from '../../notices.ts';
import { LessonSummary, notifySaved, quoted } from './lesson-summary.tsx';
import { restore } from './retire-form.tsx';

export function openRecurrenceForm(context: PluginContext, lesson: Lesson): void {
  openModal(context, 'It happened again', <RecurrenceForm lesson={lesson} />);
}

function RecurrenceForm({ lesson }: { lesson: Lesson }): VNode {
  const context = usePlugin();
  const form = useForm({ name: `again:${lesson.id}`, initial: { notSecret: notSecretOf(lesson) } });
  const onSubmit = (): void =>
    form.send(() => saveRecurrence(context, lesson, form.value('note'), form.value('notSecret')));
  return (
    <Form form={form} submitLabel="Record" onSubmit={onSubmit} focus="note">
      <LessonSummary lesson={lesson} />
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

/** A retired lesson whose mistake came back may have been retired too soon, so restoring it is offered. */
export async function saveRecurrence(
  context: PluginContext,
  lesson: Lesson,
  note: string,
  notSecret: NotSecret,
): Promise<void> {
  const survivor = survivorOf(context.lessons.catalog(), lesson);
  const saved = await recordRecurrence(context.vault, survivor, note, notSecret);
  const done = `Recorded a repeat of ${quoted(saved)}`;
  if (saved.status !== 'retired') return notifySaved(context, saved, done);
  notifyWithAction(`${done}. It is retired, so no agent sees it.`, 'Restore', () => restore(context, saved));
}
