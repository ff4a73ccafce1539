/** Finds similar lessons by the cosine of their terms, with rare terms weighted higher (TF-IDF). */
import type { Catalog } from '../lessons/catalog/catalog.ts';
import { survivorOf } from '../lessons/catalog/provenance.ts';
import type { LessonValues } from '../lessons/input.ts';
import type { Lesson } from '../lessons/lesson.ts';
import { getOrCreate } from '../maps.ts';
import type { YieldToUi } from '../steps.ts';
import type { VaultAccess } from '../vault/access.ts';
import { lessonProfile, profileOf, type Profile } from './terms.ts';

export interface SimilarLesson {
  lesson: Lesson;
  /** The cosine of the two, from 0 to 1. */
  score: number;
}

export interface SimilarityIndex {
  /** Nearest first, without the lesson itself. */
  nearLesson: (lesson: Lesson, top: number) => SimilarLesson[];
  nearText: (values: Parameters<typeof profileOf>[0], top: number) => SimilarLesson[];
  /** The cosine of any two profiles, by the rarity of terms in this vault, as if it lacked the lessons in `without`. */
  compare: (one: Profile, other: Profile, without?: readonly Lesson[]) => number;
}

/**
 * The work for one lesson is bounded, so that all pairs cost time in proportion to the vault: candidates come
 * from its weightiest terms, and from a window of the lessons that have each. Only candidates are scored in full.
 */
const PROBE_TERMS = 24;
const WINDOW = 100;
const CANDIDATES = 24;
/** A few lessons say little about which words are rare, so rarity is judged as if this many more were there. */
const PRIOR_LESSONS = 30;

interface Term {
  id: number;
  lessons: number[];
  weights: number[];
}

/** A lesson's terms, heaviest first, with weights scaled to unit length. */
interface Vector {
  terms: Term[];
  weights: number[];
}

export async function buildIndex(
  lessons: readonly Lesson[],
  yieldToUi: YieldToUi,
  profileFor: (lesson: Lesson) => Profile = lessonProfile,
): Promise<SimilarityIndex> {
  const terms = new Map<string, Term>();
  const vectors: Vector[] = [];
  const positions = new Map(lessons.map(({ id }, at) => [id, at]));

  const vectorOf = (profile: Profile, without: readonly Lesson[] = []): Vector => {
    const rarity = (count: number): number =>
      Math.log((lessons.length - without.length + PRIOR_LESSONS) / (count + 1));
    const weighted = [...profile].map(([name, weight]) => {
      const term = terms.get(name);
      let count = term?.lessons.length ?? 1;
      for (const lesson of without) if (profileFor(lesson).has(name)) count--;
      return { term, weight: weight * rarity(count) };
    });
    const length = Math.sqrt(weighted.reduce((sum, { weight }) => sum + weight * weight, 0));
    const vector: Vector = { terms: [], weights: [] };
    for (const { term, weight } of weighted.sort((a, b) => b.weight - a.weight)) {
      if (!term) continue;
      vector.terms.push(term);
      vector.weights.push(weight / length);
    }
    return vector;
  };

  for (const [at, lesson] of lessons.entries()) {
    for (const name of profileFor(lesson).keys())
      getOrCreate(terms, name, () => ({ id: terms.size, lessons: [], weights: [] })).lessons.push(at);
    await yieldToUi();
  }
  for (const lesson of lessons) {
    const vector = vectorOf(profileFor(lesson));
    vectors.push(vector);
    vector.terms.forEach((term, at) => term.weights.push(vector.weights[at] ?? 0));
    await yieldToUi();
  }
  const [partial, queryWeights] = [new Float64Array(lessons.length), new Float64Array(terms.size)];

  const candidates = (query: Vector, self: number, count: number): number[] => {
    const touched: number[] = [];
    let probes = 0;
    for (const [index, { lessons: holders, weights }] of query.terms.entries()) {
      if (holders.length === 1 && holders[0] === self) continue;
      if (probes++ === PROBE_TERMS) break;
      // A text that is not in the index is a single query, so it can afford to look at every lesson with the term.
      const start =
        self < 0 ? 0 : Math.max(0, Math.min(placeIn(holders, self) - WINDOW / 2, holders.length - WINDOW));
      const end = self < 0 ? holders.length : Math.min(start + WINDOW, holders.length);
      const weight = query.weights[index] ?? 0;
      for (let at = start; at < end; at++) {
        const other = holders[at] ?? 0;
        if (partial[other] === 0 && other !== self) touched.push(other);
        if (other !== self) partial[other] = (partial[other] ?? 0) + weight * (weights[at] ?? 0);
      }
    }
    const best = largest(touched, partial, count);
    for (const other of touched) partial[other] = 0;
    return best;
  };

  const cosines = (query: Vector, others: readonly (Vector | undefined)[]): number[] => {
    query.terms.forEach(({ id }, at) => (queryWeights[id] = query.weights[at] ?? 0));
    const scores = others.map(
      (other) =>
        other?.terms.reduce(
          (sum, { id }, at) => sum + (queryWeights[id] ?? 0) * (other.weights[at] ?? 0),
          0,
        ) ?? 0,
    );
    for (const { id } of query.terms) queryWeights[id] = 0;
    return scores;
  };

  const nearest = (query: Vector, self: number, top: number): SimilarLesson[] => {
    const others = candidates(query, self, Math.max(CANDIDATES, top));
    const matches = cosines(
      query,
      others.map((other) => vectors[other]),
    ).flatMap((score, at) => {
      const lesson = lessons[others[at] ?? -1];
      return lesson ? { lesson, score: Math.min(score, 1) } : [];
    });
    return matches.sort((a, b) => b.score - a.score).slice(0, top);
  };

  return {
    nearLesson: (lesson, top) => {
      const self = positions.get(lesson.id) ?? -1;
      return nearest(vectors[self] ?? vectorOf(profileFor(lesson)), self, top);
    },
    nearText: (values, top) => nearest(vectorOf(profileOf(values)), -1, top),
    compare: (one, other, without) => cosines(vectorOf(one, without), [vectorOf(other, without)])[0] ?? 0,
  };
}

function placeIn(sorted: readonly number[], value: number): number {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((sorted[middle] ?? 0) < value) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** The items with the highest scores, without sorting all of them. */
function largest(items: readonly number[], scores: Float64Array, count: number): number[] {
  const best: number[] = [];
  const scoreOf = (item: number | undefined): number => scores[item ?? -1] ?? 0;
  for (const item of items) {
    let at = best.length;
    while (at > 0 && scoreOf(best[at - 1]) < scoreOf(item)) at--;
    if (at === count) continue;
    best.splice(at, 0, item);
    if (best.length > count) best.pop();
  }
  return best;
}

/** How many lessons are shown to someone who is about to write another. */
const SHOWN = 3;

const indexes = new WeakMap<Catalog, Promise<SimilarityIndex>>();

/** The index of every lesson, retired ones and drafts too. It is built once for each catalog. */
export function similarityIndex(vault: VaultAccess, catalog: Catalog): Promise<SimilarityIndex> {
  return getOrCreate(indexes, catalog, () => buildIndex(catalog.lessons, vault.yieldToUi));
}

/**
 * The few recorded lessons that new words may be repeating. There is no lowest score, since a reworded repeat often
 * shares only a word or two. A merged duplicate gives its place to the lesson that was kept. A retired rule is left
 * out, since no repeat can be recorded on it.
 */
export async function nearMatches(
  vault: VaultAccess,
  catalog: Catalog,
  values: LessonValues,
): Promise<Lesson[]> {
  const matches = (await similarityIndex(vault, catalog)).nearText(values, CANDIDATES);
  const recorded = matches.flatMap(({ lesson }) =>
    lesson.status === 'draft' ? [] : survivorOf(catalog, lesson),
  );
  return [...new Set(recorded)]
    .filter(({ status, isInstruction }) => status === 'active' || !isInstruction)
    .slice(0, SHOWN);
}
