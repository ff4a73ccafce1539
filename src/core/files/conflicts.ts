/** Recognises what two machines leave when both change a file: git's markers, or a sync tool's second copy. */
import { scan } from '../markdown/scan.ts';
import { folderOf, joinPath, nameOf } from './paths.ts';

/** What each sync tool adds to the name of its conflict copy, before the extension. */
const COPY_MARKS = [
  // Syncthing
  /\.sync-conflict-\d{8}-\d{6}(?:-[a-z0-9]+)?/i,
  // Dropbox, Obsidian Sync and Nextcloud. A device's name may have brackets of its own.
  / ?\([^()]{0,100}(?:conflicted copy|case conflict)(?:[^()]|\([^()]{0,100}\)){0,100}\)/i,
  // Older Nextcloud and ownCloud
  /_conflict-\d{8}-\d{6}/i,
];

/**
 * The line, from 1, on which the first git conflict starts. One that lies wholly inside a code fence is
 * taken for a quotation: a lesson may well be about a bad merge.
 */
export function conflictLine(text: string): number | null {
  if (!text.includes('<<<<<<<')) return null;
  let open: { line: number; divided: boolean; quoted: boolean } | null = null;
  for (const [index, line] of scan(text).lines.entries()) {
    if (/^<{7}(\s|$)/.test(line.text)) open = { line: index + 1, divided: false, quoted: true };
    if (open === null) continue;
    if (line.kind !== 'code') open.quoted = false;
    if (/^={7}\s*$/.test(line.text)) open.divided = true;
    if (/^>{7}(\s|$)/.test(line.text)) {
      if (open.divided && !open.quoted) return open.line;
      open = null;
    }
  }
  return null;
}

/** The file that a sync tool made this copy of, or null when the name is not that of a conflict copy. */
export function originalOfConflictCopy(path: string): string | null {
  if (!/conflict/i.test(path)) return null;
  const name = nameOf(path);
  const original = COPY_MARKS.reduce((rest, mark) => rest.replace(mark, ''), name);
  return original === name ? null : joinPath(folderOf(path), original);
}
