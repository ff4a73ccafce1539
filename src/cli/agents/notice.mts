/** What a hook tells the user when something is broken. */
import { messageOf, type Problem } from '../../core/refusal.ts';
import { redact } from '../../core/text/secrets.ts';
import { oneLine, shorten } from '../../core/text/sentences.ts';
import { problemLine } from '../terminal/wording.mts';

const MOST = { problems: 3, characters: 1000 };

export function failureNotice(error: unknown): string {
  return notice(`nothing was checked. ${messageOf(error)}`);
}

export function problemsNotice(problems: readonly Problem[]): string {
  const lines = problems.slice(0, MOST.problems).map(problemLine);
  const more = problems.length - lines.length;
  return notice([...lines, more > 0 ? `And ${more} more: run "mistake-ledger doctor".` : ''].join(' '));
}

/** One line, since an agent may show no more than the first. */
function notice(text: string): string {
  return shorten(`Mistake Ledger: ${oneLine(redact(text)).replace(/\p{Cc}/gu, '')}`, MOST.characters);
}
