import { sizeFor, type Capacity } from './definition/protocol.ts';

/** Stands between the sections of an answer. */
export const GAP = '\n\n';

/** An agent silently cuts context that is over its cap. So we shrink a text, which then says what it left out. */
export async function shrunk<Made extends { text: string }>(
  capacity: Capacity,
  characters: number,
  room: number,
  make: (budget: number) => Promise<Made>,
): Promise<Made> {
  let made = await make(Math.min(characters, room));
  for (let tries = 0; tries < 8 && sizeFor(capacity, made.text) > room; tries++)
    made = await make(Math.floor((made.text.length * room) / sizeFor(capacity, made.text)));
  return made;
}
