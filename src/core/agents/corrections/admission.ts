/** Recognises an agent's admission of a mistake by its wording. */
import { ADMISSIONS } from './phrases/admissions.ts';
import { clausesOf, proseOf, sentencesOf, spokenLines, states } from './speech.ts';

/** The text from the admitting line on, since what follows says what the mistake was. Null if there is no admission. */
export function admissionIn(markdown: string): string | null {
  // Heading marks go, or a heading would be skipped as a comment in pasted code.
  const text = markdown.replace(/^#{1,6} /gm, '');
  const line = spokenLines(proseOf(text)).find((each) =>
    sentencesOf(each)
      .flatMap(clausesOf)
      .some((clause) => !clause.isQuestion && states(ADMISSIONS, clause.text)),
  );
  return line === undefined ? null : text.slice(text.indexOf(line));
}
