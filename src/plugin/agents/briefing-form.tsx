import type { VNode } from 'preact';
import type { Briefing } from '../../core/briefing/briefing.ts';
import { briefFolder } from '../../core/briefing/folder.ts';
import { nearestWorkflow, workflowLabel } from '../../core/lessons/catalog/workflows.ts';
import { useAnswer } from '../components/use-answer.ts';
import { countOf } from '../components/wording.ts';
import type { PluginContext } from '../context.ts';
import { SelectField } from '../forms/field.tsx';
import { Form } from '../forms/form.tsx';
import { Message } from '../forms/message.tsx';
import { openModal } from '../forms/modal.tsx';
import { TextField } from '../forms/text-field.tsx';
import { useForm } from '../forms/use-form.ts';
import { copy, Snippet } from './snippet.tsx';

export async function openBriefingForm(context: PluginContext): Promise<void> {
  const { app, lessons } = context;
  const start = nearestWorkflow(await lessons.ready(), app.workspace.getActiveFile()?.path ?? '');
  openModal(app, 'Agent briefing', <BriefingForm context={context} start={start ?? ''} />);
}

function BriefingForm({
  context: { vault, lessons },
  start,
}: {
  context: PluginContext;
  start: string;
}): VNode {
  const form = useForm({ name: 'briefing', initial: { workflow: start }, choices: ['workflow', 'task'] });
  const [workflow, task] = [form.value('workflow'), form.value('task')];
  const workflows = lessons.catalog().workflows.filter(Boolean);
  // This reads the files as a hook does. With the store's catalog, other workflows' lessons would change the order.
  const ask = (): Promise<Briefing> => briefFolder(vault, { workflow, task });
  const briefing = useAnswer(ask, [workflow, task]);
  return (
    <Form
      form={form}
      submitLabel="Copy"
      onSubmit={() => form.send(async () => copy((await ask()).text))}
      focus="task"
    >
      <SelectField
        form={form}
        name="workflow"
        label="Workflow"
        options={['', ...workflows].map((value) => [value, workflowLabel(value)])}
      />
      <TextField form={form} name="task" label="Task" hint="Lessons that bear on it come first." optional />
      {typeof briefing === 'string' ? (
        <Message tone="error">{briefing}</Message>
      ) : (
        briefing && <BriefingPreview {...briefing} />
      )}
    </Form>
  );
}

function BriefingPreview({ text, budget, included, omitted }: Briefing): VNode {
  return (
    <>
      <Message tone={omitted.length > 0 ? 'warning' : 'info'}>
        {countOf(included.length, 'lesson')}, {text.length.toLocaleString()} of {countOf(budget, 'character')}
        .{omitted.length > 0 && ` ${countOf(omitted.length, 'lesson')} left out.`}
      </Message>
      <Snippet text={text} copyLabel="Copy the briefing" />
    </>
  );
}
