import type { Lesson } from '../../lessons/lesson.ts';
import { cached } from '../../maps.ts';
import { buildIndex, type SimilarityIndex } from '../../search/similarity-index.ts';
import type { Profile } from '../../search/terms.ts';
import type { YieldToUi } from '../../steps.ts';
import { sameLessons } from './same-lesson.ts';
import { areOpposite, stanceOf } from './stance.ts';

export interface Pair {
  lessons: [Lesson, Lesson];
  /** How surely they are the same lesson, from 0 to 1. */
  score: number;
}

/** How many lessons with the nearest advice are tried for being its opposite. */
const RIVALS = 8;
/** Below this cosine, two pieces of advice share only everyday words. */
const RELATED = 0.1;

const stance = cached(stanceOf);

/** What one run leaves for the next, so that an edit in a large vault compares only the lessons that it touched. */
export interface PairMemory {
  last?: Comparison;
}

interface Comparison {
  index: SimilarityIndex;
  /** An index of the advice alone, since lessons about different mistakes can still give opposite advice. */
  byAdvice: SimilarityIndex;
  found: WeakMap<Lesson, JudgedPair[]>;
  /** The lessons from which the indexes were first built. */
  first: readonly Lesson[];
}

type JudgedPair = Pair & { isOpposite: boolean };

/**
 * Edits change which words are rare. Once this share of the lessons has changed, or in a small vault, the
 * indexes are rebuilt.
 */
const MOST_CHANGED = 0.05;
const SMALL_VAULT = 500;

async function updatedComparison(
  lessons: readonly Lesson[],
  yieldToUi: YieldToUi,
  memory: PairMemory,
): Promise<Comparison> {
  const { last } = memory;
  // Cleared first, so that an interrupted update cannot leave a half-updated index for the next run.
  memory.last = undefined;
  const current = new Set(lessons);
  const kept = last?.first.filter((lesson) => current.has(lesson)).length ?? 0;
  if (
    last &&
    kept >= SMALL_VAULT &&
    kept >= Math.max(lessons.length, last.first.length) * (1 - MOST_CHANGED)
  ) {
    for (const index of [last.index, last.byAdvice]) await index.update(lessons, yieldToUi);
    return (memory.last = last);
  }
  const advice = (lesson: Lesson): Profile => new Map([...stance(lesson).terms].map((term) => [term, 1]));
  const [index, byAdvice] = [
    await buildIndex(lessons, yieldToUi),
    await buildIndex(lessons, yieldToUi, advice),
  ];
  return (memory.last = { index, byAdvice, found: new WeakMap(), first: lessons });
}

function pairsOf({ index, byAdvice }: Comparison, lesson: Lesson): JudgedPair[] {
  const { rulesOut, later } = stance(lesson).whole;
  const rivals =
    rulesOut.size + later.size > 0
      ? byAdvice
          .nearLesson(lesson, RIVALS)
          .filter(({ score }) => score >= RELATED)
          .map((match) => ({ ...match, score: 0 }))
      : [];
  return [...sameLessons(index, lesson), ...rivals].flatMap(({ lesson: other, score }) => {
    const isOpposite = areOpposite(stance(lesson), stance(other), score > 0);
    return isOpposite || score > 0 ? { lessons: [lesson, other], score, isOpposite } : [];
  });
}

/** Pairs that say the same, surest first, and pairs that say the opposite. No pair is in both. */
export async function findPairs(
  lessons: readonly Lesson[],
  yieldToUi: YieldToUi,
  memory: PairMemory = {},
): Promise<Record<'same' | 'opposite', Pair[]>> {
  const state = await updatedComparison(lessons, yieldToUi, memory);
  const current = new Set(lessons);
  const [same, opposite] = [new Map<string, Pair>(), new Map<string, Pair>()];
  for (const lesson of lessons) {
    let pairs = state.found.get(lesson);
    if (!pairs?.every((each) => current.has(each.lessons[1])))
      state.found.set(lesson, (pairs = pairsOf(state, lesson)));
    for (const pair of pairs) {
      const key = pair.lessons
        .map(({ id }) => id)
        .sort()
        .join();
      (pair.isOpposite ? opposite : same).set(key, pair);
    }
    await yieldToUi();
  }
  return { same: [...same.values()].sort((a, b) => b.score - a.score), opposite: [...opposite.values()] };
}
