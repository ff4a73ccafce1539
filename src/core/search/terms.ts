/** Turns a text or a lesson into the terms by which it is compared. */
import type { Lesson } from '../lessons/lesson.ts';
import { cached } from '../maps.ts';
import { isUnspaced, wordsOf } from '../text/words.ts';
import { STOP_WORDS, SYNONYMS } from './vocabulary.ts';

const STOP = new Set(STOP_WORDS.split(' '));
const SAME = new Map(
  SYNONYMS.split(',').flatMap((group) =>
    group.split(' ').map((word, _, [first = word]) => [stem(word), stem(first)]),
  ),
);
/** A name with inner punctuation, such as `2.17.1` or `package-lock.json`, says more whole than in parts. */
const COMPOUND = /\b\w{1,40}(?:[._-]\w{1,40}){1,8}/g;

/** Cruder than a real stemmer, and enough to make `copies`, `copied` and `copying` one term. */
function stem(word: string): string {
  if (word.length < 4 || word.length > 30) return word;
  const singular = word.replace(/([^siu])s$/, '$1');
  const root = singular.replace(/^(.{3,}?)(?:ing|ed|ly|ment|ion)$/, '$1');
  return root
    .replace(/(.{3})e$/, '$1')
    .replace(/y$/, 'i')
    .replace(/([^ls\d])\1$/, '$1');
}

const terms = new Map<string, string>();

function termOf(word: string): string {
  let term = terms.get(word);
  if (term === undefined) {
    // Pairs of kana are mostly grammar.
    const root = STOP.has(word) || /^[\u3040-\u309f]+$/.test(word) ? '' : stem(word);
    if (terms.size > 100_000) terms.clear();
    terms.set(word, (term = SAME.get(root) ?? root));
  }
  return term;
}

/** What a text is about, in terms that survive rewording. */
export function termsOf(text: string): string[] {
  const found: string[] = [];
  for (const word of wordsOf(text.replace(/([a-z])([A-Z])/g, '$1 $2'))) {
    const term = termOf(word);
    if (term === '') continue;
    if (!isUnspaced(word)) found.push(term);
    else found.push(...(/[\u3040-\u309f]/.test(word) ? [] : [term]), ...(word.match(/\p{sc=Han}/u) ?? []));
  }
  for (const [compound] of text.matchAll(COMPOUND)) found.push(compound.toLowerCase());
  return found;
}

export type Terms = ReadonlySet<string>;

/** The share of `part` that `whole` has too. */
export function shareIn(part: Terms, whole: Terms): number {
  let shared = 0;
  for (const term of part) if (whole.has(term)) shared++;
  return shared / (part.size || 1);
}

/** How much each term of a lesson counts, before its rarity in the vault is known. */
export type Profile = ReadonlyMap<string, number>;

/**
 * Title, cause and fix say most about which lesson it is. The task says least, since a repeat elsewhere has
 * another task.
 */
const WEIGHTS = { title: 2, cause: 1.2, fix: 1.5, wentWrong: 1, text: 1, applies: 0.4, task: 0.3 } as const;
/** Past this, a field is mostly a pasted log. */
const MAX_CHARACTERS = 1500;

export function profileOf(values: Partial<Record<keyof typeof WEIGHTS, string | null>>): Profile {
  const counts = new Map<string, number>();
  for (const [key, weight] of Object.entries(WEIGHTS) as [keyof typeof WEIGHTS, number][]) {
    for (const term of termsOf((values[key] ?? '').slice(0, MAX_CHARACTERS)))
      counts.set(term, (counts.get(term) ?? 0) + weight);
  }
  for (const [term, count] of counts) counts.set(term, Math.log1p(count));
  return counts;
}

/** Cached, since a lesson object never changes. After an edit, only that file's lessons are profiled again. */
export const lessonProfile = cached<Lesson, Profile>(profileOf);
