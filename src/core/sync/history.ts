import type { SideName } from './match.ts';
import { mentions } from './references.ts';
import type { EntryNumber } from './renumber.ts';

/** What git knows of the merge or rebase that is under way. Only the CLI can ask it. */
export interface GitHistory {
  /** A file's text in one version. It is empty if that version has no such file, and null if git cannot tell. */
  read: (version: SideName | 'base', path: string) => string | null;
  /** The lines added by the commits that a rebase has yet to replay. */
  upcoming: string;
  /** The files that git has stopped at. */
  unmerged?: readonly string[];
}

/** The sides whose entry may take a new number, the better one first. No later commit can be corrected from here. */
export function movableSides(number: EntryNumber, history: GitHistory | null): [SideName, ...SideName[]] {
  return mentions(number, number.file, history?.upcoming ?? '') ? ['ours'] : ['theirs', 'ours'];
}
