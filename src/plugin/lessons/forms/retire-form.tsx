import type { VNode } from 'preact';
import { rulesLeftWithoutSource } from '../../../core/lessons/catalog/provenance.ts';
import { restoreLesson, retireLesson } from '../../../core/lessons/changes/retire.ts';
import { formatOf } from '../../../core/lessons/formats/index.ts';
import type { Lesson } from '../../../core/lessons/lesson.ts';
import { linkToLesson } from '../../../core/lessons/links.ts';
import { usePlugin, type PluginContext } from '../../context.ts';
import { askToConfirm } from '../../forms/confirm.ts';
import { Form } from '../../forms/form.tsx';
import { openModal } from '../../forms/modal.tsx';
import { TextField } from '../../forms/text-field.tsx';
import { useForm } from '../../forms/use-form.ts';
import { runOrNotify } from '../../notices.ts';
import { LessonSummary, notifySaved, quoted } from './lesson-summary.tsx';
import { useShownLesson } from './shown-lessons.ts';
import { notifyWithUndo } from './undo-notice.ts';

export function openRetireForm(context: PluginContext, lesson: Lesson): void {
  const title = lesson.isInstruction ? 'Retire rule' : 'Retire lesson';
  openModal(context, title, <RetireForm opened={lesson} />);
}

function RetireForm({ opened }: { opened: Lesson }): VNode {
  const context = usePlugin();
  const { lesson, attempt } = useShownLesson(opened);
  const form = useForm({ name: `retire:${opened.id}`, initial: {} });
  const reason = form.value('reason');
  const copies = lesson.aliases?.map(({ file }) => file).join(' and ');
  const renames = formatOf(lesson).retirement.renamesFile
    ? `Its SKILL.md is renamed${copies ? `, as is ${copies}` : ''}, so that no agent loads it. `
    : '';
  const onSubmit = (): void =>
    form.send(
      () => attempt(() => retire(context, lesson, reason)),
      () => runOrNotify(() => offerToRetireRules(context, lesson, reason)),
    );
  return (
    <Form form={form} submitLabel="Retire" onSubmit={onSubmit} focus="reason">
      <LessonSummary lesson={lesson} />
      <TextField
        name="reason"
        label="Reason"
        hint={`Why does it no longer hold? ${renames}Nothing is deleted, and you can restore it.`}
        sourcePath={lesson.file}
      />
    </Form>
  );
}

/** The lesson as it is now. Retiring also writes to linked rules and sources, so an earlier copy may be out of date. */
async function reread({ lessons }: PluginContext, lesson: Lesson): Promise<Lesson> {
  await lessons.refresh([lesson.file]);
  return lessons.catalog().lessons.find(({ id }) => id === lesson.id) ?? lesson;
}

/** Retires a lesson that conflicts with the kept one, without showing the form. */
export async function overrule(context: PluginContext, kept: Lesson, lesson: Lesson): Promise<void> {
  const reason = `overruled by ${linkToLesson(kept)}`;
  await retire(context, lesson, reason);
  await offerToRetireRules(context, lesson, reason);
}

async function retire(context: PluginContext, lesson: Lesson, reason: string): Promise<void> {
  const retired = await retireLesson(context.vault, context.lessons.catalog(), lesson, reason);
  notifyWithUndo(context, `Retired ${quoted(lesson)}.`, async () =>
    restore(context, await reread(context, retired)),
  );
}

async function offerToRetireRules(context: PluginContext, source: Lesson, reason: string): Promise<void> {
  const retired = await reread(context, source);
  for (const rule of rulesLeftWithoutSource(context.lessons.catalog(), retired)) {
    const agreed = await askToConfirm(context.app, {
      title: 'Retire the rule too?',
      paragraphs: [
        `${quoted(source)} was the last active source of this rule in ${rule.file}:`,
        quoted(rule),
        'Agents go on following it until it is retired.',
      ],
      yes: 'Retire rule',
      no: 'Keep rule',
    });
    if (!agreed) continue;
    await retire(context, await reread(context, rule), reason);
    await offerToRetireRules(context, rule, reason);
  }
}

export async function restore(context: PluginContext, lesson: Lesson): Promise<void> {
  notifySaved(context, await restoreLesson(context.vault, context.lessons.catalog(), lesson), 'Restored');
}
