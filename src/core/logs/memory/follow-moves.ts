/** Keeps links leading to the same files when memory files move to the archive, or their text is copied. */
import { ancestry, folderOf, isNotePath, isWithin, resolveDots, withoutMd } from '../../files/paths.ts';
import type { Link } from '../../markdown/links.ts';
import type { Outline } from '../../markdown/outline.ts';
import { retargetLinks, type NewTarget } from '../../markdown/retarget-link.ts';
import { createResolver } from '../../vault/resolve-link.ts';

export interface Move {
  from: string;
  to: string;
}

const STARTS_WITH_DOTS = /^\.\.?\//;
const LINT_ITEM = /\[(?:type:\s{0,9})?lint\]/i;

/** A logged finding quotes another note's link as that note had it. */
function isQuoted(link: Link, { text, lines }: Outline): boolean {
  return text.endsWith('-> ', link.start) && LINT_ITEM.test(lines[link.line - 1]?.text ?? '');
}

/** For text that is about to leave its folder: its relative links as paths from the vault's root. */
export function withLinksFromRoot(file: string, text: string): string {
  return retargetLinks(text, (link, outline) => {
    const isRelative = STARTS_WITH_DOTS.test(link.path) && !isQuoted(link, outline);
    const replacement = isRelative ? resolveDots(folderOf(file), link.path) : null;
    return replacement ? { kind: 'note', replacement } : null;
  });
}

/**
 * Gives a function that rewrites a note's links for the time after the moves. `files` is the vault before them.
 * A link that will still lead to its file stays as it is, so rewriting a note twice changes nothing more.
 */
export function moveFollower(
  moves: readonly Move[],
  files: readonly string[],
): (note: string, text: string) => string {
  const destinations = new Map(moves.map(({ from, to }) => [from, to]));
  const placeOf = (file: string): string => destinations.get(file) ?? file;
  const all = [...new Set([...files, ...destinations.keys()])];
  const [before, after] = [createResolver(all), createResolver(all.map(placeOf))];

  function newTarget(note: string, link: Link): NewTarget | null {
    const old = link.path === '' ? null : before(link.path, note);
    if (old === null) return null;
    const file = placeOf(old);
    const leadsThere = (path: string): boolean => after(path, placeOf(note)) === file;
    if (leadsThere(link.path)) return null;
    const fromRoot = isNotePath(link.path) ? file : withoutMd(file);
    // A memory file will move in its turn, and its text is copied, so only a path from the root is safe there.
    const isMemory = moves.some(({ from }) => isWithin(note, folderOf(from)));
    const alike = isMemory ? fromRoot : writtenLike(link, folderOf(note), old, fromRoot);
    const showsName = link.syntax === 'wiki' && !link.embed && !link.path.includes('/');
    return { kind: showsName ? 'alias' : 'note', replacement: leadsThere(alike) ? alike : fromRoot };
  }

  return (note, text) =>
    retargetLinks(destinations.has(note) ? withLinksFromRoot(note, text) : text, (link, outline) =>
      isQuoted(link, outline) ? null : newTarget(note, link),
    );
}

/** A path from the root, in the form that the link to `old` has: relative, after a slash, or as it is. */
function writtenLike({ path, syntax }: Link, folder: string, old: string, fromRoot: string): string {
  if (path.startsWith('/')) return `/${fromRoot}`;
  const hasDots = STARTS_WITH_DOTS.test(path);
  if (!hasDots && (syntax === 'wiki' || resolveDots(folder, path) !== old)) return fromRoot;
  const parents = ancestry(folder);
  const stepsUp = parents.findIndex((parent) => isWithin(fromRoot, parent));
  const shared = parents[stepsUp] ?? '';
  const lead = '../'.repeat(stepsUp) || (hasDots ? './' : '');
  return lead + fromRoot.slice(shared === '' ? 0 : shared.length + 1);
}

/** A canvas names the note on each card by its whole path, in JSON. */
export function canvasAfter(moves: readonly Move[], text: string): string {
  return text.replace(/("file"\s*:\s*)"([^"\\]+)"/g, (whole, key: string, file: string) => {
    const move = moves.find(({ from }) => from === file);
    return move ? key + JSON.stringify(move.to) : whole;
  });
}
