import { Notice } from 'obsidian';
import type { VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { AGENTS } from '../../../core/agents/supported/index.ts';
import { isLessonPath } from '../../../core/lessons/catalog/lesson-files.ts';
import { adviceOf, type Lesson } from '../../../core/lessons/lesson.ts';
import { notSecretOf } from '../../../core/lessons/masking.ts';
import {
  planPromotion,
  promote,
  promotionWarnings,
  type Promotion,
} from '../../../core/lessons/promotion/promote.ts';
import { skillFile } from '../../../core/lessons/promotion/rule-skill.ts';
import { promotionTargets } from '../../../core/lessons/promotion/targets.ts';
import { Refusal } from '../../../core/refusal.ts';
import { changedLines } from '../../../core/text/diff.ts';
import { previewEdits } from '../../../core/vault/edits.ts';
import { Button, IconButton } from '../../components/button.tsx';
import { Icon } from '../../components/icon.tsx';
import { usePlugin, type PluginContext } from '../../context.ts';
import { ChangePreview, type Preview } from '../../forms/change-preview.tsx';
import { SelectField } from '../../forms/field.tsx';
import { Form } from '../../forms/form.tsx';
import { openModal } from '../../forms/modal.tsx';
import { noteChoices, PathField } from '../../forms/path-field.tsx';
import { TextField } from '../../forms/text-field.tsx';
import { useForm, type FormState } from '../../forms/use-form.ts';
import { openSource } from '../../open-source.ts';
import { pickLesson } from './lesson-picker.ts';
import { LessonSummary, quoted } from './lesson-summary.tsx';
import { useShownLessons } from './shown-lessons.ts';
import { notifyDone } from './undo-notice.ts';

const ALREADY_PROMOTED = 'This is already promoted there, so there is nothing to add.';

/** Runs before the notice, so that its Undo cannot come first. */
type OnPromoted = () => void | Promise<void>;

export function canPromote(lesson: Lesson): boolean {
  return lesson.status === 'active';
}

/** `alsoReaches` is a folder that the rule has to reach, besides the workflows of its sources. */
export function openPromoteForm(
  context: PluginContext,
  lessons: readonly Lesson[],
  onPromoted?: OnPromoted,
  alsoReaches?: string,
): void {
  openModal(
    context,
    'Promote to a rule',
    <PromoteForm opened={lessons} onPromoted={onPromoted} alsoReaches={alsoReaches} />,
  );
}

interface PromoteFormProps {
  opened: readonly Lesson[];
  onPromoted?: OnPromoted;
  alsoReaches?: string;
}

function PromoteForm({ opened, onPromoted, alsoReaches }: PromoteFormProps): VNode {
  const context = usePlugin();
  const { vault } = context;
  const { lessons, setLessons, attempt } = useShownLessons(opened);
  const [first] = lessons;
  const form = useForm({
    name: `promote:${opened
      .map(({ id }) => id)
      .concat(alsoReaches ?? [])
      .join(',')}`,
    initial: { rule: first && adviceOf(first), notSecret: notSecretOf(...lessons) },
    choices: ['target', 'sources'],
  });
  // The chosen lessons' ids are a form value, so that they are restored with its unsent text.
  const ids = form.value('sources');
  useLayoutEffect(() => {
    const known = [...lessons, ...context.lessons.catalog().lessons].filter(canPromote);
    const chosen = ids.split(',').flatMap((id) => known.find((lesson) => lesson.id === id) ?? []);
    setLessons(chosen.length > 0 ? chosen : opened);
  }, [ids]);
  const target = chooseTarget(context, form, lessons, alsoReaches);
  const [rule, notSecret] = [form.value('rule'), form.value('notSecret')];
  const promotion = (): Promotion => ({
    sources: [...lessons],
    file: target.file(),
    rule,
    alsoReaches,
    notSecret,
    catalog: context.lessons.catalog(),
  });
  const plan = async (): Promise<Preview> => ({
    changes: await previewEdits(vault, await planPromotion(vault, promotion())),
    warnings: promotionWarnings(vault, promotion()),
  });

  return (
    <Form
      form={form}
      submitLabel="Promote"
      onSubmit={() => form.send(() => attempt(() => promoteAndNotify(context, promotion(), onPromoted)))}
      focus="rule"
    >
      <Sources
        sources={lessons}
        onChange={(chosen) => form.set('sources', chosen.map(({ id }) => id).join())}
      />
      <TextField
        name="rule"
        label={target.isSkill ? 'Steps' : 'Rule'}
        hint={
          target.isSkill ? 'One step on each line.' : 'Word it as an instruction that an agent can follow.'
        }
        multiline
        sourcePath={target.value}
        offersNotSecret
      />
      <TargetFields target={target} />
      <ChangePreview
        plan={plan}
        deps={[lessons, rule, notSecret, target.value, form.value('file'), form.value('skill')]}
        unchanged={ALREADY_PROMOTED}
      />
    </Form>
  );
}

interface SourcesProps {
  sources: readonly Lesson[];
  onChange: (sources: readonly Lesson[]) => void;
}

function Sources({ sources, onChange }: SourcesProps): VNode {
  const context = usePlugin();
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

async function promoteAndNotify(
  context: PluginContext,
  promotion: Promotion,
  onPromoted?: OnPromoted,
): Promise<void> {
  const { app, vault } = context;
  const { changes } = await promote(vault, promotion);
  await onPromoted?.();
  const change = changes.find(({ file }) => file === promotion.file) ?? changes[0];
  if (change) {
    const line = changedLines(change.before, change.after)[0]?.line ?? 1;
    const action = { label: 'Open', run: () => openSource(app, change.file, line) };
    notifyDone(context, { message: `Promoted to ${promotion.file}.`, action });
  } else new Notice(ALREADY_PROMOTED);
}

interface TargetOption {
  value: string;
  label: string;
  hint: string;
}

interface Target extends TargetOption {
  options: readonly TargetOption[];
  isSkill: boolean;
  /** Refuses while the skill's name or the file's path is still missing. */
  file: () => string;
}

const SKILL_FOLDERS = [...new Set(AGENTS.map(({ skillsFolder }) => skillsFolder))];
const OTHER_FILE = {
  value: 'other',
  label: 'Another file…',
  hint: 'An instruction or lesson file in any folder.',
};

function chooseTarget(
  { lessons, vault }: PluginContext,
  form: FormState,
  sources: readonly Lesson[],
  alsoReaches: string | undefined,
): Target {
  const files = promotionTargets(lessons.catalog(), vault.settings, sources, alsoReaches);
  const options = [
    ...files.map(({ file, label, description }) => ({
      value: file,
      label,
      hint: description,
    })),
    ...SKILL_FOLDERS.map((folder) => ({
      value: folder,
      label: `A new skill in ${folder}…`,
      hint: 'For a procedure of several steps.',
    })),
    OTHER_FILE,
  ];
  // A lesson's own file takes a rule only in other words, so the form would open on a refusal.
  const usual = options.find(({ value }) => sources.length > 1 || value !== sources[0]?.file) ?? OTHER_FILE;
  const chosen = options.find(({ value }) => value === form.value('target')) ?? usual;
  const skillFolder = SKILL_FOLDERS.find((folder) => folder === chosen.value);
  const file = (): string => {
    if (!skillFolder && chosen !== OTHER_FILE) return chosen.value;
    const typed = form.value(skillFolder ? 'skill' : 'file').trim();
    if (skillFolder && typed === '') throw new Refusal('Give the skill a name.', 'skill');
    if (typed === '') throw new Refusal('Choose the file that takes the rule.', 'file');
    return skillFolder ? skillFile(skillFolder, typed) : typed;
  };
  return {
    ...chosen,
    options: [usual, ...options.filter((each) => each !== usual)],
    isSkill: skillFolder !== undefined,
    file,
  };
}

function TargetFields({ target }: { target: Target }): VNode {
  const { app, vault } = usePlugin();
  return (
    <>
      <SelectField
        name="target"
        label="Put it in"
        hint={target.hint}
        options={target.options.map(({ value, label }) => [value, label])}
      />
      {target.isSkill && <TextField name="skill" label="Skill name" hint="A few words for the job." />}
      {target.value === OTHER_FILE.value && (
        <PathField
          name="file"
          label="File"
          hint="It is made if it does not exist."
          placeholder="Choose a note"
          choices={() => noteChoices(app).filter(({ path }) => isLessonPath(vault.settings, path))}
        />
      )}
    </>
  );
}
