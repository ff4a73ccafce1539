/** A form shows masked text. This turns what was typed over it into what is to be saved. */
import { diffArrays } from 'diff';
import { Refusal } from '../refusal.ts';
import { REDACTED } from './secrets.ts';

/** What each mask in `shown` stands for in `written`. */
function maskedValues(shown: string, written: string): string[] {
  const [opening = '', ...following] = shown.split(REDACTED);
  let at = opening.length;
  return following.map((piece, index) => {
    const end =
      index === following.length - 1 ? written.length - piece.length : written.indexOf(piece, at + 1);
    const value = written.slice(at, end);
    at = end + piece.length;
    return value;
  });
}

/**
 * Puts back the value of each mask that the typed text still has. A mask that was deleted takes its value with it.
 * `field` is named in the refusal, if a mask cannot be traced.
 */
export function unmask(typed: string, shown: string, written: string, field: string): string {
  if (typed === shown) return written;
  if (shown === written || !typed.includes(REDACTED)) return typed;
  const values = maskedValues(shown, written);
  const wordsOf = (text: string): string[] => text.split(/(\[redacted\]|\s+)/).filter((word) => word !== '');
  const [kept, removed]: [(string | null)[], string[]] = [[], []];
  let next = 0;
  for (const part of diffArrays(wordsOf(shown), wordsOf(typed))) {
    for (const word of part.value) {
      if (word !== REDACTED) continue;
      if (part.added) kept.push(null);
      else (part.removed ? removed : kept).push(values[next++] ?? word);
    }
  }
  // One mask that left its place and one that is new are the same, moved. With more, it would be a guess.
  const moved = kept.filter((value) => value === null).length;
  let at = 0;
  const isRebuilt = shown.replaceAll(REDACTED, () => values[at++] ?? '') === written;
  if (!isRebuilt || (moved > 0 && removed.length > 0 && moved + removed.length > 2)) {
    throw new Refusal(
      `It is not clear which hidden value each ${REDACTED} stands for. Make this change in the file.`,
      field,
    );
  }
  at = 0;
  return typed.replaceAll(REDACTED, () => kept[at++] ?? removed[0] ?? REDACTED);
}

/**
 * A secret that is known by the words around it would be given away if those were edited out. `before` and `after`
 * are the masked text that the field is part of.
 */
export function refuseExposure(
  { shown, written }: { shown: string; written: string },
  { before, after }: { before: string; after: string },
  field: string,
): void {
  const isExposed = (value: string): boolean =>
    value !== REDACTED && value !== '' && after.split(value).length > before.split(value).length;
  if (!maskedValues(shown, written).some(isExposed)) return;
  throw new Refusal(
    `In these words the value behind ${REDACTED} would no longer be masked. Keep its label, or delete the mask.`,
    field,
  );
}
