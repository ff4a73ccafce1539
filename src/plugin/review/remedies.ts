import { Notice } from 'obsidian';
import { draftIncidentLesson } from '../../core/fleet/incidents.ts';
import { sendToDrafts } from '../../core/lessons/changes/drafts.ts';
import { mergeObstacle, type Merge } from '../../core/lessons/changes/merge.ts';
import type { Lesson } from '../../core/lessons/lesson.ts';
import type { ReviewItem, ReviewKind } from '../../core/review/checks/item.ts';
import { dismissItem, redactItem } from '../../core/review/remedies.ts';
import type { PluginContext } from '../context.ts';
import { isAvailable, LESSON_ACTIONS } from '../lessons/actions.ts';
import { confirmAll, confirmLesson } from '../lessons/forms/decisions.ts';
import { openEditForm } from '../lessons/forms/edit-form.tsx';
import { notifySaved } from '../lessons/forms/lesson-summary.tsx';
import { openMergeForm } from '../lessons/forms/merge-form.tsx';
import { openPromoteForm } from '../lessons/forms/promote-form.tsx';
import { overrule } from '../lessons/forms/retire-form.tsx';
import { runOrNotify } from '../notices.ts';

export interface Remedy {
  key: string;
  label: string;
  run: () => void | Promise<void>;
  /** Once it has run the item is dealt with, and leaves without waiting for the next queue. */
  settles?: boolean;
}

/** Gives a remedy for an item, or nothing if it does not apply. `lesson` is the one that the reviewer has chosen. */
type Offer = (
  context: PluginContext,
  item: ReviewItem,
  lesson: Lesson | undefined,
) => Remedy | null | undefined;

interface ItemKind {
  name: string;
  icon: string;
  /** Its remedies act on one lesson of the item, which the reviewer chooses. */
  actsOnChosenLesson?: boolean;
  offers: Offer[];
}

/** One of LESSON_ACTIONS, where the lesson allows it. */
function lessonAction(key: string, label: string, id: string): Offer {
  return (context, _item, lesson) => {
    const found = LESSON_ACTIONS.find((each) => each.id === id);
    return lesson && found && isAvailable(found, lesson)
      ? { key, label, run: () => found.run(context, lesson) }
      : null;
  };
}

const edit = lessonAction('e', 'Edit', 'edit-lesson');
const retire = lessonAction('r', 'Retire', 'retire-lesson');

const confirm: Offer = (context, { lessons }, lesson) =>
  lesson && {
    key: 'c',
    label: 'Confirm',
    settles: lessons.length === 1,
    run: () => confirmLesson(context, lesson),
  };

const confirmEvery: Offer = (context, { lessons }) =>
  lessons.length > 1 ? { key: 'a', label: 'Confirm all', run: () => confirmAll(context, lessons) } : null;

/** Edits a lesson that is not working. If its words changed, it is also confirmed, which clears the review item. */
const sharpen: Offer = (context, _item, lesson) => {
  if (lesson?.status !== 'active') return null;
  const answer = (edited: Lesson): void => {
    if (edited.version !== lesson.version) runOrNotify(() => confirmLesson(context, edited));
  };
  return { key: 'e', label: 'Sharpen', run: () => openEditForm(context, lesson, answer) };
};

const toDrafts: Offer = (context, _item, lesson) =>
  lesson && {
    key: 's',
    label: 'Send to drafts',
    settles: true,
    run: async () => notifySaved(context, await sendToDrafts(context.vault, lesson)),
  };

const promoteAll: Offer = (context, { lessons }) => ({
  key: 'p',
  label: 'Promote',
  run: () => openPromoteForm(context, lessons),
});

const redactSecret: Offer = ({ vault }, item) => ({
  key: 'x',
  label: 'Redact',
  settles: true,
  run: async () => {
    await redactItem(vault, item);
    new Notice('Redacted. Now rotate the secret: it stays in history, backups and transcripts.', 0);
  },
});

const dismiss: Offer = ({ vault }, item, lesson) =>
  (lesson ?? item.incident) && {
    key: 'd',
    label: 'Dismiss',
    settles: true,
    run: () => dismissItem(vault, item),
  };

type Age = 'older' | 'newer';

/** Two remedies for a pair of lessons: the key 1 favours the older, and 2 the newer. */
function forEachOfPair(
  offer: (
    context: PluginContext,
    item: ReviewItem,
    age: Age,
    pair: [favoured: Lesson, other: Lesson],
  ) => Omit<Remedy, 'key'> | undefined,
): Offer[] {
  return (['older', 'newer'] as const).map((age, index): Offer => (context, item) => {
    const [favoured, other] = [item.lessons[index], item.lessons[1 - index]];
    const remedy = favoured && other && offer(context, item, age, [favoured, other]);
    return remedy && { ...remedy, key: String(index + 1) };
  });
}

const keepOne = forEachOfPair((context, _item, age, [favoured, other]) => ({
  label: `Keep the ${age}`,
  settles: true,
  run: () => overrule(context, favoured, other),
}));

/** The older lesson stays if it can. Otherwise the newer stays, but only with its own words. */
const mergePair = forEachOfPair((context, item, age, [favoured, other]) => {
  const asItIs: Merge = { survivor: favoured, duplicate: other, wording: 'survivor' };
  const reworded: Merge = { survivor: other, duplicate: favoured, wording: 'duplicate' };
  const merge = (age === 'older' ? [asItIs] : [reworded, asItIs]).find((each) => !mergeObstacle(each));
  return (
    merge && {
      label: `Merge with ${age} wording`,
      run: () => openMergeForm(context, merge, () => context.review.settle(item)),
    }
  );
});

export const ITEM_KINDS: Record<ReviewKind, ItemKind> = {
  secret: { name: 'Secret', icon: 'key-round', offers: [redactSecret] },
  guard: {
    name: 'Broken guard',
    icon: 'shield-off',
    offers: [lessonAction('g', 'Fix guard', 'add-guard'), edit, retire],
  },
  conflict: { name: 'Conflict', icon: 'split', offers: keepOne },
  recurred: {
    name: 'Not working',
    icon: 'repeat',
    offers: [
      sharpen,
      lessonAction('g', 'Add guard', 'add-guard'),
      lessonAction('u', 'Restore', 'restore-lesson'),
    ],
  },
  incident: {
    name: 'Incident',
    icon: 'siren',
    offers: [
      ({ vault }, { incident }) =>
        incident && {
          key: 'l',
          label: 'Draft its lesson',
          settles: true,
          run: async () => void new Notice(await draftIncidentLesson(vault, incident)),
        },
    ],
  },
  unconfirmed: { name: 'Unconfirmed', icon: 'circle-help', offers: [confirm, edit, toDrafts] },
  draft: {
    name: 'Draft',
    icon: 'pencil',
    offers: [lessonAction('f', 'Finish', 'finish-draft'), lessonAction('x', 'Discard', 'discard-draft')],
  },
  duplicate: { name: 'Duplicate', icon: 'copy', offers: mergePair },
  repeat: { name: 'Repeat', icon: 'arrow-up-from-line', offers: [promoteAll] },
  due: {
    name: 'Recheck due',
    icon: 'clock',
    actsOnChosenLesson: true,
    offers: [confirm, confirmEvery, edit, retire],
  },
  scope: {
    name: 'Scope',
    icon: 'target',
    offers: [edit, lessonAction('p', 'Promote', 'promote-lesson'), retire],
  },
  wording: { name: 'Wording', icon: 'text-cursor-input', offers: [edit] },
  unnamed: {
    name: 'Never named',
    icon: 'ear-off',
    actsOnChosenLesson: true,
    offers: [confirm, edit, retire],
  },
};

export function remediesFor(context: PluginContext, item: ReviewItem, lesson: Lesson | undefined): Remedy[] {
  return [...ITEM_KINDS[item.kind].offers, dismiss].flatMap((offer) => offer(context, item, lesson) ?? []);
}
