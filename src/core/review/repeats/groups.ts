import type { Lesson } from '../../lessons/lesson.ts';
import { addTo } from '../../maps.ts';
import type { YieldToUi } from '../../steps.ts';
import type { Pair } from './pairs.ts';

/** A link this sure is near enough a copy, and needs no second opinion. */
const CERTAIN = 0.55;

/**
 * Joins pairs, surest first, into groups of one lesson each. A less sure link joins two groups only if most of
 * their members are linked too, so that one look-alike cannot chain itself on. Opposites never share a group.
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
    // A lesson has only so many links, so in a large group three for each newcomer are enough.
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
