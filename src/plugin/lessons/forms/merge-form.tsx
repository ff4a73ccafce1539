import { Notice } from 'obsidian';
import type { VNode } from 'preact';
import { wordingMisfit } from '../../../core/lessons/changes/merge-wording.ts';
import { losingWorkflow, mergeLessons, planMerge, type Merge } from '../../../core/lessons/changes/merge.ts';
import type { Lesson } from '../../../core/lessons/lesson.ts';
import { previewEdits } from '../../../core/vault/edits.ts';
import { usePlugin, type PluginContext } from '../../context.ts';
import { ChangePreview, type Preview } from '../../forms/change-preview.tsx';
import { askToConfirm } from '../../forms/confirm.ts';
import { SelectField } from '../../forms/field.tsx';
import { Form } from '../../forms/form.tsx';
import { openModal } from '../../forms/modal.tsx';
import { useForm } from '../../forms/use-form.ts';
import { runOrNotify } from '../../notices.ts';
import { pickLesson } from './lesson-picker.ts';
import { LessonSummary, quoted } from './lesson-summary.tsx';
import { openPromoteForm } from './promote-form.tsx';
import { useShownLessons } from './shown-lessons.ts';
import { notifyWithUndo } from './undo-notice.ts';

const ALREADY_MERGED = 'These are already merged, so there is nothing to change.';

const WORDINGS = [
  ['survivor', 'Of the lesson that stays'],
  ['duplicate', 'Of the duplicate'],
] as const;

/** Asks which lesson to merge a duplicate into. */
export function pickSurvivor(context: PluginContext, duplicate: Lesson): void {
  const others = context.lessons
    .catalog()
    .lessons.filter(({ id, status }) => id !== duplicate.id && status === 'active');
  pickLesson(context, 'Merge into this lesson', others, (survivor) => {
    const merge: Merge = { duplicate, survivor, wording: 'survivor' };
    const losing = losingWorkflow(merge);
    if (losing) runOrNotify(() => offerPromotion(context, merge, losing));
    else openMergeForm(context, merge);
  });
}

async function offerPromotion(
  context: PluginContext,
  { duplicate, survivor }: Merge,
  losing: string,
): Promise<void> {
  const agreed = await askToConfirm(context.app, {
    title: 'Promote them instead?',
    paragraphs: [
      `${quoted(survivor)} is read only in ${survivor.workflow}, so a merge would take the lesson away from ${losing}.`,
      'A rule in a folder that holds them both reaches both, and each lesson keeps its guards.',
    ],
    yes: 'Promote',
    no: 'Cancel',
  });
  if (agreed) openPromoteForm(context, [survivor, duplicate]);
}

export function openMergeForm(context: PluginContext, merge: Merge): void {
  openModal(context, 'Merge lessons', <MergeForm opened={merge} />);
}

function MergeForm({ opened }: { opened: Merge }): VNode {
  const context = usePlugin();
  const { vault, lessons: store } = context;
  const { lessons, attempt } = useShownLessons([opened.survivor, opened.duplicate]);
  const [survivor = opened.survivor, duplicate = opened.duplicate] = lessons;
  const form = useForm({
    name: `merge:${opened.duplicate.id}`,
    initial: { wording: opened.wording },
    choices: ['wording'],
  });
  const misfit = wordingMisfit(survivor, duplicate);
  const wording = !misfit && form.value('wording') === 'duplicate' ? 'duplicate' : 'survivor';
  const merge: Merge = { survivor, duplicate, wording };
  const plan = async (): Promise<Preview> => ({
    changes: await previewEdits(vault, await planMerge(vault, store.catalog(), merge)),
    warnings: [],
  });

  return (
    <Form
      form={form}
      submitLabel="Merge"
      onSubmit={() => form.send(() => attempt(() => mergeAndNotify(context, merge)))}
      focus="wording"
    >
      <Part label="Stays" lesson={survivor} />
      <Part label="Is retired as its duplicate" lesson={duplicate} />
      <SelectField
        name="wording"
        label="Keep the wording"
        hint={misfit ? 'The other wording does not fit its title.' : 'Replaced words stay in its history.'}
        options={misfit ? WORDINGS.slice(0, 1) : WORDINGS}
      />
      <ChangePreview plan={plan} deps={[lessons, wording]} unchanged={ALREADY_MERGED} />
    </Form>
  );
}

function Part({ label, lesson }: { label: string; lesson: Lesson }): VNode {
  return (
    <div class="ml-field" role="group" aria-label={label}>
      <div class="ml-field-head">
        <span class="ml-field-label">{label}</span>
      </div>
      <LessonSummary lesson={lesson} />
    </div>
  );
}

async function mergeAndNotify(context: PluginContext, merge: Merge): Promise<void> {
  const { kept, changes } = await mergeLessons(context.vault, context.lessons.catalog(), merge);
  if (changes.length > 0) notifyWithUndo(context, `Merged into ${quoted(kept)}.`, changes);
  else new Notice(ALREADY_MERGED);
}
