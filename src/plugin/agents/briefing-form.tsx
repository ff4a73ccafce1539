import type { VNode } from 'preact';
import type { Briefing } from '../../core/briefing/briefing.ts';
import { briefFolder } from '../../core/briefing/folder.ts';
import { nearestWorkflow, workflowLabel } from '../../core/lessons/catalog/workflows.ts';
import { Refusal } from '../../core/refusal.ts';
import { Banner } from '../components/banner.tsx';
import { copy, Snippet } from '../components/snippet.tsx';
import { useAsync } from '../components/use-async.ts';
import { usePlugin, type PluginContext } from '../context.ts';
import { SelectField } from '../forms/field.tsx';
import { Form } from '../forms/form.tsx';
import { openModal } from '../forms/modal.tsx';
import { TextField } from '../forms/text-field.tsx';
import { useForm } from '../forms/use-form.ts';
import { formatCount } from '../wording.ts';

export async function openBriefingForm(context: PluginContext): Promise<void> {
  const { app, lessons } = context;
  const start = nearestWorkflow(await lessons.ready(), app.workspace.getActiveFile()?.path ?? '');
  openModal(context, 'Agent briefing', <BriefingForm start={start ?? ''} />);
}

function BriefingForm({ start }: { start: string }): VNode {
  const { vault, lessons, settings } = usePlugin();
  const form = useForm({ name: 'briefing', initial: { workflow: start }, choices: ['workflow', 'task'] });
  const [workflow, task] = [form.value('workflow'), form.value('task')];
  const workflows = lessons.catalog().workflows.filter(Boolean);
  // This reads the files as a hook does. With the store's catalog, other workflows' lessons would change the order.
  const ask = async (): Promise<Briefing> => {
    const doubt = settings.doubt();
    if (doubt !== null) throw new Refusal(doubt);
    return briefFolder(vault, { workflow, task });
  };
  const briefing = useAsync(ask, [workflow, task]);
  return (
    <Form
      form={form}
      submitLabel="Copy"
      onSubmit={() => form.send(async () => copy((await ask()).text))}
      focus="task"
    >
      <SelectField
        name="workflow"
        label="Workflow"
        options={['', ...workflows].map((value) => [value, workflowLabel(value)])}
      />
      <TextField name="task" label="Task" hint="Lessons that bear on it come first." optional />
      {typeof briefing === 'string' ? (
        <Banner tone="error">{briefing}</Banner>
      ) : (
        briefing && <BriefingPreview {...briefing} />
      )}
    </Form>
  );
}

function BriefingPreview({ text, budget, included, omitted }: Briefing): VNode {
  return (
    <>
      <Banner tone={omitted.length > 0 ? 'warning' : 'info'}>
        {formatCount(included.length, 'lesson')}, {text.length.toLocaleString()} of{' '}
        {formatCount(budget, 'character')}.
        {omitted.length > 0 && ` ${formatCount(omitted.length, 'lesson')} left out.`}
      </Banner>
      <Snippet text={text} copyLabel="Copy the briefing" />
    </>
  );
}
