/** What is known of one run, so that each lesson is counted once in it. A compaction takes nothing away from this. */
import type { Notebook } from './conversation.ts';

/** What one hook adds. Lessons are named by their ids. */
export interface RunNote {
  /** In milliseconds. */
  at: number;
  /** Another run begins under the same conversation id, so the earlier notes no longer count. */
  isNew?: boolean;
  /** The local day for which `watched` was recorded. */
  day?: string;
  /** From here on, the agent is or is not answering a correction. */
  isCorrected?: boolean;
  delivered?: string[];
  /** Lessons that a guard's block or warning told it. */
  cited?: string[];
  /** Lessons that a briefing gave only by id and title. */
  titled?: string[];
  /** Lessons that it has passed to one of our own verbs. */
  passed?: string[];
  answered?: string[];
  named?: string[];
  /** How many bytes of its transcript have been read. */
  readTo?: number;
}

export type RunNotebook = Notebook<RunNote>;

/** Each list of ids, with the time at which each id first stood in it. */
type Times = Record<'delivered' | 'titled' | 'passed' | 'answered' | 'named' | 'held', Map<string, number>>;

export interface Run extends Times {
  day: string | undefined;
  readTo: number;
  wasCorrectedAt: (time: number) => boolean;
}

export function runFrom(all: readonly RunNote[]): Run {
  const notes = all.slice(Math.max(all.map(({ isNew }) => isNew).lastIndexOf(true), 0)).reverse();
  const times = (...keys: ('cited' | Exclude<keyof Times, 'held'>)[]): Map<string, number> =>
    new Map(notes.flatMap((note) => keys.flatMap((key) => note[key] ?? []).map((id) => [id, note.at])));
  return {
    day: notes.find(({ day }) => day)?.day,
    readTo: notes.find(({ readTo }) => readTo !== undefined)?.readTo ?? 0,
    wasCorrectedAt: (time) =>
      notes.find(({ at, isCorrected }) => at <= time && isCorrected !== undefined)?.isCorrected === true,
    held: times('delivered', 'cited'),
    delivered: times('delivered'),
    titled: times('titled'),
    passed: times('passed'),
    answered: times('answered'),
    named: times('named'),
  };
}
