/** The decisions that can be made for several items at once. Each is one change: all are written, or none. */
import { draftIncidentLesson } from '../../core/fleet/incidents.ts';
import { sendToDrafts } from '../../core/lessons/changes/drafts.ts';
import type { Lesson } from '../../core/lessons/lesson.ts';
import { distinctBy } from '../../core/maps.ts';
import type { ReviewItem, ReviewKind } from '../../core/review/checks/item.ts';
import { canDismiss, dismissItem, lastFirst, redactItem } from '../../core/review/remedies.ts';
import { changeEach } from '../../core/vault/one-change.ts';
import type { PluginContext } from '../context.ts';
import { confirmAll, discardDrafts } from '../lessons/forms/decisions.ts';
import { notifyDone } from '../lessons/forms/undo-notice.ts';
import { formatCount } from '../wording.ts';
import { ITEM_KINDS } from './kinds.ts';
import { ROTATE, type Remedy } from './remedies.ts';
import { openRetireAllForm } from './retire-all-form.tsx';

interface TickedRemedy extends Pick<Remedy, 'key' | 'label'> {
  /** It is offered if this holds for every ticked item. */
  fits: (item: ReviewItem) => boolean;
  run: (
    context: PluginContext,
    items: readonly ReviewItem[],
    lessons: readonly Lesson[],
  ) => void | Promise<void>;
}

function isOneOf(...kinds: ReviewKind[]): TickedRemedy['fits'] {
  return ({ kind }) => kinds.includes(kind);
}

/** Not a pair or a repeat, where only one of the lessons would be meant. */
function canRetireAll({ kind, lessons }: ReviewItem): boolean {
  const isAboutEach = lessons.length === 1 || ITEM_KINDS[kind].actsOnChosenLesson === true;
  // A retired lesson would still hold its secret.
  return isAboutEach && kind !== 'secret' && lessons.every(({ status }) => status === 'active');
}

const TICKED_REMEDIES: readonly TickedRemedy[] = [
  {
    key: 'c',
    label: 'Confirm',
    fits: isOneOf('unconfirmed', 'due', 'unnamed'),
    run: (context, _items, lessons) => confirmAll(context, lessons),
  },
  {
    key: 's',
    label: 'Send to drafts',
    fits: isOneOf('unconfirmed'),
    run: async (context, _items, lessons) => {
      await changeEach(context.vault, lastFirst(lessons), sendToDrafts);
      notifyDone(context, { message: `Sent ${formatCount(lessons.length, 'lesson')} to drafts.` });
    },
  },
  {
    key: 'r',
    label: 'Retire',
    fits: canRetireAll,
    run: (context, _items, lessons) => openRetireAllForm(context, lessons),
  },
  {
    key: 'x',
    label: 'Discard',
    fits: isOneOf('draft'),
    run: (context, _items, lessons) => discardDrafts(context, lessons),
  },
  {
    key: 'x',
    label: 'Redact',
    fits: isOneOf('secret'),
    run: async (context, items) => {
      await changeEach(context.vault, items, redactItem);
      notifyDone(context, {
        message: `Redacted ${formatCount(items.length, 'item')}. ${ROTATE}`,
        stays: true,
      });
    },
  },
  {
    key: 'l',
    label: 'Draft lessons',
    fits: isOneOf('incident'),
    run: async (context, items) => {
      const incidents = items.flatMap(({ incident }) => incident ?? []);
      await changeEach(context.vault, incidents, draftIncidentLesson);
      notifyDone(context, { message: `Drafted ${formatCount(incidents.length, 'lesson')}.` });
    },
  },
  {
    key: 'd',
    label: 'Dismiss',
    fits: canDismiss,
    run: async (context, items) => {
      await changeEach(context.vault, items, dismissItem);
      notifyDone(context, { message: `Dismissed ${formatCount(items.length, 'item')}.` });
    },
  },
];

export function remediesForTicked(items: readonly ReviewItem[]): Remedy[] {
  const lessons = (): Lesson[] =>
    distinctBy(
      items.flatMap((item) => item.lessons),
      ({ id }) => id,
    );
  return TICKED_REMEDIES.filter(({ fits }) => items.every(fits)).map(({ key, label, run }) => ({
    key,
    label,
    settles: true,
    run: (context) => run(context, items, lessons()),
  }));
}
