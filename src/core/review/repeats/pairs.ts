import type { Lesson } from '../../lessons/lesson.ts';
import { cached } from '../../maps.ts';
import { buildIndex, type SimilarityIndex } from '../../search/similarity-index.ts';
import type { Profile } from '../../search/terms.ts';
import type { YieldToUi } from '../../steps.ts';
import { sameLessons } from './same-lesson.ts';
import { areOpposite, stanceOf } from './stance.ts';
import { pairKey } from './verdicts.ts';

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

interface Comparison {
  index: SimilarityIndex;
  /** An index of the advice alone, since lessons about different mistakes can still give opposite advice. */
  byAdvice: SimilarityIndex;
}

type JudgedPair = Pair & { isOpposite: boolean };

async function comparisonOf(lessons: readonly Lesson[], yieldToUi: YieldToUi): Promise<Comparison> {
  const advice = (lesson: Lesson): Profile => new Map([...stance(lesson).terms].map((term) => [term, 1]));
  return {
    index: await buildIndex(lessons, yieldToUi),
    byAdvice: await buildIndex(lessons, yieldToUi, advice),
  };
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
): Promise<{ same: Pair[]; opposite: Pair[]; index: SimilarityIndex }> {
  const comparison = await comparisonOf(lessons, yieldToUi);
  const [same, opposite] = [new Map<string, Pair>(), new Map<string, Pair>()];
  for (const lesson of lessons) {
    for (const pair of pairsOf(comparison, lesson))
      (pair.isOpposite ? opposite : same).set(pairKey(pair.lessons), pair);
    await yieldToUi();
  }
  return {
    same: [...same.values()].sort((a, b) => b.score - a.score),
    opposite: [...opposite.values()],
    index: comparison.index,
  };
}
