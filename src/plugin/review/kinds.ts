/** Each kind of item: its name, its icon, and the remedies that it offers. */
import type { Diagnosis } from '../../core/lessons/recurrence.ts';
import { distinctBy } from '../../core/maps.ts';
import type { ReviewItem, ReviewKind } from '../../core/review/checks/item.ts';
import {
  addGuard,
  addToRule,
  checkHooks,
  confirm,
  confirmEvery,
  discard,
  dismiss,
  draftLesson,
  edit,
  keepOne,
  lessonAction,
  mergePair,
  move,
  moveLesson,
  oneFolderUp,
  promote,
  promoteAll,
  promoteWithRule,
  redactSecret,
  retire,
  retireSkill,
  sharpen,
  toDrafts,
  type Offer,
  type Remedy,
} from './remedies.ts';

interface ItemKind {
  name: string;
  icon: string;
  /** Its remedies act on one lesson of the item, which the reviewer chooses. */
  actsOnChosenLesson?: boolean;
  /** Of two remedies with one key, the first is offered. */
  offers: Offer[];
}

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
      addToRule('Count against the rule', 'Counted against'),
      sharpen('Sharpen'),
      addGuard,
      retireSkill,
      lessonAction('u', 'Restore', 'restore-lesson'),
    ],
  },
  incident: { name: 'Incident', icon: 'siren', offers: [draftLesson] },
  duplicate: { name: 'Duplicate', icon: 'copy', offers: mergePair },
  repeat: {
    name: 'Repeat',
    icon: 'arrow-up-from-line',
    offers: [addToRule('Add to the rule', 'Added to the sources of'), promoteAll],
  },
  scope: {
    name: 'Scope',
    icon: 'target',
    offers: [promoteWithRule, promote('Promote'), moveLesson, edit, retire],
  },
  unconfirmed: {
    name: 'Unconfirmed',
    icon: 'circle-help',
    actsOnChosenLesson: true,
    offers: [confirm, confirmEvery, edit, toDrafts],
  },
  draft: { name: 'Draft', icon: 'pencil', offers: [lessonAction('f', 'Finish', 'finish-draft'), discard] },
  due: {
    name: 'Recheck due',
    icon: 'clock',
    actsOnChosenLesson: true,
    offers: [confirm, confirmEvery, edit, retire],
  },
  wording: { name: 'Wording', icon: 'text-cursor-input', offers: [edit] },
  unnamed: {
    name: 'Never named',
    icon: 'ear-off',
    actsOnChosenLesson: true,
    offers: [sharpen('Narrow', 'applies'), retire, confirm],
  },
};

/** For a lesson that is not working, the remedies that fit the cause come first. */
const BY_DIAGNOSIS: Record<Diagnosis, Offer[]> = {
  'not-delivered': [oneFolderUp(promote('Widen its scope')), oneFolderUp(move), checkHooks],
  'not-named': [sharpen('Sharpen when it applies', 'applies'), addGuard],
  named: [sharpen('Rewrite the rule', 'fix'), retire],
  'not-known': [sharpen('Sharpen'), addGuard],
};

export function remediesFor(item: ReviewItem, chosen: number): Remedy[] {
  const { actsOnChosenLesson, offers } = ITEM_KINDS[item.kind];
  const first = item.kind === 'recurred' && item.diagnosis ? BY_DIAGNOSIS[item.diagnosis] : [];
  const lesson = item.lessons[actsOnChosenLesson ? chosen : 0];
  const all = [...first, ...offers, dismiss].flatMap((offer) => offer(item, lesson) || []);
  return distinctBy(all, ({ key }) => key);
}
