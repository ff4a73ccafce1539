/** The setting "Ignored paths": what it covers, and how it follows a rename. */
import { folderOf, foldPath } from '../files/paths.ts';
import { matchesPattern, patternParts } from '../files/patterns.ts';
import { Refusal } from '../refusal.ts';
import type { Settings } from './settings.ts';

/** Unlike `isIgnored`, this does not hold for a hidden path that the setting does not name. */
export function isInIgnoredPaths({ ignoredPaths }: Settings, path: string): boolean {
  return ignoredPaths.some((pattern) => matchesPattern(pattern, path));
}

/** For a file that the user asks for by name. */
export function refuseIgnored(settings: Settings, path: string): void {
  if (isInIgnoredPaths(settings, path)) throw new Refusal(`${path} is in the ignored paths.`, 'file');
}

/**
 * The patterns that ignore after a rename what these ignored before it. Moving something out of an ignored folder
 * ends that. `hasTwin` says that another path differs from the old one only in letter case.
 */
export function ignoredAfterRename(
  patterns: readonly string[],
  from: string,
  to: string,
  hasTwin: boolean,
): string[] {
  const depth = from.split('/').length;
  const namesIt = (pattern: string): boolean =>
    foldPath(patternParts(pattern).slice(0, depth).join('/')) === foldPath(from);
  const after = patterns.map((pattern) =>
    namesIt(pattern) && !hasTwin ? [to, ...patternParts(pattern).slice(depth)].join('/') : pattern,
  );
  for (const rest of patterns.flatMap((pattern) => restsBelow(patternParts(pattern), from, to))) {
    const moved = [to, ...rest].join('/');
    if (!after.some((pattern) => matchesPattern(pattern, moved))) after.push(moved);
  }
  return after;
}

/** For each way in which the start of a pattern matches `from` itself: what the pattern goes on to ask for. */
function restsBelow(parts: readonly string[], from: string, to: string): string[][] {
  return parts.flatMap((part, at) => {
    const start = `/${parts.slice(0, at + 1).join('/')}`;
    const rest = parts.slice(part === '**' ? at : at + 1);
    if (!matchesPattern(start, from)) return [];
    if (part !== '**' && folderOf(from) !== '' && matchesPattern(start, folderOf(from))) return [];
    const isMovedOut = rest.every((each) => each === '**') && folderOf(from) !== folderOf(to);
    return isMovedOut && start.includes('*') ? [] : [rest];
  });
}
