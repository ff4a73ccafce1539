/** What a job's history says about when it runs. Times are milliseconds, and lists of them are newest first. */
import { DAY, HOUR, MINUTE } from '../../text/duration.ts';

export interface Rhythm {
  period: number;
  /**
   * A recent time at which the job was due. Null when it keeps to no time: then each run starts a period. A job
   * with `hours` moves with its clock, so its anchor is as `clock` shows it.
   */
  anchor: number | null;
  /** The only days of the week, and hours of the day, in which it runs. Both are as `clock` shows them. */
  weekdays?: number[];
  hours?: number[];
  clock?: Clock;
}

/** Turns a time into one whose UTC weekday and hour are the job's own, and so stay the same over a clock change. */
type Clock = (time: number) => number;

const utcClock: Clock = (time) => time;
const localClock: Clock = (time) => time - new Date(time).getTimezoneOffset() * MINUTE;
const UTC_OFFSETS = Array.from({ length: 24 }, (_, index) => index - 11);

function shiftedClock(hours: number): Clock {
  return (time) => time + hours * HOUR;
}

/** For a daily job in any zone: each run counts as if it were at the usual time, even one across midnight from it. */
function dailyClock(anchor: number): Clock {
  return (time) => time - drift(time, anchor, DAY);
}

const WEEK = 7 * DAY;
/** How many runs are looked at: enough that a few started by hand do not change the result. */
const RECENT = 60;

/** How far from its usual time a run may be and still be the scheduled one. A clock change fits in it. */
function leeway(period: number): number {
  return Math.min(period / 4, 90 * MINUTE);
}

/** How far `time` is after, or before, the nearest whole number of cycles from `anchor`. */
function drift(time: number, anchor: number, cycle: number): number {
  return time - anchor - Math.round((time - anchor) / cycle) * cycle;
}

function lowerMedian(values: readonly number[]): number {
  return [...values].sort((a, b) => a - b)[Math.floor((values.length - 1) / 2)] ?? 0;
}

function gapsOf(times: readonly number[]): number[] {
  return times.slice(1).map((time, index) => (times[index] ?? time) - time);
}

function spanOf(times: readonly number[]): number {
  return (times[0] ?? 0) - (times.at(-1) ?? 0);
}

/**
 * The scheduled runs: the largest group at about the same point in the cycle, such as 02:25 each day, one per
 * cycle.
 */
function regularRuns(times: readonly number[], cycle: number): number[] {
  let best: number[] = [];
  for (const candidate of times) {
    const near = times.filter((time) => Math.abs(drift(time, candidate, cycle)) <= leeway(cycle));
    const firsts = near.filter((time, index) => time - (near[index + 1] ?? -Infinity) > cycle / 2);
    if (firsts.length >= best.length) best = firsts;
  }
  // Three runs at a new time, and none at the old one since, mean that the job was moved.
  const since = times.filter((time) => time > (best[0] ?? Infinity));
  const moved = since.length >= 3 ? regularRuns(since, cycle) : [];
  return moved.length >= 3 ? moved : best;
}

/** The rhythm of a job whose period is known. */
export function rhythmWith(times: readonly number[], period: number): Rhythm {
  const recent = times.slice(0, RECENT);
  const regular = regularRuns(recent, period);
  const since = recent.filter((time) => regular.length < 3 || time >= (regular.at(-1) ?? 0));
  // The job has a usual time if it ran at that time in half of its cycles. A nightly job also runs at the same time
  // on every second day, so a period over a day is measured against the days with a run, and needs 70% of them.
  const cycles = new Set(since.map((time) => Math.floor(time / Math.min(period, DAY)))).size;
  const needed = period > DAY && regular.length >= 3 ? cycles * 0.7 : cycles / 2;
  const [latest] = regular;
  if (latest === undefined || regular.length < needed) return { period, anchor: null };
  const usualDrift = lowerMedian(regular.slice(0, 5).map((time) => drift(time, latest, period)));
  return { period, anchor: latest + usualDrift };
}

/** Daily, unless the history clearly says otherwise. */
export function inferRhythm(times: readonly number[]): Rhythm {
  const distinct = [...new Set(times)];
  return withinDay(distinct) ?? overDays(distinct.slice(0, RECENT));
}

function withinDay(times: readonly number[]): Rhythm | null {
  const gaps = gapsOf(times.slice(0, RECENT));
  const usual = lowerMedian(gaps);
  const alike = gaps.filter((gap) => Math.abs(gap - usual) <= usual / 5);
  if (usual > 18 * HOUR || alike.length < 4 || alike.length < gaps.length * 0.6) return null;
  // A burst of retries is evenly spaced too, so the regular gaps must cover a fair part of the history.
  if (alike.length * usual < Math.max(HOUR, spanOf(times.slice(0, RECENT)) / 10)) return null;
  const step = usual > 50 * MINUTE ? 30 * MINUTE : usual > 8 * MINUTE ? 5 * MINUTE : MINUTE;
  const rhythm = rhythmWith(times, Math.max(1, Math.round(usual / step)) * step);
  const clock = closestClock(times);
  // Only its latest days count. On a clock that is not the job's, older hours may be from before a clock change.
  const firstDay = daysOf(times)[7] ?? -Infinity;
  const latest = times.filter((time) => time >= firstDay * DAY).map(clock);
  const hours = rhythm.period <= HOUR ? officeHours(latest) : hoursOf(latest);
  // A job may run only in certain hours, such as office hours, if it is frequent or has long gaps on a fixed grid.
  const mayKeepHours =
    rhythm.period <= HOUR ||
    (rhythm.anchor !== null && DAY % rhythm.period === 0 && gaps.some((gap) => gap > usual * 2));
  const hasBreaks = mayKeepHours && hours.length < 24 && spanOf(times) > 3 * DAY;
  const weekdays = usualWeekdays(times.map(clock));
  const timing = hasBreaks ? { ...rhythmWith(times.map(clock), rhythm.period), hours } : rhythm;
  return { ...timing, clock, ...(weekdays && { weekdays }) };
}

/** The days that have a run, counted from 1970. */
function daysOf(times: readonly number[]): number[] {
  return [...new Set(times.map((time) => Math.floor(time / DAY)))];
}

function hoursOf(times: readonly number[]): number[] {
  return [...new Set(times.map((time) => new Date(time).getUTCHours()))];
}

/** The hours with a run. A job that has begun to start earlier, as after a clock change in its zone, ends earlier too. */
function officeHours(times: readonly number[]): number[] {
  const each = times.map((time) => new Date(time).getUTCHours());
  const hours = [...new Set(each)];
  const first = hours.find((hour) => !hours.includes((hour + 23) % 24));
  const last = hours.find((hour) => !hours.includes((hour + 1) % 24));
  if (first === undefined || last === undefined) return hours;
  const hasMoved = each.lastIndexOf(first) < each.indexOf(last);
  return hasMoved ? hours.filter((hour) => hour !== last) : hours;
}

/**
 * The clock on which the runs keep to the fewest weekdays and hours. In doubt, the job is taken to run in our zone.
 * Another zone is chosen only if the job's days there are fewer, and would stay so over a clock change.
 */
function closestClock(times: readonly number[]): Clock {
  const starts = [...new Set(times.map((time) => time - (time % (HOUR / 2))))];
  const weekdayCount = (clock: Clock): number =>
    new Set(starts.map((time) => Math.floor(clock(time) / DAY) % 7)).size;
  const spread = (clock: Clock): number => hoursOf(starts.map(clock)).length * weekdayCount(clock);
  const known = spread(utcClock) < spread(localClock) ? utcClock : localClock;
  const toBeat = weekdayCount(known);
  const isBetter = (hours: number): boolean => weekdayCount(shiftedClock(hours)) < toBeat;
  const other = UTC_OFFSETS.find((hours) => [hours - 1, hours, hours + 1].every(isBetter));
  return other === undefined ? known : shiftedClock(other);
}

function overDays(times: readonly number[]): Rhythm {
  const daily = rhythmWith(times, DAY);
  const regular = daily.anchor === null ? times : regularRuns(times, DAY);
  if (daily.anchor !== null) {
    const clock = dailyClock(daily.anchor);
    // A job that was moved to another time has few regular runs, but its older ones still show its days.
    const weekdays = usualWeekdays(regular.map(clock)) ?? usualWeekdays(times.map(clock));
    if (weekdays) return { ...daily, weekdays, clock };
  }
  const gaps = gapsOf(regular)
    .map((gap) => Math.round(gap / DAY))
    .filter((days) => days > 0);
  const usual = lowerMedian(gaps);
  // Months differ in length. Taking the longest gap avoids a false alarm for a monthly job.
  const alike = gaps.filter((days) => days >= usual && days <= usual * 1.12);
  return alike.length < 2 ? daily : { ...daily, period: Math.max(...alike) * DAY };
}

/** The weekdays on which it ran in nearly every week, if it hardly ever ran on the others. */
function usualWeekdays(times: readonly number[]): number[] | null {
  const weeks = spanOf(times) / WEEK;
  const ranOn = daysOf(times).map((day) => new Date(day * DAY).getUTCDay());
  const counts = Array.from({ length: 7 }, (_, weekday) => ranOn.filter((each) => each === weekday).length);
  const weekdays = counts.flatMap((count, weekday) => (count >= weeks * 0.7 ? [weekday] : []));
  const runsOnOtherDays = ranOn.filter((weekday) => !weekdays.includes(weekday)).length;
  return weeks > 2.5 && weekdays.length > 0 && weekdays.length < 7 && runsOnOtherDays <= weeks / 3
    ? weekdays
    : null;
}

/** When the run after the one at `last` is due. */
export function dueByRhythm(rhythm: Rhythm, last: number): number {
  const { hours, clock = utcClock } = rhythm;
  if (!hours) return nextDue(rhythm, last, clock);
  const shown = nextDue(rhythm, clock(last), utcClock);
  const shift = (time: number): number => clock(time) - time;
  return shown - shift(shown - shift(shown));
}

function nextDue({ period, anchor, weekdays, hours }: Rhythm, last: number, clock: Clock): number {
  // The anchor says nothing about older runs, which may have kept another time.
  const from = anchor === null || last < anchor - leeway(period) ? last : anchor;
  let due = from + (Math.floor((last + leeway(period) - from) / period) + 1) * period;
  const isBreak = (time: Date): boolean =>
    weekdays?.includes(time.getUTCDay()) === false || hours?.includes(time.getUTCHours()) === false;
  while (due - last < WEEK + DAY && isBreak(new Date(clock(due)))) due += period;
  return due;
}
