import { wordsOf } from '../text/words.ts';

/** A name prepared for comparing, and the value to return if it is the closest. */
export interface Candidate<T> {
  key: string;
  digits: string;
  value: T;
}

/** Longer names are compared by their start, which bounds the work. */
const KEY_LENGTH = 120;
const MAX_TYPOS = 2;

export function toCandidate<T>(name: string, value: T): Candidate<T> {
  const key = wordsOf(name).join(' ').slice(0, KEY_LENGTH);
  return { key, digits: key.replace(/\D/g, ''), value };
}

/** The choice that a mistyped name most likely meant. Null when none is close, since a wrong suggestion is worse than none. */
export function closestName<T>(name: string, choices: readonly Candidate<T>[]): T | null {
  const wanted = toCandidate(name, null);
  if (wanted.key === '') return null;
  let best: { value: T; cost: number } | null = null;
  for (const choice of choices) {
    const cost = costOf(wanted, choice);
    if (cost < (best?.cost ?? Infinity)) best = { value: choice.value, cost };
  }
  return best && best.value;
}

function costOf(wanted: Candidate<unknown>, choice: Candidate<unknown>): number {
  const [short, long] =
    wanted.key.length < choice.key.length ? [wanted.key, choice.key] : [choice.key, wanted.key];
  const allowed = short.length < 4 ? 0 : long.length < 20 ? 1 : MAX_TYPOS;
  // A different number is never a typo: 2026-03-15 is not what a link to 2026-03-14 meant.
  if (wanted.digits === choice.digits && long.length - short.length <= allowed) {
    const count = typos(short, long, allowed);
    if (count <= allowed) return count;
  }
  const gainedWords =
    short.length * 3 >= long.length * 2 && long.includes(short) && ` ${long} `.includes(` ${short} `);
  return gainedWords ? MAX_TYPOS + long.length - short.length : Infinity;
}

/** How many letters are added, dropped, changed or swapped. Any number over the limit means "too many". */
function typos(a: string, b: string, limit: number): number {
  let same = 0;
  while (same < a.length && a[same] === b[same]) same++;
  if (same === a.length || same === b.length) return Math.abs(a.length - b.length);
  if (limit === 0 || Math.abs(a.length - b.length) > limit) return limit + 1;
  const after = (inA: number, inB: number): number =>
    1 + typos(a.slice(same + inA), b.slice(same + inB), limit - 1);
  const swapped = a[same] === b[same + 1] && a[same + 1] === b[same];
  return Math.min(after(1, 1), after(1, 0), after(0, 1), swapped ? after(2, 2) : Infinity);
}
