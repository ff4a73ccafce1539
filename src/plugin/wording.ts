import { DAY, HOUR, MINUTE } from '../core/text/duration.ts';

const PREVIEW_LENGTH = 300;
const DAY_FORMAT = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeZone: 'UTC' });
const MONTH_FORMAT = new Intl.DateTimeFormat(undefined, { month: 'short', year: 'numeric', timeZone: 'UTC' });

/** One line of a text, without the commonest Markdown marks. */
export function plainLine(text: string): string {
  return text
    .slice(0, PREVIEW_LENGTH)
    .replace(/\[\[(?:[^[\]|]*\|)?([^[\]]*)\]\]/g, '$1')
    .replace(/\[([^[\]]*)\]\([^()]*\)/g, '$1')
    .replace(/\*\*|`/g, '');
}

/** A `YYYY-MM-DD` day as the reader's language writes it. */
export function shortDay(day: string): string {
  const date = new Date(`${day}T00:00:00Z`);
  return Number.isNaN(date.getTime()) ? day : DAY_FORMAT.format(date);
}

export function shortMonth(month: string): string {
  return MONTH_FORMAT.format(new Date(month));
}

export function formatCount(count: number, noun: string): string {
  return `${count.toLocaleString()} ${noun}${count === 1 ? '' : 's'}`;
}

/** A list that was typed with one entry on each line. */
export function typedLines(typed: string): string[] {
  return typed.split('\n').flatMap((line) => line.trim() || []);
}

export function clockTime(time: Date): string {
  return time.toLocaleTimeString(undefined, { timeStyle: 'short' });
}

/** Local, with the year only when it is not this one. */
export function dayAndTime(time: Date, now: Date): string {
  const year = time.getFullYear() === now.getFullYear() ? undefined : 'numeric';
  return `${time.toLocaleDateString(undefined, { year, month: 'short', day: 'numeric' })}, ${clockTime(time)}`;
}

export function relativeTime(time: Date, now: Date): string {
  const ahead = time.getTime() - now.getTime();
  const distance = Math.abs(ahead);
  if (distance < MINUTE) return 'now';
  const [unit, length] =
    distance < HOUR
      ? (['minute', MINUTE] as const)
      : distance < 2 * DAY
        ? (['hour', HOUR] as const)
        : (['day', DAY] as const);
  return new Intl.RelativeTimeFormat('en').format(Math.round(ahead / length), unit);
}
