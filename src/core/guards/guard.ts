/** Reads and writes a guard: a line of a lesson with a pattern, and examples that it stops and allows. */
import type { Lesson } from '../lessons/lesson.ts';
import { asWritten } from '../lessons/masking.ts';

export const GUARD_ACTIONS = ['block', 'warn'] as const;
export const GUARD_SUBJECTS = ['command', 'path', 'content'] as const;

export interface Guard {
  action: (typeof GUARD_ACTIONS)[number];
  on: (typeof GUARD_SUBJECTS)[number];
  /** Always a regular expression. */
  pattern: string;
  stops: string[];
  allows: string[];
}

/**
 * The text of each of a lesson's guards, unmasked, since a masked pattern would match something else.
 * "Guard: always check first" has no pattern, so it is only advice.
 */
export function guardRecords(lesson: Lesson): string[] {
  return asWritten(lesson)
    .fields.filter(({ key, value }) => key === 'guard' && /^(?:block|warn)\b|^\w+\s\w+\s`/i.test(value))
    .map(({ value }) => value);
}

/** Null when the first line does not have an action, a subject and a pattern. */
export function readGuard(record: string): Guard | null {
  const [first = '', ...rest] = record.split('\n').map((line) => line.trim());
  const [, action = '', on = '', code = ''] = /^(\w+)\s+(\w+)\s+(`.*`)$/s.exec(first) ?? [];
  const examples = (label: string): string[] =>
    rest.flatMap((line) => {
      const [, name, example] = /^(?:[-*+]\s+)?(\w+):\s*(\S.*)$/s.exec(line) ?? [];
      return name?.toLowerCase() === label && example ? fromCode(example) : [];
    });
  const known = <Name extends string>(names: readonly Name[], word: string): Name | undefined =>
    names.find((name) => name === word.toLowerCase());
  const [knownAction, knownOn] = [known(GUARD_ACTIONS, action), known(GUARD_SUBJECTS, on)];
  if (!knownAction || !knownOn) return null;
  return {
    action: knownAction,
    on: knownOn,
    // Pasted text brings non-breaking spaces, with which the guard would pass its examples and never fire.
    pattern: knownOn === 'content' ? fromCode(code) : fromCode(code).replace(/\\?\u00a0/g, '\\s'),
    stops: examples('stops'),
    allows: examples('allows'),
  };
}

/** The text that `readGuard` reads back. */
export function guardRecord({ action, on, pattern, stops, allows }: Guard): string {
  const examples = [
    ...stops.map((text) => `- stops: ${asCode(text)}`),
    ...allows.map((text) => `- allows: ${asCode(text)}`),
  ];
  return [`${action} ${on} ${asCode(pattern)}`, ...examples].join('\n');
}

/** A Markdown code span, with a fence longer than any run of backticks inside. */
function asCode(text: string): string {
  const fence = '`'.repeat(
    (text.match(/`+/g) ?? []).reduce((longest, run) => Math.max(longest, run.length), 0) + 1,
  );
  const pad = /^[` ]|[` ]$/.test(text) ? ' ' : '';
  return fence + pad + text + pad + fence;
}

function fromCode(code: string): string {
  const fence = /^`*/.exec(code)?.[0] ?? '';
  const text = fence !== '' && code.endsWith(fence) ? code.slice(fence.length, -fence.length) : code;
  return /^ .+ $/s.test(text) ? text.slice(1, -1) : text;
}

/** Plain text as a pattern. Any run of white space matches any other, so an extra space does not slip past. */
export function plainPattern(text: string): string {
  return escapePattern(text.trim()).replace(/\s+/g, '\\s+');
}

export function escapePattern(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
}

const EXAMPLE = /^[ \t]*[-*+] \**stops\**:\** ?`/im;

/**
 * Reports a `stops:` example outside any guard. It shows that a guard was meant, but written in a way we
 * cannot read.
 */
export function orphanedExamplesFault(lesson: Lesson): string | null {
  const records = guardRecords(lesson);
  const { text: prose, fields } = asWritten(lesson);
  const texts = [prose ?? '', ...fields.map(({ value }) => value)];
  return texts.some((text) => !records.includes(text) && EXAMPLE.test(text))
    ? 'It must stand on a line of its own, as **Guard:** block command `pattern`, above its examples.'
    : null;
}
