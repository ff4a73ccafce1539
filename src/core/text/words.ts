const UNSPACED = '\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}\\p{sc=Hangul}\\p{sc=Thai}ー';
const WORD = new RegExp(`([${UNSPACED}]+)|(?:(?![${UNSPACED}])[\\p{L}\\p{N}\\p{M}])+`, 'gu');
const UNSPACED_START = new RegExp(`^[${UNSPACED}]`, 'u');

/** Lower-case words without accents. Scripts that put no space between words come as overlapping pairs. */
export function wordsOf(text: string): string[] {
  if (/^[\t-~]*$/.test(text)) return text.toLowerCase().match(/[a-z0-9]+/g) ?? [];
  const words: string[] = [];
  for (const [word, unspaced] of text.normalize('NFKC').toLowerCase().matchAll(WORD)) {
    if (!unspaced) words.push(word.normalize('NFD').replace(/[\u0300-\u036f]/g, ''));
    else for (let at = 0; at < Math.max(word.length - 1, 1); at++) words.push(word.slice(at, at + 2));
  }
  return words;
}

/** Whether a word from `wordsOf` is of a script that puts no space between words. */
export function isUnspaced(word: string): boolean {
  return word >= '\u0e00' && UNSPACED_START.test(word);
}

/**
 * How many letters are added, dropped or changed. Two swapped letters count as `swapCost`. Any number over the limit
 * means "too many".
 */
export function typos(a: string | string[], b: string, limit: number, swapCost: 1 | 2): number {
  let same = 0;
  while (same < a.length && a[same] === b[same]) same++;
  if (same === a.length || same === b.length) return Math.abs(a.length - b.length);
  if (limit === 0 || Math.abs(a.length - b.length) > limit) return limit + 1;
  const after = (inA: number, inB: number): number =>
    typos(a.slice(same + inA), b.slice(same + inB), limit - 1, swapCost);
  const swapped = a[same] === b[same + 1] && a[same + 1] === b[same];
  return Math.min(
    1 + Math.min(after(1, 1), after(1, 0), after(0, 1)),
    swapped ? swapCost + after(2, 2) : Infinity,
  );
}
