import type { VNode } from 'preact';
import { guardFaults, guardRecords, readGuard } from '../../../core/guards/guard.ts';
import { saveGuard } from '../../../core/guards/save.ts';
import type { Lesson } from '../../../core/lessons/lesson.ts';
import { redact } from '../../../core/text/secrets.ts';
import { Banner } from '../../components/banner.tsx';
import { Button } from '../../components/button.tsx';
import type { PluginContext } from '../../context.ts';
import { askToConfirm } from '../../forms/confirm.ts';
import { Form } from '../../forms/form.tsx';
import { openModal } from '../../forms/modal.tsx';
import { useForm } from '../../forms/use-form.ts';
import { GuardFields, guardValues, GuardVerdict, typedGuard, useGuardTest } from './guard-fields.tsx';
import { LessonSummary, notifySaved } from './lesson-summary.tsx';
import { useShownLesson } from './shown-lessons.ts';

/** Opens on a broken guard if the lesson has one, else on its first. */
export async function openGuardForm(context: PluginContext, lesson: Lesson): Promise<void> {
  const faults = await guardFaults(context.vault, lesson);
  const first = Math.max(faults.findIndex(Boolean), 0);
  const title = faults.length > 0 ? 'Edit guard' : 'Add guard';
  openModal(context.app, title, <GuardForm context={context} opened={lesson} at={first} />);
}

interface GuardFormProps {
  context: PluginContext;
  opened: Lesson;
  /** Which of the lesson's guards. It is a new one if the lesson has none. */
  at: number;
}

function GuardForm({ context, opened, at }: GuardFormProps): VNode {
  const { app, vault } = context;
  const { lesson, attempt } = useShownLesson(context, opened);
  const record = guardRecords(lesson)[at];
  const stored = record ? readGuard(record) : null;
  const form = useForm({
    name: `guard:${opened.id}:${at}`,
    initial: guardValues(stored),
    editing: true,
  });
  const guard = typedGuard(form);
  const tested = useGuardTest(vault, guard);

  const save = (next: typeof stored): void =>
    form.send(
      () => attempt(() => saveGuard(vault, lesson, next, record)),
      (saved) => notifySaved(context, saved, next ? 'Guard saved' : 'Guard removed'),
    );
  const remove = async (): Promise<void> => {
    const agreed = await askToConfirm(app, {
      title: 'Remove this guard?',
      paragraphs: ['Its examples go too. The lesson stays.'],
      yes: 'Remove',
      no: 'Keep',
      destructive: true,
    });
    if (agreed) save(null);
  };

  return (
    <Form
      form={form}
      submitLabel="Save guard"
      onSubmit={() => save(guard)}
      focus="pattern"
      aside={!form.failure && <GuardVerdict tested={tested} />}
    >
      <LessonSummary lesson={lesson} />
      {record && !stored && <Banner tone="warning">This cannot be read as a guard: {redact(record)}</Banner>}
      <GuardFields form={form} tested={tested} />
      {record && (
        <Button class="ml-form-add" onClick={() => void remove()}>
          Remove guard
        </Button>
      )}
    </Form>
  );
}
