import type { LintFinding } from '../../logs/finding.ts';
import type { Check } from './check.ts';

/** This check has no function. The code that fails to read a note or a folder calls `unreadableFinding`. */
export const unreadableNote: Check = { type: 'unreadable-note', title: 'Unreadable notes' };

export function unreadableFinding(file: string, message: string): LintFinding {
  return { type: unreadableNote.type, file, line: 1, target: null, message };
}
