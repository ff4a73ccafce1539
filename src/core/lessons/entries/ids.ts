import { shortHash } from '../../text/hash.ts';
import { plainSpelling } from '../../text/sentences.ts';
import type { Entry } from './entry.ts';

/**
 * Makes an id from an entry's path, date and title, passing over those that are taken. Entries that share all
 * three get their ids in file order; `twins` counts how many of them have had one.
 */
export function freeId(
  path: string,
  date: string | null,
  title: string,
  isTaken: (id: string) => boolean,
  twins = new Map<string, number>(),
): string {
  const seed = `${path.normalize('NFC')}\n${date ?? ''}\n${plainSpelling(title)}`;
  for (let twin = twins.get(seed) ?? 0; ; twin++) {
    const id = shortHash(twin === 0 ? seed : `${seed}\n${twin}`);
    twins.set(seed, twin + 1);
    if (!isTaken(id)) return id;
  }
}

/** The id that each entry stores, or else one made from its words. */
export function assignIds(path: string, entries: readonly Entry[]): string[] {
  const taken = new Set<string>();
  const stored = entries.map(({ fields }) => {
    const id = fields.find(({ key }) => key === 'id')?.value;
    if (id === undefined || taken.has(id)) return null;
    taken.add(id);
    return id;
  });
  const twins = new Map<string, number>();
  return entries.map(
    ({ date, title }, index) =>
      stored[index] ?? freeId(path, date.value, title.value, (id) => taken.has(id), twins),
  );
}
