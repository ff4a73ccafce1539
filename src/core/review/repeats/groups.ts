/** Gathers the active lessons into groups that say the same, by their words and by the verdicts on them. */
import type { Catalog } from '../../lessons/catalog/catalog.ts';
import type { Lesson } from '../../lessons/lesson.ts';
import { addTo, getOrCreate } from '../../maps.ts';
import type { SimilarityIndex } from '../../search/similarity-index.ts';
import type { YieldToUi } from '../../steps.ts';
import { findPairs, type Pair } from './pairs.ts';
import { areNearCopies } from './same-lesson.ts';
import { pairKey, verdictsIn, type Verdict } from './verdicts.ts';

/** Only the first of several word-for-word copies is compared, or its copies would be all its nearest matches. */
export interface Likeness {
  /** Each lesson that was compared, with itself and its copies. All else here is about these lessons. */
  copies: Map<Lesson, Lesson[]>;
  index: SimilarityIndex;
  /** The pairs that say the same, surest first. Each is in a group. */
  same: Pair[];
  opposite: Pair[];
  /** A lesson may be in several. A group of one has copies. */
  groups: Lesson[][];
  /** By `pairKey`. */
  verdicts: Map<string, Verdict>;
  /** Takes any two lessons, copies too. */
  answerOn: (one: Lesson, other: Lesson) => Verdict['answer'] | undefined;
}

/** A pair with this score joins two groups by itself. */
const CERTAIN = 0.55;

export async function findLikeness(catalog: Catalog, yieldToUi: YieldToUi): Promise<Likeness> {
  const firsts = new Map<string, Lesson>();
  const copies = new Map<Lesson, Lesson[]>();
  for (const lesson of catalog.lessons) {
    if (lesson.status !== 'active') continue;
    const first = getOrCreate(firsts, wordsOf(lesson), () => lesson);
    addTo(copies, first, lesson);
    await yieldToUi();
  }
  const firstCopy = (lesson: Lesson): Lesson =>
    (lesson.status === 'active' && firsts.get(wordsOf(lesson))) || lesson;
  const verdicts = await verdictsIn(catalog, firstCopy, yieldToUi);
  const { same: matched, opposite, index } = await findPairs([...copies.keys()], yieldToUi);

  // Anyone may judge, an unattended agent too. So no verdict hides a conflict or a near copy from a person.
  const conflicts = new Set(opposite.map(({ lessons }) => pairKey(lessons)));
  const judged = [...verdicts.values()].filter(({ lessons }) => !conflicts.has(pairKey(lessons)));
  const judgedAs = (answer: Verdict['answer']): Pair[] =>
    judged.filter((verdict) => verdict.answer === answer).map(({ lessons }) => ({ lessons, score: 1 }));
  const stands = (pair: Pair): boolean => {
    const verdict = verdicts.get(pairKey(pair.lessons));
    return (
      isOneKind(pair) && (!verdict || (verdict.answer === 'different' && areNearCopies(...pair.lessons)))
    );
  };
  const same = [...judgedAs('same'), ...matched.filter(stands)];
  const different = judgedAs('different').filter(({ lessons }) => !areNearCopies(...lessons));

  const groups = await groupsOf(same, [...opposite, ...different], yieldToUi);
  const grouped = new Set(groups.flat());
  for (const [lesson, all] of copies) if (all.length > 1 && !grouped.has(lesson)) groups.push([lesson]);
  const answerOn: Likeness['answerOn'] = (one, other) =>
    verdicts.get(pairKey([firstCopy(one), firstCopy(other)]))?.answer;
  return { copies, index, same, opposite, groups, verdicts, answerOn };
}

function wordsOf({ forbiddenBy, title, wentWrong, cause, fix, text }: Lesson): string {
  return [forbiddenBy, title, wentWrong, cause, fix, text].join('\n');
}

/** Whoever filed two entries under different sections of a LESSONS.md meant two things, unless the pair is certain. */
function isOneKind({ lessons: [one, other], score }: Pair): boolean {
  return score >= CERTAIN || one.file !== other.file || one.section === other.section;
}

/**
 * Joins pairs, surest first, into groups. A less sure pair joins two groups only if most of their members are paired
 * too, so that one look-alike cannot link unrelated groups. The two of a pair in `apart` never share a group. A pair
 * that cannot join its groups is a group by itself, so that a third lesson never withdraws it.
 */
async function groupsOf(
  same: readonly Pair[],
  apart: readonly Pair[],
  yieldToUi: YieldToUi,
): Promise<Lesson[][]> {
  const [linked, opposed] = [await partners(same, yieldToUi), await partners(apart, yieldToUi)];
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
  const left = same.filter(
    ({ lessons: [one, other] }) => !groups.has(one) || groups.get(one) !== groups.get(other),
  );
  return [...new Set(groups.values()), ...left.map(({ lessons }) => lessons)];
}

async function partners(pairs: readonly Pair[], yieldToUi: YieldToUi): Promise<Map<Lesson, Lesson[]>> {
  const found = new Map<Lesson, Lesson[]>();
  for (const { lessons } of pairs) {
    const [one, other] = lessons;
    addTo(found, one, other);
    addTo(found, other, one);
    await yieldToUi();
  }
  return found;
}
