import type { LintFinding } from '../../logs/finding.ts';
import type { Check } from './check.ts';
import { LINK_CHECKS } from './links.ts';
import { NOTE_CHECKS } from './notes.ts';

/** This check has no function. The code that fails to read a note or a folder calls `unreadableFinding`. */
const unreadableNote: Check = { type: 'unreadable-note', title: 'Unreadable notes' };

export function unreadableFinding(file: string, message: string): LintFinding {
  return { type: unreadableNote.type, file, line: 1, target: null, message };
}

export const CHECKS: readonly Check[] = [...LINK_CHECKS, ...NOTE_CHECKS, unreadableNote];

export const HOUSE_RULES = NOTE_CHECKS.filter((check) => check.houseRule).map((check) => check.type);
