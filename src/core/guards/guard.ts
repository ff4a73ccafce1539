/** Reads, writes and tests a guard: a line of a lesson with a pattern, and examples that it stops and allows. */
import type { Lesson } from '../lessons/lesson.ts';
import { asWritten } from '../lessons/masking.ts';
import { getOrCreate } from '../maps.ts';
import { messageOf } from '../refusal.ts';
import { redact } from '../text/secrets.ts';
import type { VaultAccess } from '../vault/access.ts';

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

/** Ample for any pattern that does not backtrack, on a busy machine too. */
export const MATCH_MILLISECONDS = 200;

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
  return text
    .trim()
    .replace(/[\\^$.*+?()[\]{}|]/g, '\\$&')
    .replace(/\s+/g, '\\s+');
}

export interface GuardTest {
  /** Why the guard is off, or null when it is live. */
  fault: string | null;
  /** Whether it matches each of `stops`, then each of `allows`. Empty when the pattern could not be run. */
  matches: boolean[];
}

export async function testGuard(
  vault: VaultAccess,
  guard: Guard | null,
  milliseconds = MATCH_MILLISECONDS,
): Promise<GuardTest> {
  const off = (fault: string, matches: boolean[] = []): GuardTest => ({ fault: redact(fault), matches });
  if (!guard) return off('It must read: block or warn, then command, path or content, then a `pattern`.');
  const { pattern, stops, allows } = guard;
  if (pattern === '') return off('The pattern is empty.');
  try {
    new RegExp(pattern, 'm');
  } catch (error) {
    return off(`${messageOf(error)}.`);
  }
  const examples = [...stops, ...allows];
  const matches = await vault.match(pattern, examples, milliseconds);
  if (!matches) return off('The pattern takes too long to match. Remove any repetition inside a repetition.');
  const wrong = matches.findIndex((matched, at) => matched !== at < stops.length);
  if (wrong >= 0)
    return off(
      `It ${wrong < stops.length ? 'does not stop' : 'does not allow'} "${examples[wrong] ?? ''}".`,
      matches,
    );
  if (stops.length === 0 || allows.length === 0)
    return off('It needs an example that it stops and one that it allows.', matches);
  return { fault: null, matches };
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

const faults = new WeakMap<Lesson, Promise<(string | null)[]>>();

/** The fault of each of a lesson's guards, in the order of `guardRecords`. */
export function guardFaults(vault: VaultAccess, lesson: Lesson): Promise<(string | null)[]> {
  return getOrCreate(faults, lesson, () =>
    Promise.all(
      guardRecords(lesson).map(async (record) => (await testGuard(vault, readGuard(record))).fault),
    ),
  );
}
