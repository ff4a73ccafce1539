/** Scores lessons against a task with BM25, and judges whether a match is strong enough to interrupt an agent. */
import type { Card } from './cards.ts';
import { isCommon, tellingTerms } from './terms.ts';

export interface Match {
  card: Card;
  score: number;
  /** A strong match comes with a prompt unasked. A fair one is worth showing to someone who has asked. */
  strength: 'strong' | 'fair' | 'faint';
  /** The task's terms that the lesson has. */
  terms: string[];
}

/** The request stands before or after a pasted document, so the middle of a long prompt is not read. */
const READ = { start: 2000, end: 1000 };
const TUNING = { saturation: 1.5, lengthEffect: 0.5, usualLength: 500, lead: 1.5, part: 0.6, pair: 0.2 };
const WEIGHTS = { common: 0.5, fragment: 0.35, long: 1.2 };
const PRIOR_LESSONS = 30;
const STRONG = 0.62;

export function readPart(prompt: string): string {
  if (prompt.length <= READ.start + READ.end) return prompt;
  return `${prompt.slice(0, READ.start)}\n${prompt.slice(-READ.end)}`;
}

/** Every card that shares a term with the task, the best first. */
export function matchTask(task: string, cards: readonly Card[]): Match[] {
  const sequence = tellingTerms(readPart(task));
  const found = new Map<Card, { score: number; terms: string[] }>();
  let possible = 0;
  for (const term of new Set(sequence)) {
    const count = counter(term);
    const holders = cards.flatMap((card) => {
      const inBody = count(card.body);
      return inBody > 0 ? { card, times: inBody + TUNING.lead * count(card.lead) } : [];
    });
    const all = cards.length + PRIOR_LESSONS;
    const weight = (weightOf(term) * Math.log(all / (holders.length || 1))) / Math.log(all);
    possible += weight;
    for (const { card, times } of holders) {
      const { saturation, lengthEffect, usualLength } = TUNING;
      const length = 1 - lengthEffect + (lengthEffect * card.body.length) / usualLength;
      const match = found.get(card) ?? { score: 0, terms: [] };
      match.score += (weight * times * (saturation + 1)) / (times + saturation * length);
      match.terms.push(term);
      found.set(card, match);
    }
  }
  const pairs = [...new Set(sequence.slice(1).map((term, at) => ` ${sequence[at] ?? ''} ${term} `))];
  return [...found]
    .map(([card, { score: sum, terms }]): Match => {
      const paired = terms.length > 1 ? pairs.filter((pair) => card.body.includes(pair)).length : 0;
      const score = (sum + paired * TUNING.pair) / possible ** 0.3;
      const strength =
        score >= STRONG && terms.length > 1 ? 'strong' : score >= STRONG / 1.5 ? 'fair' : 'faint';
      return { card, score, strength, terms };
    })
    .sort((one, other) => other.score - one.score);
}

function weightOf(term: string): number {
  if (isCommon(term)) return WEIGHTS.common;
  if (term.length === 1 || /^\d+$/.test(term)) return WEIGHTS.fragment;
  return term.length >= 8 ? WEIGHTS.long : 1;
}

function counter(term: string): (terms: string) => number {
  const whole = ` ${term} `;
  const parts = term.length < 4 || isCommon(term) ? [] : [term, ` ${term.slice(0, 6)}`];
  return (terms) => {
    let count = 0;
    for (let at = terms.indexOf(whole); at >= 0; at = terms.indexOf(whole, at + 1)) count++;
    return count || (parts.some((part) => terms.includes(part)) ? TUNING.part : 0);
  };
}
