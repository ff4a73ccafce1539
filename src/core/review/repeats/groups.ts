import type { Lesson } from '../../lessons/lesson.ts';
import { addTo } from '../../maps.ts';
import type { YieldToUi } from '../../steps.ts';
import type { Pair } from './pairs.ts';

/** A pair with this score is nearly a copy, and joins two groups by itself. */
const CERTAIN = 0.55;

/**
 * Joins pairs, surest first, into groups of lessons that say the same. A less sure pair joins two groups only if most
 * of their members are paired too, so that one look-alike cannot link unrelated groups. Opposites never share a group.
 */
export async function groupsOf(
  same: readonly Pair[],
  opposite: readonly Pair[],
  yieldToUi: YieldToUi,
): Promise<Lesson[][]> {
  const [linked, opposed] = [await partners(same, yieldToUi), await partners(opposite, yieldToUi)];
  const groups = new Map<Lesson, Lesson[]>();
  for (const { lessons, score } of same) {
    const [small = [], large = []] = lessons
      .map((lesson) => groups.get(lesson) ?? [lesson])
      .sort((a, b) => a.length - b.length);
    if (small === large) continue;
    const across = (links: Map<Lesson, Lesson[]>): number =>
      small
        .flatMap((lesson) => links.get(lesson) ?? [])
        .filter((other) => (groups.get(other)?.[0] ?? other) === large[0]).length;
    // A lesson is paired only with its nearest few, so three pairs for each newcomer are enough to join a large group.
    const needed = score >= CERTAIN ? 1 : Math.min((small.length * large.length + 1) / 2, 3 * small.length);
    if (across(linked) >= needed && across(opposed) === 0) {
      for (const lesson of small) large.push(lesson);
      for (const lesson of [...small, ...lessons]) groups.set(lesson, large);
    }
    await yieldToUi();
  }
  return [...new Set(groups.values())];
}

async function partners(pairs: readonly Pair[], yieldToUi: YieldToUi): Promise<Map<Lesson, Lesson[]>> {
  const found = new Map<Lesson, Lesson[]>();
  for (const {
    lessons: [one, other],
  } of pairs) {
    addTo(found, one, other);
    addTo(found, other, one);
    await yieldToUi();
  }
  return found;
}
