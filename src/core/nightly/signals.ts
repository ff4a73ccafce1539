import type { Catalog } from '../lessons/catalog/catalog.ts';
import { openSetbacks } from '../lessons/changes/history.ts';
import { daysBetween } from '../text/dates.ts';
import { redact } from '../text/secrets.ts';
import { countOf, oneLine } from '../text/sentences.ts';

/** A line for daily memory about each mistake that came back: since yesterday, or earlier and not yet reviewed. */
export function proceduralSignals({ lessons }: Catalog, today: string): string[] {
  return lessons.flatMap((lesson) => {
    const last = lesson.seenAgain
      .map(({ date }) => date ?? '')
      .filter((day) => day <= today)
      .sort()
      .at(-1);
    if (last === undefined || lesson.status === 'draft') return [];
    const isFresh = last !== '' && daysBetween(last, today) <= 1;
    if (!isFresh && !openSetbacks(lesson).some(({ kind }) => kind === 'seenAgain')) return [];
    const times = `${countOf(lesson.seenAgain.length, 'time')}${last && `, last on ${last}`}`;
    return oneLine(redact(`Seen again ${times}: ${lesson.title} (lesson ${lesson.id} in ${lesson.file})`));
  });
}
