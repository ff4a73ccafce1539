const PREVIEW_LENGTH = 300;
const DAY_FORMAT = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeZone: 'UTC' });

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

export function formatCount(count: number, noun: string): string {
  return `${count.toLocaleString()} ${noun}${count === 1 ? '' : 's'}`;
}

/** A list that was typed with one entry on each line. */
export function typedLines(typed: string): string[] {
  return typed.split('\n').flatMap((line) => line.trim() || []);
}
