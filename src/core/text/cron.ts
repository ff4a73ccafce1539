import { Cron, CronDate } from 'croner';
import { HOUR } from './duration.ts';

/** A crontab's minute, hour, day, month and weekday. Sunday is both 0 and 7. */
const FIELDS = [
  { highest: 59, count: 60 },
  { highest: 23, count: 24 },
  { highest: 31, count: 31 },
  { highest: 12, count: 12 },
  { highest: 7, count: 7 },
];

/** One item of a field's list. It leaves out croner's own additions, such as `L`, `?` and `#`. */
const ITEM = /^(?:\*|(\d+|[a-z]{3})(?:-(\d+|[a-z]{3}))?)(?:\/([1-9]\d*))?$/;

const LONGEST_CLOCK_CHANGE = 3 * HOUR;

/**
 * Gives a function that finds the next run after a time, or null if the expression is not a crontab's.
 *
 * When the clocks change, a repeated time counts once and a skipped time comes that much later, so that a job is
 * never reported missing too early. croner's rules differ, so it only matches times as the wall clock shows them.
 */
export function readCron(expression: string, timeZone?: string): ((time: number) => number | null) | null {
  const cron = parse(expression);
  if (cron === null) return null;

  const wallClockAt = (time: number): number => {
    const { year, month, day, hour, minute } = new CronDate(new Date(time), timeZone);
    return Date.UTC(year, month, day, hour, minute);
  };

  return (time) => {
    // If the clocks have just gone forward, the times that they skipped are still to come.
    const start = Math.min(
      wallClockAt(time),
      wallClockAt(time - LONGEST_CLOCK_CHANGE) + LONGEST_CLOCK_CHANGE,
    );
    for (let match = cron.nextRun(new Date(start)); match !== null; match = cron.nextRun(match)) {
      const next = new CronDate(match.toISOString().replace('Z', ''), timeZone).getTime();
      if (next > time) return next;
    }
    return null;
  };
}

function parse(expression: string): Cron | null {
  const fields = expression.trim().toLowerCase().split(/\s+/);
  // As in a crontab, either the day or the weekday may match, unless one of them starts with `*`.
  const domAndDow = [fields[2], fields[4]].some((field) => field?.startsWith('*'));
  try {
    const pattern = fields
      .map((field, at) => (field.startsWith('@') ? field : forCroner(field, at)))
      .join(' ');
    return new Cron(pattern, { mode: '5-part', utcOffset: 0, domAndDow });
  } catch {
    return null;
  }
}

/** Respells what croner would refuse or read otherwise: `5/15`, a step longer than its field, and `0-sun`. */
function forCroner(field: string, at: number): string {
  const { highest = 0, count = 0 } = FIELDS[at] ?? {};
  const items = field.split(',').map((item) => {
    const [whole, first, last, step] = ITEM.exec(item) ?? [];
    if (!whole) throw new SyntaxError(`"${item}" is not part of a crontab.`);
    if (at === 4 && Number(first) === 0 && last === 'sun') return '0';
    return step ? `${first ? `${first}-${last ?? highest}` : '*'}/${Math.min(Number(step), count)}` : item;
  });
  return items.join(',');
}
