/** The names that sync tools give their conflict copies. */
import { folderOf, joinPath, nameOf } from './paths.ts';

/** What each sync tool adds to the name of its conflict copy, before the extension. */
const COPY_MARKS = [
  // Syncthing
  /\.sync-conflict-\d{8}-\d{6}(?:-[a-z0-9]+)?/i,
  // Dropbox, Obsidian Sync and Nextcloud. A device's name may have brackets of its own.
  / ?\((?:[^()]|\([^()]{0,100}\)){0,100}(?:conflicted copy|case conflict)(?:[^()]|\([^()]{0,100}\)){0,100}\)/i,
  // Older Nextcloud and ownCloud
  /_conflict-\d{8}-\d{6}/i,
];

/**
 * iCloud only adds a number, as people do too. So this holds only for the usual names of our own files, in their
 * usual letter case: `Lessons 2.md` is someone's note.
 */
const NUMBERED_COPY =
  /^(MISTAKE_LEDGER|MISTAKE_DRAFTS|MISTAKES|LESSONS|LEARNINGS|ERRORS|AGENTS|CLAUDE|MEMORY|lessons|inbox|incidents|tasks|state|heartbeat|\d{4}(?:-\d\d){0,2}) [2-9]\.md$/;

/** Whether only a number marks this file as a conflict copy, so that it may be a note of its own. */
export function isNumberedCopy(path: string): boolean {
  return NUMBERED_COPY.test(nameOf(path));
}

/** The file that a sync tool made this copy of, or null when the name is not that of a conflict copy. */
export function originalOfConflictCopy(path: string): string | null {
  if (!/conflict| \d\.md$/i.test(path)) return null;
  const name = nameOf(path);
  const original = COPY_MARKS.reduce((rest, mark) => rest.replace(mark, ''), name).replace(
    NUMBERED_COPY,
    '$1.md',
  );
  return original === name ? null : joinPath(folderOf(path), original);
}
