import type { Lesson } from '../../core/lessons/lesson.ts';
import type { Problem } from '../../core/refusal.ts';
import { shellLine } from '../../core/text/shell-quote.ts';

/** `file:line`, which terminals and editors can open. */
export function fileAndLine({ file, line }: { file: string; line: number | null }): string {
  return line === null ? file : `${file}:${line}`;
}

export function problemLine(problem: Problem): string {
  const { file, message } = problem;
  return file === '' || message.startsWith(file) ? message : `${fileAndLine(problem)}: ${message}`;
}

export function sourceCommand(verb: 'show' | 'add' | 'remove', path: string): string {
  return shellLine(['mistake-ledger', 'sources', verb, path.replace(/^-/, './-')]);
}

export function lessonLine(lesson: Lesson): string {
  return `${lesson.id} "${titleOf(lesson)}" (${fileAndLine(lesson)})`;
}

export function titleOf({ title, forbiddenBy }: Lesson): string {
  return forbiddenBy ? `${forbiddenBy}: ${title}` : title;
}

export const NO_LONGER_UNDELIVERED =
  'Review no longer lists it as never reaching the agent, until the mistake happens again.';
