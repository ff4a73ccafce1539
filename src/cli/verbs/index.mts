import type { AnyVerb } from '../arguments/verb.mts';
import { add } from './add.mts';
import { brief } from './brief.mts';
import { addGuard, edit, move } from './change.mts';
import { connect, disconnect } from './connect.mts';
import { corrections } from './corrections.mts';
import { doctor } from './doctor.mts';
import { guard } from './guard.mts';
import { beat, heartbeat } from './heartbeat.mts';
import { again, confirm, merge, restore, retire } from './history.mts';
import { hook } from './hook.mts';
import { inboxVerbs } from './inbox.mts';
import { incidentVerbs } from './incident.mts';
import { judge } from './judge.mts';
import { lint } from './lint.mts';
import { list } from './list.mts';
import { dispatch, rollup, validate } from './nightly.mts';
import { outcomes } from './outcomes.mts';
import { promote } from './promote.mts';
import { mergeDriver, resolve } from './resolve.mts';
import { morning, review } from './review.mts';
import { show } from './show.mts';
import { similar } from './similar.mts';
import { sourceVerbs } from './sources.mts';
import { tutorialVerbs } from './tutorial.mts';
import { usage } from './usage.mts';

/** In the order of the help. */
export const VERBS: readonly AnyVerb[] = [
  list,
  show,
  add,
  edit,
  move,
  addGuard,
  retire,
  restore,
  promote,
  again,
  confirm,
  merge,
  similar,
  review,
  judge,
  outcomes,
  usage,
  ...sourceVerbs,
  lint,
  heartbeat,
  beat,
  dispatch,
  validate,
  rollup,
  brief,
  guard,
  hook,
  connect,
  disconnect,
  doctor,
  resolve,
  mergeDriver,
  corrections,
  morning,
  ...incidentVerbs,
  ...inboxVerbs,
  ...tutorialVerbs,
];
