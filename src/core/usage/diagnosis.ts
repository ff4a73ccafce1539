/** Why a lesson did not prevent its mistake on one day, as far as the hooks saw. */
import type { Catalog } from '../lessons/catalog/catalog.ts';
import { rulesFrom, sourcesOf } from '../lessons/catalog/provenance.ts';
import { duplicatesOf } from '../lessons/changes/merge-history.ts';
import type { Lesson } from '../lessons/lesson.ts';
import type { Diagnosis } from '../lessons/recurrence.ts';
import { daysBetween } from '../text/dates.ts';
import { STAGE_DAYS, sumOf, type Stage } from './tally.ts';
import { usageOf, type Usage } from './usage.ts';

/** What is known of a lesson on one day. The last four leave open whether it arrived. */
export type Sighting = Stage | 'absent' | 'unwatched' | 'unsynced' | 'expired' | 'in-instructions';

/** Another device's day is in its summary after its next nightly run and a sync. */
const DAYS_TO_SYNC = 2;
/** A device that has had no run for this long is not waited for. */
const DAYS_UNTIL_IDLE = 14;

export function sightingOn(
  usage: Usage,
  catalog: Catalog,
  lesson: Lesson,
  day: string,
  today: string,
): Sighting {
  // A briefing gives a rule or its source, whichever says more, and may have given a duplicate before its merge.
  const family = [
    lesson,
    ...rulesFrom(catalog, lesson),
    ...sourcesOf(catalog, lesson),
    ...duplicatesOf(catalog, lesson),
  ];
  const stage = sumOf(family.map((each) => usageOf(usage, catalog, each))).days.get(day);
  if (stage) return stage;
  if (!usage.devices.some(({ days }) => days.has(day))) return 'unwatched';
  if (daysBetween(day, today) > STAGE_DAYS) return 'expired';
  if (lesson.isInstruction) return 'in-instructions';
  const isAwaited = usage.devices.some(
    ({ isHere, days }) =>
      !isHere && [...days.keys()].some((each) => daysBetween(each, day) <= DAYS_UNTIL_IDLE),
  );
  return isAwaited && daysBetween(day, today) < DAYS_TO_SYNC ? 'unsynced' : 'absent';
}

export interface Explanation {
  diagnosis: Diagnosis;
  /** What happened, and what to do about it. */
  why: string;
}

const notKnown = (cause: string): Explanation => ({
  diagnosis: 'not-known',
  why: `Why is not known: ${cause}. Sharpen it, or add a guard.`,
});

const EXPLANATIONS: Record<Sighting, Explanation> = {
  absent: {
    diagnosis: 'not-delivered',
    why: 'It never reached the agent: widen its scope, or repair the hook.',
  },
  unnamed: {
    diagnosis: 'not-named',
    why: 'It arrived and was not named: sharpen when it applies, or add a guard.',
  },
  named: { diagnosis: 'named', why: 'It was named and happened anyway: the rule is wrong.' },
  arrived: notKnown("it arrived, but no hook read the agent's answer"),
  unwatched: notKnown('no hook was watching'),
  unsynced: notKnown("another device's records have not synced yet"),
  expired: notKnown("that day's records have expired"),
  'in-instructions': notKnown('no hook sent it, but agents read its file by themselves'),
};

export function explain(sighting: Sighting): Explanation {
  return EXPLANATIONS[sighting];
}

/** For a diagnosis that was made earlier, or by a person. */
export function explainDiagnosis(diagnosis: Diagnosis): Explanation {
  return Object.values(EXPLANATIONS).find((each) => each.diagnosis === diagnosis) ?? EXPLANATIONS.unwatched;
}

/** This needs no hook to tell. */
export function outOfReach(workflows: readonly string[]): Explanation {
  const where = workflows.map((each) => each || "the vault's top folder").join(' or ');
  return { diagnosis: 'not-delivered', why: `It does not reach ${where}, where that happened: promote it.` };
}
