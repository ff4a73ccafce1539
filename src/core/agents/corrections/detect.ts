/**
 * Recognises a user's correction and an agent's admission by their English wording. When in doubt it says no,
 * because an agent learns to ignore a reminder that comes too often.
 */

/** A line of a log, a stack trace, a diff, a quotation or indented code. */
const PASTED =
  /^(?: {4}|\t|\s*(?:[>$#{}<|@]|\/\/|[+-]{3} |[+-]\S|\[?\d{4}-\d\d-\d\d|\[?\d\d:\d\d|\[\w+\]|[\w./-]+:\d+|(?:\w*error|\w*exception|warn(?:ing)?|fatal|info|debug|hint|npm \w+!?)[:!]))/i;

/** What the writer says in their own voice, in lower case: no code, quotation or pasted log. */
export function spokenLines(text: string): string[] {
  return text
    .split(/```|~~~/)
    .filter((_, at) => at % 2 === 0)
    .flatMap((prose) => prose.split(/\r?\n/))
    .filter((line) => !PASTED.test(line))
    .map((line) =>
      line
        .replace(/`[^`]*`|"[^"]*"|“[^“”]*”/g, 'x')
        .replaceAll('’', "'")
        .trim()
        .toLowerCase(),
    )
    .filter((line) => line !== '');
}

/** In a long prompt, the person's own words stand before or after what they pasted. */
const EDGE_LINES = 4;
const LONGEST_LINE = 1000;

const anyOf = (...patterns: RegExp[]): RegExp => new RegExp(patterns.map(({ source }) => source).join('|'));

/** Ways in which a correction opens. A bare "no" does not count, since it may answer a question. */
const OPENING = anyOf(
  /^(?:no+|nope|wait)\b[\s,.!:;—–-]{0,6}(?:no\b(?! (?:need|problem|worries|rush))|not (?!yet|now|today|really|at |for now|necessar|need|right now|this time|that i|sure)|stop\b|wrong\b|i (?:said|meant|asked|wanted)\b|the other\b)/,
  /^(?:no+|nope)[,.!:; —–-]{1,4}(?:don'?t|do not|never) (?!worry|bother|mind|need|think|know)/,
  /^(?:no+|nope)[,.!:; —–-]{1,4}use [^.]{1,80}(?:\bnot\b|instead)/,
  /^(?:wrong|incorrect)(?:[,.!:]|$| \w+(?:[,.!]|$| again))/,
  /^not (?:that|this|those|like that|quite|what i)\b(?! (?:it|i) (?:matters|know|mind))/,
  /^(?:stop|wait|actually)[,.!]{1,3} (?:you(?:'re| are) (?!right|correct)|that'?s not|it should)/,
);

/**
 * Phrases that correct. They must start a clause, so "if that is wrong" and "check whether you missed any" do
 * not count.
 */
const CLAUSE = anyOf(
  /^(?:that|this|it)(?:'?s| is| was) (?:still |all |just |completely )?(?:wrong|incorrect|the wrong|not (?:right|correct|true|what|how|where|the (?:right|one)))\b/,
  /^(?:that|this) (?:isn'?t|wasn'?t) (?:right|correct|true|what|how|where|the (?:right|one))\b/,
  /^you(?:'ve| have)? (?:just |also |still |completely )?(?:forgot|missed|ignored|skipped|broke|misread|misunderstood|overwrote|hallucinated|messed up|left out|made (?:a mistake|the same|that up|it up|up))/,
  /^you (?:still )?(?:didn'?t|did not|haven'?t|never) (?!need|have to|know)/,
  /^you(?:'re| are) (?:wrong|not listening|(?:still|doing it again))\b/,
  /^you (?:keep \w+ing|(?:were|weren'?t|were not) (?:supposed|meant) to)\b/,
  /^you(?:'re|'ve)? (?!can|could|may|might|will|should|must)[^,]{1,80}\b(?:the wrong|wrong$)/,
  /^you (?:\w+ed|did|sent|put|ran|wrote|made|left) [^,]{0,80}\bagain$/,
  /^i (?:(?:already|just) (?:told you|said|asked)|told you|(?:didn'?t|did not|never) (?:ask|say|tell you|want you))\b/,
  /^i (?:said|meant|asked (?:for|you))\b.{0,100}\b(?:not|don'?t|never)\b/,
  /^why (?:did|would|didn'?t) you (?!choose|pick|say|think|recommend|prefer|decide|go with)/,
  /^(?:don'?t|do not|never) (?:ever )?do (?:that|this|it) again|^how many times (?:do|have|must) i\b/,
  /^(?:undo|revert) (?:that|what you)\b|^same mistake\b/,
);

/** "Should have" with a past participle, as in "you should have asked". "You should have access now" does not match. */
const SHOULD_HAVE =
  /should(?:n'?t| not| never)?(?: have|'ve| of) (?:\w+ly |just |first )?(?:(?!received|need\b)\w{2,20}ed|asked|been|built|caught|chosen|done|found|gone|kept|known|left|made|put|read|run|said|seen|sent|set|taken|told|written)\b/;
const REPROACH = new RegExp(`\\byou ${SHOULD_HAVE.source}`);
const SUPPOSING = /\b(?:if|whether|when|unless|once|by now|by then)\b/;
const LEAD_IN =
  /^(?:(?:no+|nope|but|and|hey|hmm+|ugh|wait|actually|sorry|well|oh|ok|okay|again|also|please|i think)\b[\s,:—–-]*){1,4}/;

const ADMISSION = anyOf(
  /\byou(?:'re| are| were) (?:\w+ly |quite )?(?:right|correct)\b(?![ -](?:now|here|next|hand|click))/,
  /\b(?:good|great|nice) catch\b/,
  new RegExp(`\\bi ${SHOULD_HAVE.source}`),
  /\bi was wrong\b|^(?:\w+, )?(?:that was )?my (?:mistake|bad)\b/,
);

function sentencesOf(line: string): string[] {
  return line.split(/[.!?;](?:\s+|$)/).map((sentence) => sentence.trim());
}

export function isCorrection(prompt: string): boolean {
  const lines = spokenLines(prompt.trimStart());
  if (OPENING.test(lines[0] ?? '')) return true;
  return lines
    .filter((_, at) => at < EDGE_LINES || at >= lines.length - EDGE_LINES)
    .flatMap((line) => sentencesOf(line.slice(0, LONGEST_LINE)))
    .filter(
      (sentence) =>
        !SUPPOSING.test(sentence.slice(0, Math.max(sentence.search(/\b(?:you|that|this|it)\b/), 0))),
    )
    .some(
      (sentence) =>
        (REPROACH.test(sentence) && !/\bby (?:now|then)\b/.test(sentence)) ||
        sentence.split(/, | [—–-] |: /).some((clause) => CLAUSE.test(clause.replace(LEAD_IN, ''))) ||
        CLAUSE.test(sentence.replace(LEAD_IN, '')),
    );
}

/** Whether a line of an agent's own words, from `spokenLines`, concedes a mistake. */
export function isAdmission(line: string): boolean {
  return sentencesOf(line).some((sentence) => {
    const found = ADMISSION.exec(sentence);
    return found !== null && !SUPPOSING.test(sentence.slice(0, found.index));
  });
}
