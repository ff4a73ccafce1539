/** Scores lessons against a task, and judges whether a match is strong enough to put in front of an agent unasked. */
import { getOrCreate } from '../maps.ts';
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

  const found = new Map<Card, { sum: number; weight: number; terms: string[] }>();
  let taskWeight = 0;
  for (const term of new Set(sequence)) {
    const count = mentionCounter(term);
    const holders: { card: Card; mentions: number }[] = [];
    for (const card of cards) {
      const inBody = count(card.body);
      if (inBody > 0) holders.push({ card, mentions: inBody + MENTIONS.inLead * count(card.lead) });
    }
    const weight = (weightOf(term) * Math.log(lessons / (holders.length || 1))) / Math.log(lessons);
    taskWeight += weight;
    for (const { card, mentions } of holders) {
      const length = 1 - BM25.lengthEffect + (BM25.lengthEffect * card.body.length) / normalLength;
      const match = getOrCreate(found, card, () => ({ sum: 0, weight: 0, terms: [] }));
      match.sum += (weight * mentions * (BM25.saturation + 1)) / (mentions + BM25.saturation * length);
      match.weight += weight;
      match.terms.push(term);
    }
  }

  const pairs = [...new Set(sequence.slice(1).map((term, at) => ` ${sequence[at] ?? ''} ${term} `))];
  // Words of any request are no sign by themselves.
  const candidates = [...found]
    .filter(([, { terms }]) => !terms.every(isCommon))
    .sort(([, one], [, other]) => other.sum - one.sum)
    .slice(0, MOST_MATCHES);
  const scored = candidates.map(([card, { sum, weight, terms }]) => {
    // One shared word is chance, unless it is in the title and is most of what was asked.
    const total =
      terms.length > 1
        ? sum + WEIGHTS.adjacentPair * pairs.filter((pair) => card.body.includes(pair)).length
        : sum * Math.max(0.5, card.lead.includes(` ${terms.join()} `) ? weight / taskWeight : 0);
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
function mentionCounter(term: string): (terms: string) => number {
  const whole = ` ${term} `;
  const stem = /^[a-z]+$/.test(term) ? term.slice(0, 6) : term;
  const parts = term.length < 4 || isCommon(term) ? [] : term.length < 6 ? [` ${stem}`] : [` ${stem}`, term];
  return (terms) => {
    if (!terms.includes(stem)) return 0;
    let count = 0;
    for (let at = terms.indexOf(whole); at >= 0; at = terms.indexOf(whole, at + 1)) count++;
    return count || (parts.some((part) => terms.includes(part)) ? MENTIONS.asPart : 0);
  };
}
