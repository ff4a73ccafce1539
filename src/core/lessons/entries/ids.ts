import { shortHash } from '../../text/hash.ts';
import { plainSpelling } from '../../text/sentences.ts';
import type { FieldKey } from '../fields.ts';
import type { Entry } from './entry.ts';

/**
 * Makes an id from an entry's path, date and title, passing over those that are taken. Entries that share all
 * three get their ids in file order; `twins` counts how many of them have had one.
 */
export function freeId(
  path: string,
  date: string | null,
  title: string,
  isTaken: (id: string) => boolean = () => false,
  twins = new Map<string, number>(),
): string {
  const seed = `${path.normalize('NFC')}\n${date ?? ''}\n${plainSpelling(title)}`;
  for (let twin = twins.get(seed) ?? 0; ; twin++) {
    const id = shortHash(twin === 0 ? seed : `${seed}\n${twin}`);
    twins.set(seed, twin + 1);
    if (!isTaken(id)) return id;
  }
}

/** What the `Id` line of an entry or lesson says, if it has one. */
export function storedId({
  fields,
}: {
  fields: readonly { key: FieldKey | null; value: string }[];
}): string | undefined {
  return fields.find(({ key }) => key === 'id')?.value;
}

/**
 * The id that each entry stores, or else one made from its words. People copy an entry to start the next, so two
 * may store the same id. It stays with the one that it was made for, or failing that, with the first.
 */
export function assignIds(path: string, entries: readonly Entry[]): string[] {
  const owners = new Map<string, Entry>();
  const make = (
    { date, title, madeId, idWords = { date: date.value, title: title.value } }: Entry,
    isTaken?: (id: string) => boolean,
    twins?: Map<string, number>,
  ): string => madeId ?? freeId(path, idWords.date, idWords.title, isTaken, twins);
  const wasMadeFor = (id: string, entry: Entry): boolean => make(entry) === id;
  for (const entry of entries) {
    const id = storedId(entry);
    if (id === undefined) continue;
    const owner = owners.get(id);
    if (!owner || (wasMadeFor(id, entry) && !wasMadeFor(id, owner))) owners.set(id, entry);
  }
  const stored = new Map([...owners].map(([id, entry]) => [entry, id]));
  const twins = new Map<string, number>();
  return entries.map((entry) => stored.get(entry) ?? make(entry, (id) => owners.has(id), twins));
}
