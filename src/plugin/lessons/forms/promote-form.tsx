import { Notice } from 'obsidian';
import type { VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { adviceOf, type Lesson } from '../../../core/lessons/lesson.ts';
import {
  planPromotion,
  promote,
  promotionWarnings,
  type Promotion,
} from '../../../core/lessons/promotion/promote.ts';
import { changedLines } from '../../../core/text/diff.ts';
import { previewEdits } from '../../../core/vault/edits.ts';
import { Button, IconButton } from '../../components/button.tsx';
import { Icon } from '../../components/icon.tsx';
import type { PluginContext } from '../../context.ts';
import { ChangePreview, type Preview } from '../../forms/change-preview.tsx';
import { Form } from '../../forms/form.tsx';
import { openModal } from '../../forms/modal.tsx';
import { TextField } from '../../forms/text-field.tsx';
import { useForm } from '../../forms/use-form.ts';
import { notifyWithAction } from '../../notices.ts';
import { openSource } from '../../open-source.ts';
import { pickLesson } from './lesson-picker.ts';
import { LessonSummary, quoted } from './lesson-summary.tsx';
import { useShownLessons } from './shown-lessons.ts';
import { chooseTarget, TargetFields } from './target-fields.tsx';

const ALREADY_PROMOTED = 'This is already promoted there, so there is nothing to add.';

export function canPromote(lesson: Lesson): boolean {
  return lesson.status === 'active';
}

export function openPromoteForm(
  context: PluginContext,
  lessons: readonly Lesson[],
  onPromoted?: () => void,
): void {
  openModal(
    context.app,
    'Promote to a rule',
    <PromoteForm context={context} opened={lessons} onPromoted={onPromoted} />,
  );
}

interface PromoteFormProps {
  context: PluginContext;
  opened: readonly Lesson[];
  onPromoted?: () => void;
}

function PromoteForm({ context, opened, onPromoted }: PromoteFormProps): VNode {
  const { vault } = context;
  const { lessons, setLessons, attempt } = useShownLessons(context, opened);
  const [first] = lessons;
  const form = useForm({
    name: `promote:${opened.map(({ id }) => id).join(',')}`,
    initial: { rule: first && adviceOf(first) },
    choices: ['target', 'sources'],
  });
  // The chosen lessons' ids are a form value, so that they are restored with its unsent text.
  const ids = form.value('sources');
  useLayoutEffect(() => {
    const known = [...lessons, ...context.lessons.catalog().lessons].filter(canPromote);
    const chosen = ids.split(',').flatMap((id) => known.find((lesson) => lesson.id === id) ?? []);
    setLessons(chosen.length > 0 ? chosen : opened);
  }, [ids]);
  const target = chooseTarget(context, form, lessons);
  const rule = form.value('rule');
  const promotion = (): Promotion => ({ sources: [...lessons], file: target.file(), rule });
  const plan = async (): Promise<Preview> => ({
    changes: await previewEdits(vault, await planPromotion(vault, promotion())),
    warnings: promotionWarnings(vault, promotion()),
  });

  return (
    <Form
      form={form}
      submitLabel="Promote"
      onSubmit={() => form.send(() => attempt(() => promoteAndNotify(context, promotion()).then(onPromoted)))}
      focus="rule"
    >
      <Sources
        context={context}
        sources={lessons}
        onChange={(chosen) => form.set('sources', chosen.map(({ id }) => id).join())}
      />
      <TextField
        form={form}
        name="rule"
        label={target.isSkill ? 'Steps' : 'Rule'}
        hint={
          target.isSkill ? 'One step on each line.' : 'Word it as an instruction that an agent can follow.'
        }
        multiline
        sourcePath={target.value}
      />
      <TargetFields context={context} form={form} target={target} />
      <ChangePreview
        plan={plan}
        deps={[lessons, rule, target.value, form.value('file'), form.value('skill')]}
        unchanged={ALREADY_PROMOTED}
      />
    </Form>
  );
}

interface SourcesProps {
  context: PluginContext;
  sources: readonly Lesson[];
  onChange: (sources: readonly Lesson[]) => void;
}

function Sources({ context, sources, onChange }: SourcesProps): VNode {
  const addButton = useRef<HTMLButtonElement>(null);
  const leaveOut = (lesson: Lesson): void => {
    onChange(sources.filter((each) => each !== lesson));
    addButton.current?.focus();
  };
  const add = (): void => {
    const isNew = (lesson: Lesson): boolean => sources.every(({ id }) => id !== lesson.id);
    const others = context.lessons.catalog().lessons.filter((lesson) => canPromote(lesson) && isNew(lesson));
    pickLesson(context, 'Add lesson', others, (lesson) => onChange([...sources, lesson]));
  };
  return (
    <div class="ml-field" role="group" aria-label="Source lessons">
      {sources.map((lesson) => (
        <LessonSummary key={lesson.id} lesson={lesson}>
          {sources.length > 1 && (
            <IconButton icon="x" label={`Leave out ${quoted(lesson)}`} onClick={() => leaveOut(lesson)} />
          )}
        </LessonSummary>
      ))}
      <Button ref={addButton} class="ml-form-add" onClick={add}>
        <Icon name="plus" />
        Add another lesson
      </Button>
    </div>
  );
}

async function promoteAndNotify({ app, vault }: PluginContext, promotion: Promotion): Promise<void> {
  const { changes } = await promote(vault, promotion);
  const change = changes.find(({ file }) => file === promotion.file) ?? changes[0];
  if (change) {
    const line = changedLines(change.before, change.after)[0]?.line ?? 1;
    notifyWithAction(`Promoted to ${promotion.file}.`, 'Open', () => openSource(app, change.file, line));
  } else new Notice(ALREADY_PROMOTED);
}
