import { foldPath } from './paths.ts';

/**
 * Whether the path, or a folder above it, matches in any letter case. `*` stands for part of a name and
 * `**` for any number of folders. A pattern starts at the vault root, unless it is one name with a `*`.
 */
export function matchesPattern(pattern: string, path: string): boolean {
  const parts = patternParts(foldPath(pattern));
  if (parts.length === 0) return false;
  return matches([...parts, '**'], foldPath(path).split('/'), '**', (part, name) =>
    matches(part, name, '*', (wanted, found) => wanted === found),
  );
}

/** The names in a pattern, from the vault root. */
export function patternParts(pattern: string): string[] {
  const parts = pattern
    .trim()
    .split(/[/\\]/)
    .filter((part) => part !== '' && part !== '.');
  return pattern.includes('*') && !/[/\\]/.test(pattern) ? ['**', ...parts] : parts;
}

/**
 * Wildcard matching, over folders or over characters. It retries only from the last wildcard, so no pattern
 * can hang it.
 */
function matches(
  pattern: ArrayLike<string>,
  items: ArrayLike<string>,
  wildcard: string,
  same: (wanted: string, found: string) => boolean,
): boolean {
  let at = 0;
  let retry: { at: number; item: number } | null = null;
  for (let item = 0; item < items.length;) {
    const wanted = pattern[at];
    if (wanted === wildcard) retry = { at: ++at, item };
    else if (wanted !== undefined && same(wanted, items[item] ?? '')) [at, item] = [at + 1, item + 1];
    else if (retry !== null) [at, item] = [retry.at, ++retry.item];
    else return false;
  }
  while (pattern[at] === wildcard) at++;
  return at === pattern.length;
}
