/** Scores lessons against a task, and judges whether a match is strong enough to put in front of an agent unasked. */
import type { Card } from './cards.ts';
import { readPart } from './prompt.ts';
import { isCommon, tellingTerms } from './terms.ts';

export interface Match {
  card: Card;
  score: number;
  /** A strong match comes with a prompt. A fair one is worth showing to someone who has asked. */
  strength: 'strong' | 'fair' | 'faint';
  /** The task's terms that the lesson has. */
  terms: string[];
}

/** The two constants of the BM25 formula, and the length of a usual lesson's terms, in characters. */
const BM25 = { saturation: 0.8, lengthEffect: 0.75, usualLength: 400 };
/** What counts as how many mentions: one in the title, and a longer word that holds the term. */
const MENTIONS = { inLead: 1, asPart: 0.6 };
const WEIGHTS = { common: 0.5, fragment: 0.35, long: 1.5, adjacentPair: 0.2 };
/** A few lessons say little about which terms are rare, so rarity is judged as if this many more were there. */
const PRIOR_LESSONS = 30;
/** A long task shares more words with any lesson by chance. Even a short one counts as this much longer. */
const PRIOR_WEIGHT = 3;
/** Chosen on the tuning sets in test/fixtures/recall. docs/briefing.md has the results. */
const LEAST_SCORE = { strong: 0.5, besideStrong: 0.35, fair: 0.25 };
/** Among more lessons, some match by chance. So the bar for a strong match rises each time that their number doubles. */
const RISING_BAR = { from: 150, step: 0.08, most: 0.3 };
const LEAST_SHARE_OF_BEST = 0.4;
/** More than a briefing has room for. */
const MOST_MATCHES = 200;

/** The cards that share most with the task, the best first. */
export function matchTask(task: string, cards: readonly Card[]): Match[] {
  const sequence = tellingTerms(readPart(task));
  const lessons = cards.length + PRIOR_LESSONS;
  const meanLength = cards.reduce((sum, { body }) => sum + body.length, 1) / (cards.length || 1);
  const normalLength = Math.sqrt(meanLength * BM25.usualLength);

  // A first pass finds how rare each term is, and which cards have most of the task. Only those are scored in full.
  const shared = new Float64Array(cards.length);
  const asked = [...new Set(sequence)].map((term) => {
    const { isIn, countIn } = mentionsOf(term);
    const holders: number[] = [];
    for (let at = 0; at < cards.length; at++) if (isIn(cards[at]?.body ?? '')) holders.push(at);
    const weight = (weightOf(term) * Math.log(lessons / (holders.length || 1))) / Math.log(lessons);
    for (const at of holders) shared[at] = (shared[at] ?? 0) + weight;
    return { term, weight, countIn };
  });
  const taskWeight = asked.reduce((sum, { weight }) => sum + weight, 0);
  const least = Math.max(shared.slice().sort().at(-MOST_MATCHES) ?? 0, Number.MIN_VALUE);
  const surely = cards.filter((_, at) => (shared[at] ?? 0) > least);
  const candidates = [...surely, ...cards.filter((_, at) => shared[at] === least)].slice(0, MOST_MATCHES);
  const pairs = [...new Set(sequence.slice(1).map((term, at) => ` ${sequence[at] ?? ''} ${term} `))];

  const scored = candidates.flatMap((card) => {
    const length = 1 - BM25.lengthEffect + (BM25.lengthEffect * card.body.length) / normalLength;
    const found = asked.filter(({ countIn }) => countIn(card.body) > 0);
    const terms = found.map(({ term }) => term);
    // Words of any request are no sign by themselves.
    if (terms.every(isCommon)) return [];
    const sum = found.reduce((rest, { weight, countIn }) => {
      const mentions = countIn(card.body) + MENTIONS.inLead * countIn(card.lead);
      return rest + (weight * mentions * (BM25.saturation + 1)) / (mentions + BM25.saturation * length);
    }, 0);
    // One shared word is chance, unless it is in the title and is most of what was asked.
    const share = card.lead.includes(` ${terms.join()} `) ? (found[0]?.weight ?? 0) / taskWeight : 0;
    const total =
      terms.length > 1
        ? sum + WEIGHTS.adjacentPair * pairs.filter((pair) => card.body.includes(pair)).length
        : sum * Math.max(0.5, share);
    return { card, terms, score: total / Math.sqrt(taskWeight + PRIOR_WEIGHT) };
  });
  const best = scored.sort((one, other) => other.score - one.score)[0]?.score ?? 0;
  const rise = Math.min(
    RISING_BAR.step * Math.log2(Math.max(cards.length / RISING_BAR.from, 1)),
    RISING_BAR.most,
  );
  return scored.map((match) => ({ ...match, strength: strengthOf(match.score, best, rise) }));
}

/** Once one lesson shows that the task is about the vault's subjects, a weaker match is less likely to be chance. */
function strengthOf(score: number, best: number, rise: number): Match['strength'] {
  if (
    best >= LEAST_SCORE.strong + rise &&
    score >= Math.max(LEAST_SCORE.besideStrong + rise, best * LEAST_SHARE_OF_BEST)
  )
    return 'strong';
  return score >= Math.max(LEAST_SCORE.fair, best * LEAST_SHARE_OF_BEST) ? 'fair' : 'faint';
}

function weightOf(term: string): number {
  if (isCommon(term)) return WEIGHTS.common;
  if (term.length === 1 || /^\d+$/.test(term)) return WEIGHTS.fragment;
  return term.length >= 8 ? WEIGHTS.long : 1;
}

/** A term also counts inside a longer word, which finds compounds and the endings of languages other than English. */
function mentionsOf(term: string): { isIn: (terms: string) => boolean; countIn: (terms: string) => number } {
  const whole = ` ${term} `;
  const stem = /^[a-z]+$/.test(term) ? term.slice(0, 6) : term;
  const parts = term.length < 4 || isCommon(term) ? [] : term.length < 6 ? [` ${stem}`] : [` ${stem}`, term];
  const isIn = (terms: string): boolean =>
    terms.includes(stem) && (terms.includes(whole) || parts.some((part) => terms.includes(part)));
  return { isIn, countIn: (terms) => (isIn(terms) ? terms.split(whole).length - 1 || MENTIONS.asPart : 0) };
}
