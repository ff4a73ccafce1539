import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import type { Briefing } from '../../core/briefing/briefing.ts';
import { briefFolder } from '../../core/briefing/folder.ts';
import { nearestWorkflow, workflowLabel } from '../../core/lessons/catalog/workflows.ts';
import { previewPrompt, withIndex, type PromptPreview } from '../../core/agents/preview.ts';
import { Refusal } from '../../core/refusal.ts';
import { Banner } from '../components/banner.tsx';
import { copy, Snippet } from '../components/snippet.tsx';
import { useAsync } from '../components/use-async.ts';
import { useStore } from '../components/use-store.ts';
import { usePlugin, type PluginContext } from '../context.ts';
import { SelectField } from '../forms/field.tsx';
import { Form } from '../forms/form.tsx';
import { openModal } from '../forms/modal.tsx';
import { TextField } from '../forms/text-field.tsx';
import { useForm } from '../forms/use-form.ts';
import { formatCount } from '../wording.ts';
import { PromptResult } from './prompt-result.tsx';

const TYPING_PAUSE_MILLISECONDS = 150;

export async function openBriefingForm(context: PluginContext): Promise<void> {
  const { app, lessons } = context;
  const start = nearestWorkflow(await lessons.ready(), app.workspace.getActiveFile()?.path ?? '');
  openModal(context, 'Agent briefing', <BriefingForm start={start ?? ''} />);
}

function BriefingForm({ start }: { start: string }): VNode {
  const { vault, lessons, settings } = usePlugin();
  useStore(lessons);
  const form = useForm({ name: 'briefing', initial: { workflow: start }, choices: ['workflow', 'task'] });
  const [workflow, task] = [form.value('workflow'), form.value('task').trim()];
  const catalog = lessons.catalog();
  // These read the files as a hook does. With the store's catalog, other workflows' lessons would change the order.
  const indexed = useMemo(() => withIndex(vault), [catalog]);
  const unlessInDoubt = async <T,>(ask: () => Promise<T>): Promise<T> => {
    const doubt = settings.doubt();
    if (doubt !== null) throw new Refusal(doubt);
    return ask();
  };
  const askStart = (): Promise<Briefing> => unlessInDoubt(() => briefFolder(vault, { workflow }));
  const askPrompt = async (): Promise<PromptPreview | false> =>
    task !== '' && unlessInDoubt(() => previewPrompt(indexed, workflow, task));
  const briefing = useAsync(askStart, [workflow, catalog]);
  const preview = useAsync(askPrompt, [workflow, task, indexed], TYPING_PAUSE_MILLISECONDS);
  const copyBoth = async (): Promise<void> => {
    const parts = [await askStart(), await askPrompt()];
    await copy(parts.flatMap((part) => (part && part.text) || []).join('\n\n'));
  };
  return (
    <Form form={form} submitLabel="Copy" onSubmit={() => form.send(copyBoth)} focus="task">
      <SelectField
        name="workflow"
        label="Workflow"
        hint="The folder in which the agent starts."
        options={['', ...catalog.workflows.filter(Boolean)].map((value) => [value, workflowLabel(value)])}
      />
      <TextField
        name="task"
        label="Task"
        hint="Type a prompt to see what it would bring."
        optional
        multiline
      />
      {task !== '' && preview && preview !== briefing && (
        <Part heading="With this prompt" answer={preview} show={(each) => <PromptResult {...each} />} />
      )}
      {briefing && (
        <Part heading="At the start" answer={briefing} show={(each) => <BriefingPreview {...each} />} />
      )}
    </Form>
  );
}

interface PartProps<T> {
  heading: string;
  /** A string is the reason why there is no answer. */
  answer: T | string;
  show: (answer: T) => VNode;
}

function Part<T extends object>({ heading, answer, show }: PartProps<T>): VNode {
  return (
    <section class="ml-briefing-part">
      <h3>{heading}</h3>
      {typeof answer === 'string' ? <Banner tone="error">{answer}</Banner> : show(answer)}
    </section>
  );
}

function BriefingPreview({ text, budget, included, omitted }: Briefing): VNode {
  return (
    <>
      <Banner tone="info">
        {formatCount(included.length, 'lesson')}, {text.length.toLocaleString()} of{' '}
        {formatCount(budget, 'character')}.
        {omitted.length > 0 &&
          ` ${formatCount(omitted.length, 'lesson')} left out, until a prompt needs ${omitted.length === 1 ? 'it' : 'them'}.`}
      </Banner>
      <Snippet text={text} copyLabel="Copy the briefing" />
    </>
  );
}
