/** Adds up one device's records. A summary holds the same tally, so records can be added to it later. */
import { getOrCreate } from '../maps.ts';
import type { UsageEvent, UsageRecord } from './record.ts';

export const COUNTS = ['delivered', 'answered', 'named', 'blocked', 'warned'] as const;
type Counts = Record<(typeof COUNTS)[number], number>;

/**
 * How far a lesson got on one day, the least first, in the last run that got it, answered or was corrected. `arrived`
 * says nothing of an answer. `mixed` means that it depends on which run or turn made the mistake.
 */
export const STAGES = ['mixed', 'arrived', 'unnamed', 'named'] as const;
export type Stage = (typeof STAGES)[number];

export function stageOfLetter(letter: string): Stage | undefined {
  return STAGES.find((stage) => stage.charAt(0) === letter);
}

export interface LessonTally extends Counts {
  /** An ISO time. */
  lastDelivered: string | null;
  days: Map<string, Stage>;
}

export interface DayTally {
  runs: number;
  /** Of all that the hooks delivered. */
  characters: number;
  /** The time of the day's latest record. A record up to this time has been counted. */
  countedUpTo: string;
}

export interface Tally {
  lessons: Map<string, LessonTally>;
  /** The `wordsKey` of each id that was delivered. */
  keys: Map<string, string>;
  days: Map<string, DayTally>;
}

/** A lesson's stages are kept for this many days. Its counts are kept for ever. */
export const STAGE_DAYS = 90;
/** A day's totals are kept for this many days. */
export const TOTAL_DAYS = 400;

const STAGE_AFTER: Partial<Record<UsageEvent, Stage>> = {
  delivered: 'arrived',
  answered: 'unnamed',
  named: 'named',
};

export function emptyTally(): Tally {
  return { lessons: new Map(), keys: new Map(), days: new Map() };
}

export function copyOf({ lessons, keys, days }: Tally): Tally {
  return {
    lessons: new Map([...lessons].map(([id, lesson]) => [id, sumOf([lesson])])),
    keys: new Map(keys),
    days: new Map([...days].map(([day, totals]) => [day, { ...totals }])),
  };
}

export function neverUsed(): LessonTally {
  return { delivered: 0, answered: 0, named: 0, blocked: 0, warned: 0, lastDelivered: null, days: new Map() };
}

/** Adds those of one day's records that the tally does not have yet. */
export function addRecords(tally: Tally, day: string, records: readonly UsageRecord[]): void {
  const counted = tally.days.get(day)?.countedUpTo ?? '';
  for (const { at, event, ids, keys = [], stages = '', size = 0, isLate } of records) {
    if (at <= counted) continue;
    const totals = getOrCreate(tally.days, day, () => ({ runs: 0, characters: 0, countedUpTo: at }));
    totals.runs += Number(event === 'watched');
    totals.characters += size;
    if (at > totals.countedUpTo) totals.countedUpTo = at;
    // The mistake was probably made in this run, so what other runs did with a lesson explains nothing.
    if (event === 'corrected')
      for (const { days } of tally.lessons.values()) if (days.has(day)) days.set(day, 'mixed');

    for (const [place, id] of ids.entries()) {
      const lesson = getOrCreate(tally.lessons, id, neverUsed);
      const key = keys[place];
      if (key) tally.keys.set(id, key);
      if (event !== 'watched' && event !== 'corrected') lesson[event]++;
      if (event === 'delivered') lesson.lastDelivered = later(lesson.lastDelivered, at);
      const stage = stageOfLetter(stages.charAt(place)) ?? STAGE_AFTER[event] ?? lesson.days.get(day);
      if (!isLate) lesson.days.set(day, stage ?? 'arrived');
    }
  }
}

/** The tallies of one lesson on several devices, or under several ids, as one. */
export function sumOf(tallies: readonly LessonTally[]): LessonTally {
  const sum = neverUsed();
  for (const tally of tallies) {
    for (const count of COUNTS) sum[count] += tally[count];
    sum.lastDelivered = later(sum.lastDelivered, tally.lastDelivered);
    for (const [day, stage] of tally.days)
      if (STAGES.indexOf(stage) >= STAGES.indexOf(sum.days.get(day) ?? stage)) sum.days.set(day, stage);
  }
  return sum;
}

function later(one: string | null, other: string | null): string | null {
  return (one ?? '') > (other ?? '') ? one : other;
}
