/** A password that is known by its label in one place is still that password where it has none. */
import type { Match } from './secret-detector.ts';
import { isJumbled } from './secret-values.ts';

/** Values are looked up by their start, so that one pass over the text finds them all. */
const SHORTEST = 4;
const LONGEST_KEY = 48;
/** A shorter word or number is likely to mean something else further away. */
const SHORTEST_FAR_WORD = 7;
const NEAR = 600;
/** A default password is first of all the name of a user or a program. To mask each mention would give it away. */
const DEFAULT =
  /^(?:admin|administrator|root|guest|test|demo|postgres|mysql|redis|oracle|ubuntu|docker|vagrant|grafana|elastic|staging|production)$/i;
const WORDS_OR_NUMBER = /^(?:[\p{L} .-]+|\d+)$/u;

interface Known {
  value: string;
  match: Match;
  /** Where it is labelled, in order. */
  places: number[];
}

function standsAlone(text: string, start: number, end: number): boolean {
  const [before, after] = [text.slice(Math.max(0, start - 2), start), text.slice(end, end + 3)];
  // Part of a longer word, of a date or of a field's label is no repeat.
  return !/[\p{L}\d]$|\d[-:.]$/u.test(before) && !/^(?:[\p{L}\d]|[-:.]\d|:\*\*|\*\*:)/u.test(after);
}

function isNear(text: string, start: number, { places }: Known): boolean {
  while (places.length > 1 && (places[1] ?? 0) <= start) places.shift();
  return places
    .slice(0, 2)
    .some(
      (place) =>
        Math.abs(place - start) < NEAR &&
        !/\n#+ /.test(text.slice(Math.min(place, start), Math.max(place, start))),
    );
}

function isRepeat(text: string, start: number, known: Known): boolean {
  const { value } = known;
  if (!text.startsWith(value, start)) return false;
  if (!WORDS_OR_NUMBER.test(value) || isJumbled(value)) return true;
  const [isLong, isField] = [value.length >= SHORTEST_FAR_WORD, known.match.isField];
  if (!(isLong || isField) || !standsAlone(text, start, start + value.length)) return false;
  return (isLong && isField) || isNear(text, start, known);
}

/** `found` must be in order. */
export function findRepeats(text: string, found: readonly Match[]): Match[] {
  const byKey = new Map<string, Known>();
  const keyLengths = new Map<string, number[]>();
  for (const match of found) {
    const whole = text.slice(match.start, match.end);
    if (match.level !== 'doubtful') continue;
    // A last sign is easily left out, or taken for the sentence's.
    for (const value of new Set([whole, whole.replace(/(\d)[!?]{1,3}$/, '$1')])) {
      if (value.length < SHORTEST || DEFAULT.test(value)) continue;
      const [key, opening] = [value.slice(0, LONGEST_KEY), value.slice(0, SHORTEST)];
      const known = byKey.get(key) ?? { value, match, places: [] };
      if (match.isField) known.match = match;
      known.places.push(match.start);
      byKey.set(key, known);
      const lengths = keyLengths.get(opening) ?? [];
      if (!lengths.includes(key.length))
        keyLengths.set(
          opening,
          [...lengths, key.length].sort((a, b) => b - a),
        );
    }
  }
  if (byKey.size === 0) return [];

  const initials = new Set([...keyLengths.keys()].map((opening) => opening.charCodeAt(0)));
  const repeats: Match[] = [];
  for (let start = 0; start < text.length; start++) {
    if (!initials.has(text.charCodeAt(start))) continue;
    for (const length of keyLengths.get(text.slice(start, start + SHORTEST)) ?? []) {
      const known = byKey.get(text.slice(start, start + length));
      if (!known || !isRepeat(text, start, known)) continue;
      repeats.push({ ...known.match, start, end: start + known.value.length });
      start += known.value.length - 1;
      break;
    }
  }
  return repeats;
}
