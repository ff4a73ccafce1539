import type { VNode } from 'preact';
import { editableFields, editLesson, valuesOf } from '../../../core/lessons/changes/edit-fields.ts';
import type { InputKey } from '../../../core/lessons/fields.ts';
import type { Lesson } from '../../../core/lessons/lesson.ts';
import { usePlugin, type PluginContext } from '../../context.ts';
import { Form } from '../../forms/form.tsx';
import { openModal } from '../../forms/modal.tsx';
import { useForm } from '../../forms/use-form.ts';
import { LessonFields, typedValues } from './lesson-fields.tsx';
import { notifySaved } from './lesson-summary.tsx';
import { useShownLesson } from './shown-lessons.ts';

type OnSaved = (edited: Lesson) => void;

/** The form opens on the field `focus`, and offers it even if the lesson has no such field yet. */
export function openEditForm(
  context: PluginContext,
  lesson: Lesson,
  onSaved?: OnSaved,
  focus?: InputKey,
): void {
  openModal(context, 'Edit lesson', <EditForm opened={lesson} onSaved={onSaved} focus={focus} />);
}

interface EditFormProps {
  opened: Lesson;
  onSaved?: OnSaved;
  focus?: InputKey;
}

function EditForm({ opened, onSaved, focus }: EditFormProps): VNode {
  const context = usePlugin();
  const { lesson, attempt } = useShownLesson(opened);
  const form = useForm({ name: `edit:${opened.id}`, initial: valuesOf(lesson), editing: true });
  const fields = editableFields(lesson, focus);
  const first = fields.find(({ key }) => key === focus) ?? fields[0];

  const save = async (): Promise<void> => {
    const edited = await attempt(() => editLesson(context.vault, lesson, typedValues(form, fields)));
    notifySaved(context, edited, 'Saved');
    onSaved?.(edited);
  };

  return (
    <Form form={form} submitLabel="Save" onSubmit={() => form.send(save)} focus={first?.key ?? 'title'}>
      <LessonFields fields={fields} sourcePath={lesson.file} />
    </Form>
  );
}
