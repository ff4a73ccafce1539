/**
 * The merge of one file while git merges two commits. Git calls a driver only for files that both sides changed, one
 * at a time, so each call works out the same new numbers from the commits, and corrects the mentions in its own file.
 */
import { conflictLine } from '../files/conflicts.ts';
import { otherVersionProblems } from '../files/other-version.ts';
import { isNotePath } from '../files/paths.ts';
import { Refusal, type Problem } from '../refusal.ts';
import type { Settings } from '../settings/settings.ts';
import { disputes } from './disputes.ts';
import { kindOf, type FileKind } from './file-kinds.ts';
import { movableSides, type GitHistory } from './history.ts';
import type { SideName, Versions } from './match.ts';
import { mergeFile } from './merge-file.ts';
import { mentions } from './references.ts';
import { findRenumberings, type EntryNumber, type Renumbering } from './renumber.ts';
import { withBrokenMergesUndone } from './undo-merges.ts';

export interface Commits extends GitHistory {
  /** The files that a side changed and that hold this text, in any letter case. */
  changedWith: (side: SideName, text: string) => string[];
  /** The files that both changed and for which git calls the driver. */
  merged: string[];
}

/** `stuck` is a clashing number whose mentions are out of the driver's reach, so the file has to wait for `resolve`. */
export type DriverResult =
  { text: string; renumbered: Renumbering[]; problems: Problem[] } | { stuck: string };

/** `commits` is null when git does not say which commits it is merging. */
export function driveMerge(
  settings: Settings,
  path: string,
  versions: Versions<string>,
  commits: Commits | null,
): DriverResult {
  const kind = kindOf(settings, path, versions.ours);
  if (!kind)
    throw new Refusal(`${path} is not a lesson file, a log or a fleet file, so git merges it by lines.`);
  if (conflictLine(versions.ours) !== null || conflictLine(versions.theirs) !== null)
    throw new Refusal(`${path} was committed with conflict markers, so git merges it by lines.`);

  const own = withinReach(settings, path, kind, versions, commits);
  if (!Array.isArray(own)) return own;
  const others = (commits?.merged ?? []).flatMap((file) => {
    const otherKind = file === path || !mayMention(versions) ? null : kindOf(settings, file);
    if (!commits || !otherKind || otherKind.isLog) return [];
    const read = (version: SideName | 'base'): string => commits.read(version, file) ?? '';
    const texts = { ours: read('ours'), theirs: read('theirs'), base: read('base') };
    const found = withinReach(settings, file, otherKind, texts, commits);
    return Array.isArray(found) ? found : [];
  });
  const merged = mergeFile({ path, kind, sides: versions, areSidesExact: true }, versions, [
    ...own,
    ...others,
  ]);
  const { text, problems: undone } = withBrokenMergesUndone(settings, path, versions, merged.text);
  const problems = [...otherVersionProblems(path, text), ...disputes(path, kind, versions), ...undone];
  return { text, renumbered: own, problems };
}

/** Spares most calls the reading of every other merged file. */
function mayMention({ ours, theirs }: Versions<string>): boolean {
  return /\p{L}-\d|#\d|(?:lessons?|won)\s\w*\d|lesson\s\w{10}/iu.test(ours + theirs);
}

/** A file's renumberings, each on a side all of whose mentions the driver gets to see. */
function withinReach(
  settings: Settings,
  file: string,
  kind: FileKind,
  versions: Versions<string>,
  commits: Commits | null,
): Renumbering[] | { stuck: string } {
  const isInReach = (number: EntryNumber, side: SideName): boolean =>
    commits !== null &&
    commits
      .changedWith(side, number.from)
      .every(
        (other) =>
          !isNotePath(other) ||
          (commits.merged.includes(other) && kindOf(settings, other) !== null) ||
          !mentions(number, other, addedLines(commits, side, other)),
      );
  const choose = (number: EntryNumber): SideName => {
    const sides = movableSides(number, commits);
    return sides.find((side) => isInReach(number, side)) ?? sides[0];
  };
  const renumberings = findRenumberings(file, kind, versions, choose);
  const stuck = renumberings.find((each) => !isInReach(each, each.side));
  return stuck ? { stuck: stuck.from } : renumberings;
}

function addedLines(commits: Commits, side: SideName, file: string): string {
  const old = new Set(commits.read('base', file)?.split('\n'));
  return (commits.read(side, file) ?? '')
    .split('\n')
    .filter((line) => !old.has(line))
    .join('\n');
}
