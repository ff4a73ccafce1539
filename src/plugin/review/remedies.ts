import { Notice } from 'obsidian';
import { draftIncidentLesson } from '../../core/fleet/incidents.ts';
import { sendToDrafts } from '../../core/lessons/changes/drafts.ts';
import { blocksAsMuch } from '../../core/lessons/changes/merge.ts';
import type { Lesson } from '../../core/lessons/lesson.ts';
import type { ReviewItem, ReviewKind } from '../../core/review/checks/item.ts';
import { dismissItem, redactItem } from '../../core/review/remedies.ts';
import type { PluginContext } from '../context.ts';
import { isAvailable, LESSON_ACTIONS } from '../lessons/actions.ts';
import { confirmAll, confirmLesson, merge } from '../lessons/forms/decisions.ts';
import { openEditForm } from '../lessons/forms/edit-form.tsx';
import { notifySaved } from '../lessons/forms/lesson-summary.tsx';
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

/** Two remedies for a pair of lessons: the key 1 favours the older, and 2 the newer. */
function forEachOfPair(
  label: (age: string) => string,
  run: (context: PluginContext, pair: [Lesson, Lesson], favoursOlder: boolean) => Promise<void>,
): Offer[] {
  return ['1', '2'].map(
    (key): Offer =>
      (context, { lessons: [older, newer] }) =>
        older &&
        newer && {
          key,
          label: label(key === '1' ? 'older' : 'newer'),
          settles: true,
          run: () => run(context, [older, newer], key === '1'),
        },
  );
}

export const ITEM_KINDS: Record<ReviewKind, ItemKind> = {
  secret: { name: 'Secret', icon: 'key-round', offers: [redactSecret] },
  guard: {
    name: 'Broken guard',
    icon: 'shield-off',
    offers: [lessonAction('g', 'Fix guard', 'add-guard'), edit, retire],
  },
  conflict: {
    name: 'Conflict',
    icon: 'split',
    offers: forEachOfPair(
      (age) => `Keep the ${age}`,
      (context, [older, newer], favoursOlder) =>
        favoursOlder ? overrule(context, older, newer) : overrule(context, newer, older),
    ),
  },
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
  duplicate: {
    name: 'Duplicate',
    icon: 'copy',
    offers: forEachOfPair(
      (age) => `Merge with ${age} wording`,
      (context, [older, newer], favoursOlder) => {
        const [survivor, duplicate] = blocksAsMuch(older, newer) ? [older, newer] : [newer, older];
        const wording = favoursOlder === (survivor === older) ? 'survivor' : 'duplicate';
        return merge(context, { survivor, duplicate, wording });
      },
    ),
  },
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
  oversize: {
    name: 'Over budget',
    icon: 'weight',
    actsOnChosenLesson: true,
    offers: [lessonAction('m', 'Merge', 'merge-lesson'), retire],
  },
};

export function remediesFor(context: PluginContext, item: ReviewItem, lesson: Lesson | undefined): Remedy[] {
  return [...ITEM_KINDS[item.kind].offers, dismiss].flatMap((offer) => offer(context, item, lesson) ?? []);
}
