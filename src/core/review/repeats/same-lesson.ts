/**
 * Decides whether two similar lessons say the same. The thresholds were chosen on the tuning sets in test/fixtures/repeats and on
 * lesson files from public projects. docs/performance.md says how well they do on lessons they were not chosen on.
 */
import type { Lesson } from '../../lessons/lesson.ts';
import { cached } from '../../maps.ts';
import type { SimilarityIndex, SimilarLesson } from '../../search/similarity-index.ts';
import { lessonProfile, profileOf, shareIn, type Profile, type Terms } from '../../search/terms.ts';

/** A cosine below `FAINT` never counts, and one above `PLAIN` does. One between must beat chance by `MARGIN`. */
const FAINT = 0.13;
const PLAIN = 0.4;
const MARGIN = 0.07;
/** Past this many characters, texts on one project share many words without saying the same. */
const LONG = 300;

/** A lesson's terms, by the part of it that they come from. */
interface Facets {
  all: Terms;
  /** What it is about, and what was seen. */
  subject: Profile;
  title: Terms;
  symptom: Terms;
  advice: Terms;
  /** Its cause and its fix. */
  remedy: Profile;
  isLong: boolean;
}

const facetsOf = cached(({ title, wentWrong, cause, fix, text }: Lesson): Facets => {
  const terms = (values: Partial<Lesson>): Terms => new Set(profileOf(values).keys());
  return {
    all: terms({ title, wentWrong, cause, fix, text }),
    subject: profileOf({ title, wentWrong }),
    title: terms({ title }),
    symptom: terms({ wentWrong }),
    advice: terms(fix === null ? { title, text } : { fix }),
    remedy: profileOf({ cause, fix }),
    isLong: [title, wentWrong, cause, fix, text].join('').length > LONG,
  };
});

/** The share of the larger set that both have. */
const overlap = (a: Terms, b: Terms): number => Math.min(shareIn(a, b), shareIn(b, a));

const areOneLine = (a: Terms, b: Terms): boolean => a.size >= 2 && overlap(a, b) >= 0.75;

/** Whether the two have nearly all their words in common. Rarity plays no part: many copies make their words common. */
export function areNearCopies(one: Lesson, other: Lesson): boolean {
  const [a, b] = [facetsOf(one), facetsOf(other)];
  return overlap(a.all, b.all) >= 0.75 && overlap(a.advice, b.advice) >= 0.5;
}

/** A word of Chinese or Japanese comes as several terms, which are not several pieces of evidence. */
const evidenceIn = (terms: readonly string[]): number =>
  terms.reduce((sum, term) => sum + (term >= '\u3040' ? 0.4 : 1), 0);

/** The cosine of two profiles. */
type Compare = (one: Profile, other: Profile) => number;

/** How surely a match is the same lesson: 0 if it is not, and up to 1. `bar` is the cosine it must reach. */
function sameness(
  compare: Compare,
  lesson: Lesson,
  { lesson: other, score }: SimilarLesson,
  bar: number,
): number {
  const [a, b] = [facetsOf(lesson), facetsOf(other)];
  if (areNearCopies(lesson, other)) return overlap(a.all, b.all);
  if (score < bar) return 0;

  const shared = [...a.all].filter((term) => b.all.has(term));
  const evidence = evidenceIn(shared);
  // Different lessons on one subject share the subject's words in every field. A true repeat shares other words too.
  const beyond = shared.filter((term) => !(a.subject.has(term) && b.subject.has(term)));
  const isRetold = beyond.length > 0 && (areOneLine(a.title, b.title) || areOneLine(a.symptom, b.symptom));

  // Without a fix there is no advice to compare, so the two must have much the same words.
  if (lesson.fix === null || other.fix === null) {
    const isShortAndSame =
      evidence >= 3 && Math.max(overlap(a.all, b.all), overlap(a.advice, b.advice)) >= 0.55;
    return isShortAndSame || (evidence >= 8 && score >= 0.55) || (isRetold && score >= 0.3) ? score : 0;
  }

  const remedy = compare(a.remedy, b.remedy);
  // Whether each fix has one of these terms, and the other's cause or fix has it too.
  const agreeOn = (terms: readonly string[]): boolean =>
    terms.some((term) => a.advice.has(term) && b.remedy.has(term)) &&
    terms.some((term) => b.advice.has(term) && a.remedy.has(term));
  if (remedy >= 0.55 ? evidence >= 2 : isRetold && remedy >= (agreeOn(beyond) ? 0.1 : 0.3))
    return Math.max(remedy, score);
  const hasCauses = lesson.cause !== null && other.cause !== null;
  if (a.isLong && b.isLong && score < (hasCauses ? 0.3 : 0.45)) return 0;
  if (remedy < (a.isLong || b.isLong ? 0.25 : hasCauses ? 0.12 : 0.2)) return 0;
  const support = evidenceIn(beyond.filter((term) => a.remedy.has(term) || b.remedy.has(term)));
  // Writers who describe a mistake in the same words would describe the same fix alike too, so a gap counts
  // against them.
  const shortfall = Math.max(0, compare(a.subject, b.subject) - remedy);
  const isSame = support >= 2 && (remedy - 1.5 * shortfall) * support >= 0.34 && agreeOn(shared);
  return isSame ? (remedy * support) / evidence : 0;
}

const NEIGHBOURS = 12;
/** In a large vault every lesson has neighbours by chance. The score of the one at this rank is taken as chance. */
const CHANCE_PLACE = 5;

/**
 * The lessons that say what this one says, scored by how surely. Opposite advice may be among them. Each repeat makes
 * the shared words less rare, so the other neighbours are tried again as if the repeats that were found were not there.
 */
export function sameLessons(index: SimilarityIndex, lesson: Lesson): SimilarLesson[] {
  const nearest = index.nearLesson(lesson, NEIGHBOURS);
  const found = sameAmong(index.compare, lesson, nearest);
  if (found.length === 0) return found;

  const repeats = found.map((match) => match.lesson);
  const compare: Compare = (one, other) => index.compare(one, other, repeats);
  const others = nearest
    .filter((match) => !repeats.includes(match.lesson))
    .map(({ lesson: other }) => ({
      lesson: other,
      score: compare(lessonProfile(lesson), lessonProfile(other)),
    }))
    .sort((a, b) => b.score - a.score);
  return [...found, ...sameAmong(compare, lesson, others)];
}

function sameAmong(compare: Compare, lesson: Lesson, nearest: readonly SimilarLesson[]): SimilarLesson[] {
  const chance = nearest[CHANCE_PLACE]?.score ?? 0;
  const bar = Math.max(FAINT, Math.min(PLAIN, chance + MARGIN));
  return nearest
    .map((match) => ({ lesson: match.lesson, score: sameness(compare, lesson, match, bar) }))
    .filter(({ score }) => score > 0);
}
