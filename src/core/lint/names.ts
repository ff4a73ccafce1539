/** How near a mistyped name is to a real one. */
import { typos, wordsOf } from '../text/words.ts';

/** A name prepared for comparing. */
export interface Name {
  key: string;
  digits: string;
}

/** Longer names are compared by their start, which bounds the work. */
const KEY_LENGTH = 120;
const MAX_TYPOS = 2;

export function toName(text: string): Name {
  const key = wordsOf(text).join(' ').slice(0, KEY_LENGTH);
  return { key, digits: key.replace(/\D/g, '') };
}

/** 0 for names that differ only in case or punctuation, and Infinity when one is no likely slip for the other. */
export function nameDistance(a: Name, b: Name): number {
  const [short, long] = a.key.length < b.key.length ? [a.key, b.key] : [b.key, a.key];
  // A different number is never a typo: 2026-03-15 is not what a link to 2026-03-14 meant.
  if (short === '' || (a.digits !== b.digits && a.digits !== '' && b.digits !== '')) return Infinity;
  // Nor is a letter that stands for one: Option A is not Option B.
  if (short !== long && short.at(-2) === ' ' && short.slice(0, -1) === long.slice(0, -1)) return Infinity;
  const allowed = short.length < 4 ? 0 : long.length < 20 ? 1 : MAX_TYPOS;
  if (a.digits === b.digits && long.length - short.length <= allowed) {
    const count = typos(short, long, allowed, 1);
    if (count <= allowed) return count;
  }
  const gainedWords =
    short.length * 3 >= long.length * 2 && long.includes(short) && ` ${long} `.includes(` ${short} `);
  return gainedWords ? MAX_TYPOS + long.length - short.length : Infinity;
}

/** Every item that has the lowest cost. None when all costs are infinite. */
export function cheapest<T>(items: readonly T[], costOf: (item: T) => number): T[] {
  const costs = items.map(costOf);
  const lowest = costs.reduce((a, b) => Math.min(a, b), Infinity);
  return lowest === Infinity ? [] : items.filter((_, index) => costs[index] === lowest);
}
