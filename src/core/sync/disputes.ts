/** Finds the entries whose fate a merge decides although the sides may disagree, so that a person is told. */
import type { Problem } from '../refusal.ts';
import { splitFile, type FileKind } from './file-kinds.ts';
import { withHeadingsFollowed } from './follow-headings.ts';
import { isRemoved, mapVersions, matchBlocks, type Match, type Versions } from './match.ts';

function disputeOf(match: Match, hasBase: boolean): string | null {
  const { base, ours, theirs } = match;
  const title = (ours ?? theirs)?.title?.();
  if (title === undefined || isRemoved(match)) return null;
  if (base && !(ours && theirs))
    return `One side changed "${title}", and the other removed, moved or retired it. It is kept here. Check that you want it.`;
  // With no common version, retiring it on one side looks the same as restoring it on the other.
  if (!hasBase && ours && theirs && ours.isRetired !== theirs.isRetired)
    return `"${title}" is retired on one side only. Check that it has the status you want.`;
  return null;
}

export function disputes(file: string, kind: FileKind, texts: Versions<string>): Problem[] {
  if (kind.isLog) return [];
  const versions = mapVersions(withHeadingsFollowed(kind, texts), (text) => splitFile(kind, text).blocks);
  return matchBlocks(versions, false).flatMap((match) => {
    const message = disputeOf(match, texts.base !== null);
    return message === null ? [] : { file, line: null, message };
  });
}
