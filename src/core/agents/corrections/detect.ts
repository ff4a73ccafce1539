/**
 * Recognises a user's correction by its wording. When in doubt it says no, because an agent learns to ignore a
 * reminder that comes too often.
 */
import { BLAME } from './phrases/blame.ts';
import { HARMLESS_OPENINGS } from './phrases/harmless-openings.ts';
import { hasPhrase, phrasesFor } from './phrases/languages.ts';
import { LEAD_INS } from './phrases/lead-ins.ts';
import { OBJECTIONS } from './phrases/objections.ts';
import { OPENINGS } from './phrases/openings.ts';
import { OWN_SLIPS } from './phrases/own-slips.ts';
import { REBUKES } from './phrases/rebukes.ts';
import { clausesOf, proseOf, sentencesOf, spokenLines, states, type Clause } from './speech.ts';

/** In a long prompt, the person's own words stand before or after what they pasted. */
const EDGE_LINES = 4;
const EDGE_CHARACTERS = 8000;
const LONGEST_LINE = 1000;
const MOST_LEAD_INS = 4;

export function isCorrection(prompt: string): boolean {
  const lines = edgeLines(prompt).map((line) => sentencesOf(line.slice(0, LONGEST_LINE)));
  const sentences = lines.flat();
  const clauses = sentences.flatMap(clausesOf).flatMap(readingsOf);
  const statements = clauses.filter(({ isQuestion }) => !isQuestion);
  if (clauses.some(({ text }) => states(REBUKES, text))) return true;
  if (statements.some(({ text, rest }) => states(BLAME, text) || saysAcrossCommas(text, rest))) return true;
  const objects =
    opensWithCorrection(lines[0] ?? []) || statements.some(({ text }) => states(OBJECTIONS, text));
  return objects && !sentences.some((sentence) => hasPhrase(OWN_SLIPS, sentence));
}

/** "I said Tuesday, not Thursday" blames only as a whole. */
function saysAcrossCommas(clause: string, rest: string): boolean {
  return clause !== '' && rest !== clause && phrasesFor(BLAME, rest).some((each) => rest.search(each) === 0);
}

function edgeLines(prompt: string): string[] {
  const prose = proseOf(prompt.trimStart());
  const lastLines = prose.indexOf('\n', prose.length - EDGE_CHARACTERS);
  const edges =
    prose.length > 2 * EDGE_CHARACTERS
      ? prose.slice(0, EDGE_CHARACTERS) + (lastLines === -1 ? '' : prose.slice(lastLines))
      : prose;
  return spokenLines(edges).filter((_, at, all) => at < EDGE_LINES || at >= all.length - EDGE_LINES);
}

/** The first two sentences are read together, because "No." is often one of them. A question is left out. */
function opensWithCorrection(sentences: string[]): boolean {
  const opening = sentences
    .slice(0, 2)
    .map((sentence) => {
      const question = clausesOf(sentence).find(({ isQuestion }) => isQuestion);
      return question ? `${sentence.slice(0, sentence.lastIndexOf(question.text))}?` : sentence;
    })
    .join(' ');
  const readings = afterEachLeadIn(opening);
  return (
    readings.some((text) => hasPhrase(OPENINGS, text)) &&
    !readings.some((text) => hasPhrase(HARMLESS_OPENINGS, text))
  );
}

/** A clause is read with its lead-ins too, since the English lead-in "no" is the Spanish "not". */
function readingsOf(clause: Clause): Clause[] {
  return afterEachLeadIn(clause.text).map((text) => ({
    ...clause,
    text,
    rest: clause.rest.slice(clause.text.length - text.length),
  }));
}

/** The text, and what is left of it after each lead-in: "no, please stop", "please stop" and "stop". */
function afterEachLeadIn(text: string): string[] {
  const readings = [text];
  for (let rest = text; readings.length <= MOST_LEAD_INS; readings.push(rest)) {
    const leadIn = phrasesFor(LEAD_INS, rest).find((phrase) => phrase.test(rest));
    if (!leadIn) break;
    rest = rest.replace(leadIn, '').replace(/^[ ,.!:—–-]+/, '');
  }
  return readings;
}
