/** Which of a job's runs came last. In doubt a failure did, so that it is not hidden. */
import { addTo } from '../../maps.ts';
import { jobKey } from '../../settings/jobs.ts';
import { MINUTE } from '../../text/duration.ts';
import type { Run } from './line.ts';

/** Keyed by `jobKey`, in the given order. */
export function runsByJob<Item extends Run>(runs: readonly Item[]): Map<string, Item[]> {
  const byJob = new Map<string, Item[]>();
  for (const run of runs) addTo(byJob, jobKey(run.job), run);
  return byJob;
}

export function minuteOf({ time }: Run): number {
  return Math.floor(time.getTime() / MINUTE) * MINUTE;
}

/** A line that is no pass, and that may have been written at any time in its minute. */
export function isUntimedFailure({ ok, hasSeconds }: Run): boolean {
  return !ok && !hasSeconds;
}

/**
 * `runs` are in the file's order. That tells which of two runs with the same time came later, but only if the whole
 * file is in order and an older line of the same job shows at which end it grows. Another job's line shows nothing:
 * a slow job may append the time at which it started.
 */
export function newestFirst<Item extends Run>(runs: readonly Item[]): Item[] {
  const inOrder = [[...runs], [...runs].reverse()].find((list) =>
    list.every(({ time }, index) => time <= (list[index - 1]?.time ?? time)),
  );
  const ranks = new Map<Run, { time: number; severity: number }>();
  for (const own of runsByJob(inOrder ?? runs).values()) {
    const oldest = inOrder && own.at(-1)?.time;
    const mayBeLast = failuresThatMayBeLast(own);
    for (const run of own) {
      const isPlaced = !mayBeLast.has(run) && oldest !== undefined && run.time > oldest;
      ranks.set(run, {
        time: run.time.getTime() + (mayBeLast.has(run) ? MINUTE - 1 : 0),
        severity: isPlaced || run.ok ? 0 : run.unknown ? 1 : 2,
      });
    }
  }
  const lead = (a: Run, b: Run, by: 'time' | 'severity'): number =>
    (ranks.get(b)?.[by] ?? 0) - (ranks.get(a)?.[by] ?? 0);
  return (inOrder ?? [...runs]).sort((a, b) => lead(a, b, 'time') || lead(a, b, 'severity'));
}

/** One job's untimed failures that share a minute with a timed pass, unless a pass says that it followed them all. */
function failuresThatMayBeLast(own: readonly Run[]): Set<Run> {
  const byMinute = new Map<number, Run[]>();
  for (const run of own) addTo(byMinute, minuteOf(run), run);
  return new Set(
    [...byMinute.values()].flatMap((runs) => {
      const failures = runs.filter(isUntimedFailure);
      const passes = runs.filter(({ ok, hasSeconds }) => ok && hasSeconds);
      const [pass] = passes.sort((a, b) => (b.attempt ?? 1) - (a.attempt ?? 1));
      const followed = (pass?.attempt ?? 1) - 1;
      if (!pass || followed >= failures.length) return [];
      // `beat` puts its pass above the failures that it follows.
      const earlier = new Set(runs.slice(runs.indexOf(pass)).filter(isUntimedFailure).slice(0, followed));
      return failures.filter((failure) => !earlier.has(failure));
    }),
  );
}
