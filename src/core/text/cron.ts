/** A crontab's five fields. A cron library would add 42 KB to the plugin, so this is tested against one. */
import { DAY, HOUR, MINUTE } from './duration.ts';

const SHORTHANDS = new Map([
  ['@hourly', '0 * * * *'],
  ['@daily', '0 0 * * *'],
  ['@midnight', '0 0 * * *'],
  ['@weekly', '0 0 * * 0'],
  ['@monthly', '0 0 1 * *'],
  ['@yearly', '0 0 1 1 *'],
  ['@annually', '0 0 1 1 *'],
]);

/** Each field's lowest and highest value, and the names that count up from the lowest. */
const FIELDS: [number, number, string?][] = [
  [0, 59],
  [0, 23],
  [1, 31],
  [1, 12, 'jan feb mar apr may jun jul aug sep oct nov dec'],
  [0, 7, 'sun mon tue wed thu fri sat'],
];

/** The longest wait for a 29 February. */
const DAYS_AHEAD = 8 * 366;

function readField(text: string, [lowest, highest, names = '']: (typeof FIELDS)[number]): number[] | null {
  const valueOf = (word: string): number =>
    /\d/.test(word) ? Number(word) : lowest + names.split(' ').indexOf(word);
  const values = new Set<number>();
  for (const part of text.split(',')) {
    const match = /^(?:\*|(\d+|[a-z]{3})(?:-(\d+|[a-z]{3}))?)(?:\/([1-9]\d*))?$/.exec(part);
    if (!match) return null;
    const [, first, last, step] = match;
    const from = first ? valueOf(first) : lowest;
    const to =
      last === 'sun' && from > 0 && highest === 7
        ? 7
        : last
          ? valueOf(last)
          : first && !step
            ? from
            : highest;
    if (from < lowest || to > highest || from > to) return null;
    for (let value = from; value <= to; value += Number(step ?? 1)) values.add(value);
  }
  return [...values].sort((a, b) => a - b);
}

/** How far the zone's wall clock is ahead of UTC at a given time. Throws on a zone that does not exist. */
function offsetsIn(timeZone: string | undefined): (time: number) => number {
  const format = new Intl.DateTimeFormat('en-US', { timeZone, timeZoneName: 'longOffset' });
  return (time) => {
    const [, sign, hours = 0, minutes = 0] = /GMT([+-])(\d\d):(\d\d)/.exec(format.format(time)) ?? [];
    return (Number(hours) * HOUR + Number(minutes) * MINUTE) * (sign === '-' ? -1 : 1);
  };
}

/**
 * The function that gives the first time after another that the expression names, or null for an expression
 * that cannot be read. A time that a clock change repeats counts once, and one that it skips comes that much later.
 */
export function readCron(expression: string, timeZone?: string): ((time: number) => number | null) | null {
  const typed = expression.trim().toLowerCase();
  const texts = (SHORTHANDS.get(typed) ?? typed).split(/\s+/);
  const [minutes, hours, days, months, weekdays] = FIELDS.map((field, at) =>
    readField(texts[at] ?? '', field),
  );
  if (texts.length > FIELDS.length || !minutes || !hours || !days || !months || !weekdays) return null;
  const timesOfDay = hours.flatMap((hour) => minutes.map((minute) => hour * HOUR + minute * MINUTE));
  // As in a crontab: when both kinds of day are named, either will do.
  const eitherDay = !texts[2]?.startsWith('*') && !texts[4]?.startsWith('*');
  const offsetAt = offsetsIn(timeZone);

  const runsOn = (date: Date): boolean => {
    const byDate = days.includes(date.getUTCDate());
    const byWeekday = weekdays.some((weekday) => weekday % 7 === date.getUTCDay());
    return months.includes(date.getUTCMonth() + 1) && (eitherDay ? byDate || byWeekday : byDate && byWeekday);
  };

  return (time) => {
    const today = Math.floor((time + offsetAt(time)) / DAY) * DAY;
    for (let day = today; day < today + DAYS_AHEAD * DAY; day += DAY) {
      if (!runsOn(new Date(day))) continue;
      const [before, after] = [offsetAt(day - DAY), offsetAt(day + 2 * DAY)];
      for (const timeOfDay of timesOfDay) {
        const [byOld, byNew] = [day + timeOfDay - before, day + timeOfDay - after];
        if (Math.max(byOld, byNew) <= time) continue;
        const next = offsetAt(byOld) !== before && offsetAt(byNew) === after ? byNew : byOld;
        if (next > time) return next;
      }
    }
    return null;
  };
}
