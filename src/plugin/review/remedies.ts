/** What a reviewer can do about an item. */
import { folderOf, sharedFolder } from '../../core/files/paths.ts';
import { draftIncidentLesson } from '../../core/fleet/incidents.ts';
import { sendToDrafts } from '../../core/lessons/changes/drafts.ts';
import { confirmLessons } from '../../core/lessons/changes/history.ts';
import { mergeObstacle, type Merge } from '../../core/lessons/changes/merge.ts';
import type { InputKey } from '../../core/lessons/fields.ts';
import { isBriefed } from '../../core/lessons/formats/index.ts';
import type { Lesson } from '../../core/lessons/lesson.ts';
import { dismissalOf } from '../../core/review/checks/dismissal.ts';
import type { ReviewItem } from '../../core/review/checks/item.ts';
import { repeatsRule } from '../../core/review/checks/rule-repeats.ts';
import { canJoinRule, joinRule } from '../../core/review/join-rule.ts';
import { canDismiss, dismissItem, dismissWidened, redactItem } from '../../core/review/remedies.ts';
import { openAgents } from '../connections/agents-section.tsx';
import type { PluginContext } from '../context.ts';
import { isAvailable, LESSON_ACTIONS } from '../lessons/actions.ts';
import { confirmAll, confirmLesson, discardDrafts } from '../lessons/forms/decisions.ts';
import { openEditForm } from '../lessons/forms/edit-form.tsx';
import { notifySaved, quoted } from '../lessons/forms/lesson-summary.tsx';
import { openMergeForm } from '../lessons/forms/merge-form.tsx';
import { openMoveForm } from '../lessons/forms/move-form.tsx';
import { openPromoteForm } from '../lessons/forms/promote-form.tsx';
import { overrule } from '../lessons/forms/retire-form.tsx';
import { notifyDone } from '../lessons/forms/undo-notice.ts';
import { notifyFailure, runOrNotify } from '../notices.ts';
import { titleOf } from './wording.ts';

export interface Remedy {
  key: string;
  label: string;
  /** All that it writes through this context, in any form that it opens, is one decision with one Undo. */
  run: (context: PluginContext) => void | Promise<void>;
  /** Once it has written, the item is dealt with, and leaves without waiting for the next queue. */
  settles?: boolean;
}

/** Gives a remedy for an item, or nothing if it does not apply. `lesson` is the chosen one, or else the first. */
export type Offer = (item: ReviewItem, lesson: Lesson | undefined) => Remedy | false | undefined;

/** One of LESSON_ACTIONS, where the lesson allows it. One that `settles` the lesson settles an item that has no other. */
export function lessonAction(key: string, label: string, id: string, { settles = false } = {}): Offer {
  return ({ lessons }, lesson) => {
    const found = LESSON_ACTIONS.find((each) => each.id === id);
    if (!lesson || !found || !isAvailable(found, lesson)) return false;
    return {
      key,
      label,
      settles: settles && lessons.length === 1,
      run: (context) => found.run(context, lesson),
    };
  };
}

export const edit = lessonAction('e', 'Edit', 'edit-lesson');
export const retire = lessonAction('r', 'Retire', 'retire-lesson', { settles: true });
export const addGuard = lessonAction('g', 'Add guard', 'add-guard');

export const confirm: Offer = ({ lessons }, lesson) =>
  lesson && {
    key: 'c',
    label: 'Confirm',
    settles: lessons.length === 1,
    run: (context) => confirmLesson(context, lesson),
  };

export const confirmEvery: Offer = ({ lessons }) =>
  lessons.length > 1 && {
    key: 'a',
    label: 'Confirm all',
    settles: true,
    run: (context) => confirmAll(context, lessons),
  };

/** Edits a lesson that is not working, or not used. If its words changed, it is also confirmed, which clears the review item. */
export function sharpen(label: string, field?: InputKey): Offer {
  return ({ kind }, lesson) =>
    lesson &&
    isBriefed(lesson) && {
      key: 'e',
      label,
      run: (context) => {
        const answer = (edited: Lesson): void => {
          if (dismissalOf({ kind, lessons: [edited] }) !== dismissalOf({ kind, lessons: [lesson] }))
            runOrNotify(async () => void (await confirmLessons(context.vault, [edited])));
        };
        openEditForm(context, lesson, answer, field);
      },
    };
}

/** A skill cannot be sharpened or guarded from here. */
export const retireSkill: Offer = (item, lesson) => lesson && !isBriefed(lesson) && retire(item, lesson);

export const checkHooks: Offer = () => ({ key: 'h', label: 'Check the hooks', run: openAgents });

export const toDrafts: Offer = ({ lessons }, lesson) =>
  lesson && {
    key: 's',
    label: 'Send to drafts',
    settles: lessons.length === 1,
    run: async (context) => notifySaved(context, await sendToDrafts(context.vault, lesson)),
  };

export const discard: Offer = ({ lessons }) => ({
  key: 'x',
  label: 'Discard',
  settles: true,
  run: (context) => discardDrafts(context, lessons),
});

export const promoteAll: Offer = (item) =>
  !canJoinRule(item) && {
    key: 'p',
    label: 'Promote',
    settles: true,
    run: (context) => openPromoteForm(context, item.lessons),
  };

/** A rule and the lessons that repeat it beyond its reach become the sources of a wider rule. */
export const promoteWithRule: Offer = (item, lesson) => repeatsRule(item) && promoteAll(item, lesson);

/** The form offers the places that also reach the item's folder. */
export function promote(label: string): Offer {
  return (item, lesson) =>
    lesson?.status === 'active' && {
      key: 'p',
      label,
      run: (context) =>
        openPromoteForm(context, [lesson], () => onWidened(context, item, lesson), item.folder),
    };
}

export const move: Offer = (item, lesson) =>
  lesson &&
  isBriefed(lesson) &&
  item.folder !== undefined && {
    key: 'm',
    label: 'Move',
    run: (context) =>
      openMoveForm(context, lesson, sharedFolder([lesson.workflow, item.folder ?? '']), (moved) =>
        onWidened(context, item, moved),
      ),
  };

/** A moved rule keeps its day of promotion, so a repeat that it never reached would then count against it. */
export const moveLesson: Offer = (item, lesson) => !repeatsRule(item) && move(item, lesson);

/** An item of scope leaves by itself, once the lesson reaches its folder. */
async function onWidened(
  { vault, lessons }: PluginContext,
  item: ReviewItem,
  { id, file }: Lesson,
): Promise<void> {
  if (item.kind !== 'recurred') return;
  await lessons.refresh([file]);
  // The form's own change is made, so a failure here must not keep the form open.
  await dismissWidened(vault, await lessons.ready(), item, id).catch(notifyFailure);
}

/** Aims an offer at the folder above the lesson's. Nothing is wider than the whole vault. */
export function oneFolderUp(offer: Offer): Offer {
  return (item, lesson) =>
    lesson && lesson.workflow !== '' && offer({ ...item, folder: folderOf(lesson.workflow) }, lesson);
}

export function addToRule(label: string, done: string): Offer {
  return (item, rule) =>
    rule &&
    canJoinRule(item) && {
      key: 'j',
      label,
      settles: true,
      run: async (context) => {
        await joinRule(context.vault, context.lessons.catalog(), item);
        notifyDone(context, { message: `${done} ${quoted(rule)}.` });
      },
    };
}

export const ROTATE = 'Now rotate the secret: it stays in history, backups and transcripts.';

export const redactSecret: Offer = (item) => ({
  key: 'x',
  label: 'Redact',
  settles: true,
  run: async (context) => {
    await redactItem(context.vault, item);
    notifyDone(context, { message: `Redacted. ${ROTATE}`, stays: true });
  },
});

export const draftLesson: Offer = ({ incident }) =>
  incident && {
    key: 'l',
    label: 'Draft its lesson',
    settles: true,
    run: async (context) =>
      notifyDone(context, { message: await draftIncidentLesson(context.vault, incident) }),
  };

export const dismiss: Offer = (item) =>
  canDismiss(item) && {
    key: 'd',
    label: 'Dismiss',
    settles: true,
    run: async (context) => {
      await dismissItem(context.vault, item);
      notifyDone(context, { message: `Dismissed “${titleOf(item)}”.` });
    },
  };

type Age = 'older' | 'newer';

/** Two remedies for a pair of lessons: the key 1 favours the older, and 2 the newer. */
function forEachOfPair(
  offer: (age: Age, favoured: Lesson, other: Lesson) => Pick<Remedy, 'label' | 'run'> | undefined,
): Offer[] {
  return (['older', 'newer'] as const).map((age, index): Offer => ({ lessons }) => {
    const [favoured, other] = [lessons[index], lessons[1 - index]];
    const remedy = favoured && other && offer(age, favoured, other);
    return remedy && { ...remedy, key: String(index + 1), settles: true };
  });
}

export const keepOne = forEachOfPair((age, favoured, other) => ({
  label: `Keep the ${age}`,
  run: (context) => overrule(context, favoured, other),
}));

/** The older lesson stays if it can. Otherwise the newer stays, but only with its own words. */
export const mergePair = forEachOfPair((age, favoured, other) => {
  const asItIs: Merge = { survivor: favoured, duplicate: other, wording: 'survivor' };
  const reworded: Merge = { survivor: other, duplicate: favoured, wording: 'duplicate' };
  const merge = (age === 'older' ? [asItIs] : [reworded, asItIs]).find((each) => !mergeObstacle(each));
  return merge && { label: `Merge with ${age} wording`, run: (context) => openMergeForm(context, merge) };
});
