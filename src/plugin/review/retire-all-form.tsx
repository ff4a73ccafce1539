import type { VNode } from 'preact';
import { retireLessons } from '../../core/review/remedies.ts';
import type { Lesson } from '../../core/lessons/lesson.ts';
import { usePlugin, type PluginContext } from '../context.ts';
import { Form } from '../forms/form.tsx';
import { openModal } from '../forms/modal.tsx';
import { TextField } from '../forms/text-field.tsx';
import { useForm } from '../forms/use-form.ts';
import { LessonSummary } from '../lessons/forms/lesson-summary.tsx';
import { useShownLessons } from '../lessons/forms/shown-lessons.ts';
import { notifyDone } from '../lessons/forms/undo-notice.ts';
import { formatCount } from '../wording.ts';

const MOST_SHOWN = 20;

export function openRetireAllForm(context: PluginContext, lessons: readonly Lesson[]): void {
  openModal(context, `Retire ${formatCount(lessons.length, 'lesson')}`, <RetireAllForm opened={lessons} />);
}

function RetireAllForm({ opened }: { opened: readonly Lesson[] }): VNode {
  const context = usePlugin();
  const { lessons, attempt } = useShownLessons(opened);
  const form = useForm({ name: 'retire-ticked', initial: {} });
  const retire = async (): Promise<void> => {
    await retireLessons(context.vault, context.lessons.catalog(), lessons, form.value('reason'));
    notifyDone(context, { message: `Retired ${formatCount(lessons.length, 'lesson')}.` });
  };
  return (
    <Form form={form} submitLabel="Retire" onSubmit={() => form.send(() => attempt(retire))} focus="reason">
      <TextField
        name="reason"
        label="Reason"
        hint="Why do they no longer hold? Nothing is deleted, and you can restore each."
      />
      {lessons.slice(0, MOST_SHOWN).map((lesson) => (
        <LessonSummary key={lesson.id} lesson={lesson} />
      ))}
      {lessons.length > MOST_SHOWN && <p>And {formatCount(lessons.length - MOST_SHOWN, 'more lesson')}.</p>}
    </Form>
  );
}
