import { folderOf, isNotePath, vaultPath, withoutMd } from '../../files/paths.ts';
import { pointsToFile } from '../../lessons/links.ts';
import { findLinks } from '../../markdown/links.ts';
import { retargetedLink } from '../../markdown/retarget-link.ts';
import { scan } from '../../markdown/scan.ts';

export interface Move {
  from: string;
  to: string;
}

/**
 * The text of a file with its links as they have to be after the moves. A changed link gets the path from the
 * vault's root, which is right both before and after its own file moves. A link by name alone needs no change.
 */
export function followMoves(moves: readonly Move[], file: string, text: string): string {
  const outline = scan(text);
  let [result, done] = ['', 0];
  for (const link of findLinks(outline)) {
    const { path, start, end } = link;
    // A finding quotes another note's link as that note has it.
    const target = path.includes('/') && !text.endsWith('-> ', start) && newTarget(moves, file, path);
    if (!target || start < done) continue;
    const replacement = isNotePath(path) ? target : withoutMd(target);
    result += text.slice(done, start) + retargetedLink(outline, link, { kind: 'note', replacement });
    done = end;
  }
  return result + text.slice(done);
}

/** For text that is copied out of its file: its relative links as paths that hold anywhere. */
export function withLinksFromRoot(file: string, text: string): string {
  return followMoves([{ from: file, to: file }], file, text);
}

function newTarget(moves: readonly Move[], file: string, written: string): string | undefined {
  const isRelative = /^\.\.?\//.test(written);
  try {
    const path = vaultPath(`${isRelative ? folderOf(file) : '.'}/${written}`);
    const move = moves.find(({ from }) => pointsToFile({ path }, from));
    return move?.to ?? (isRelative && moves.some(({ from }) => from === file) ? path : undefined);
  } catch {
    // It leads out of the vault.
    return undefined;
  }
}
