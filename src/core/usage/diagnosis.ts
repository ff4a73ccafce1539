/** Why a lesson did not prevent its mistake on one day, as far as the hooks saw. */
import { appliesIn } from '../lessons/catalog/applies-in.ts';
import type { Catalog } from '../lessons/catalog/catalog.ts';
import { rulesFrom, sourcesOf } from '../lessons/catalog/provenance.ts';
import { withDuplicates } from '../lessons/changes/merge-history.ts';
import type { Lesson } from '../lessons/lesson.ts';
import type { Diagnosis } from '../lessons/recurrence.ts';
import { cached } from '../maps.ts';
import { daysBetween } from '../text/dates.ts';
import { STAGE_DAYS, sumOf, type Stage } from './tally.ts';
import { daysWithProblems, usageOf, type Device, type Usage } from './usage.ts';

/** What is known of a lesson on one day. After `absent`, each is a cause for not knowing whether it arrived. */
export type Sighting =
  Stage | 'absent' | 'unwatched' | 'unsynced' | 'expired' | 'damaged' | 'in-instructions' | 'unwritten';

/** Another device's day is in its summary after its next nightly run and a sync. */
const DAYS_TO_SYNC = 2;
/** A device that has had no run for this long is not waited for. */
const DAYS_UNTIL_IDLE = 14;

const usageOn = cached((device: Device): Usage => ({ devices: [device], problems: [] }));

/** `workflow` is where the mistake was made, if that is not the lesson's own folder. */
export function sightingOn(
  usage: Usage,
  catalog: Catalog,
  lesson: Lesson,
  day: string,
  today: string,
  workflow?: string,
): Sighting {
  // A briefing gives a rule or its source, whichever says more, and may have given a duplicate before its merge.
  const family = [
    ...withDuplicates(catalog, lesson),
    ...rulesFrom(catalog, lesson),
    ...sourcesOf(catalog, lesson),
  ];
  const damagedDays = daysWithProblems(usage);
  if (damagedDays.includes(day)) return 'damaged';
  const stagesOf = (lessons: readonly Lesson[]): Stage[] =>
    usage.devices.flatMap(
      (device) => sumOf(lessons.map((each) => usageOf(usageOn(device), catalog, each))).days.get(day) ?? [],
    );
  const [stage, ...others] = stagesOf(family);
  // A rule's source in another workflow may have been named in a run that never went to this one.
  if (workflow !== undefined)
    others.push(stagesOf(family.filter((each) => appliesIn(each, workflow)))[0] ?? 'mixed');
  if (stage) return others.every((other) => other === stage) ? stage : 'mixed';
  if (day !== '' && family.every(({ date }) => (date ?? '') > day)) return 'unwritten';
  if (damagedDays.includes(undefined)) return 'damaged';
  if (daysBetween(day, today) < DAYS_TO_SYNC && usage.devices.some((device) => isAwaited(device, day)))
    return 'unsynced';
  if (!usage.devices.some(({ days }) => days.get(day)?.runs)) return 'unwatched';
  if (daysBetween(day, today) > STAGE_DAYS) return 'expired';
  return lesson.isInstruction ? 'in-instructions' : 'absent';
}

/** Whether the device is another that is in use, and whose summary may not have all of this day yet. */
function isAwaited({ isHere, days }: Device, day: string): boolean {
  const latest = [...days.keys()].sort().at(-1);
  return !isHere && latest !== undefined && latest <= day && daysBetween(latest, day) <= DAYS_UNTIL_IDLE;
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

/** The hooks could not tell when the mistake was recorded. What they have seen since came after it. */
const TOO_EARLY = notKnown('no hook was watching, or none had seen enough by then');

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
  mixed: notKnown("that day's runs or turns differ, and the hooks cannot tell in which it happened"),
  unwritten: notKnown('the lesson had not been written yet'),
  damaged: notKnown('a file of records is damaged or full'),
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
  const { absent, unnamed, named } = EXPLANATIONS;
  return [absent, unnamed, named].find((each) => each.diagnosis === diagnosis) ?? TOO_EARLY;
}

/** This needs no hook to tell. */
export function outOfReach(workflows: readonly string[]): Explanation {
  const where = workflows.map((each) => each || "the vault's top folder").join(' or ');
  return { diagnosis: 'not-delivered', why: `It does not reach ${where}, where that happened: promote it.` };
}
