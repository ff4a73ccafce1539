/** The near pairs that a person or an agent should judge, because shared words alone do not settle them. */
import type { Catalog } from '../../lessons/catalog/catalog.ts';
import type { Lesson } from '../../lessons/lesson.ts';
import { addTo } from '../../maps.ts';
import { lessonProfile } from '../../search/terms.ts';
import type { YieldToUi } from '../../steps.ts';
import { findFamilies } from './families.ts';
import { findLikeness } from './groups.ts';
import { areNearCopies } from './same-lesson.ts';
import { pairFingerprint, pairKey } from './verdicts.ts';

export interface Candidate {
  lessons: [Lesson, Lesson];
  /** The cosine of the two, from 0 to 1. */
  score: number;
  /** Handed back with the verdict, it shows whether the lessons still say what the judge read. */
  fingerprint: string;
}

/**
 * On the tuning sets, five neighbours hold 118 of 143 repeats. Each further repeat would cost about 180 more pairs.
 * Judged pairs count among the five, so the list comes to an end.
 */
const NEIGHBOURS = 5;

/** Nearest first. A pair that the queue proposes on its words alone is among them, unless it is a near copy. */
export async function findCandidates(catalog: Catalog, yieldToUi: YieldToUi): Promise<Candidate[]> {
  const { copies, index, same, opposite, groups, verdicts } = await findLikeness(catalog, yieldToUi);
  const { areCovered, topRulesOf } = await findFamilies(catalog, yieldToUi);
  const settled = new Set([...verdicts.keys(), ...opposite.map(({ lessons }) => pairKey(lessons))]);
  const groupsWith = new Map<Lesson, Lesson[][]>();
  for (const group of groups) for (const lesson of group) addTo(groupsWith, lesson, group);
  /** A rule stands for its sources, so a lesson that is proposed for one of them is proposed for all. */
  const isProposedFor = (lesson: Lesson, other: Lesson): boolean => {
    const rules = topRulesOf(lesson).length === 0 ? topRulesOf(other) : [];
    const sharesRule = (each: Lesson): boolean => topRulesOf(each).some((rule) => rules.includes(rule));
    return (groupsWith.get(lesson) ?? []).some(
      (group) => groupsWith.get(other)?.includes(group) || (rules.length > 0 && group.some(sharesRule)),
    );
  };

  const found: Candidate[] = [];
  const offer = (lessons: Candidate['lessons'], score: () => number): void => {
    if (settled.has(pairKey(lessons))) return;
    settled.add(pairKey(lessons));
    if (!areNearCopies(...lessons) && !areCovered(lessons))
      found.push({ lessons, score: score(), fingerprint: pairFingerprint(lessons) });
  };
  for (const { lessons } of same) {
    offer(lessons, () => index.compare(lessonProfile(lessons[0]), lessonProfile(lessons[1])));
    await yieldToUi();
  }
  for (const lesson of copies.keys()) {
    for (const { lesson: other, score } of index.nearLesson(lesson, NEIGHBOURS)) {
      if (!isProposedFor(lesson, other) && !isProposedFor(other, lesson)) offer([lesson, other], () => score);
    }
    await yieldToUi();
  }
  return found.sort((a, b) => b.score - a.score);
}
