/** Words a problem of ours for the agent's user. */
import type { Problem } from '../../core/refusal.ts';
import { excerpt } from '../../core/text/secrets.ts';
import { shorten } from '../../core/text/sentences.ts';
import { problemLine } from '../terminal/wording.mts';

const NOTICE_LIMITS = { problems: 3, characters: 1000 };

export function problemsNotice(problems: readonly Problem[]): string {
  const lines = problems.slice(0, NOTICE_LIMITS.problems).map(problemLine);
  const more = problems.length - lines.length;
  return notice([...lines, more > 0 ? `And ${more} more: run "mistake-ledger doctor".` : ''].join(' '));
}

/** A notice for the user is one line, since an agent may show only the first. */
export function notice(text: string): string {
  return shorten(`Mistake Ledger: ${excerpt(text).replace(/\p{Cc}/gu, '')}`, NOTICE_LIMITS.characters);
}
