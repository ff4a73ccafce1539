import { foldPath, nameOf, withoutMd } from '../../files/paths.ts';
import { messageOf } from '../../refusal.ts';
import { redactLines } from '../../text/secrets.ts';
import type { VaultAccess } from '../../vault/access.ts';
import type { Resolve } from '../../vault/resolve-link.ts';
import { findMentions } from '../mentions.ts';
import { newestFirst, type EventBlock, type EventLine } from './event.ts';
import { createEventReader, listYearLogs, readToEnd } from './read.ts';

const MOVED = /^(?:MOVE|RENAME|ARCHIVE)D?$/;

export interface NoteHistory {
  /** Newest first, each with only the lines about the note. */
  blocks: EventBlock[];
  /** Why a year is left out. */
  failures: string[];
}

function keyOf(path: string): string {
  return foldPath(withoutMd(path));
}

/**
 * Gives a test for whether a line is about the note. Ask from newest to oldest, so that it learns the note's
 * former paths.
 */
function noteTracker(note: string, resolve: Resolve): (line: EventLine, log: string) => boolean {
  const paths = new Set([keyOf(note)]);
  const names = [nameOf(keyOf(note))];
  return ({ text, tag, finding }, log) => {
    const folded = foldPath(text);
    if (!names.some((name) => folded.includes(name))) return false;
    const source = finding?.file ?? log;
    const isThis = (path: string): boolean => {
      if (paths.has(keyOf(path))) return true;
      // A finding's own path is whole, so a namesake in another folder is another note.
      if (path === '' || path === finding?.file) return false;
      const resolved = resolve(path, source);
      return resolved === null ? names.includes(keyOf(path)) : resolved === note;
    };
    const isNote = (path: string): boolean => paths.has(keyOf(path)) || resolve(path, source) !== null;
    const mentioned = findMentions(text, isNote, finding?.file).map(({ path }) => path);
    const [from, to] = mentioned;
    if (from && to && MOVED.test(tag ?? '') && isThis(to) && !paths.has(keyOf(from))) {
      paths.add(keyOf(from));
      names.push(nameOf(keyOf(from)));
    }
    return mentioned.some(isThis);
  };
}

/** Every line, of every year, that names the note by its path or by a link. */
export async function noteHistory(vault: VaultAccess, note: string, resolve: Resolve): Promise<NoteHistory> {
  const history: NoteHistory = { blocks: [], failures: [] };
  const isAbout = noteTracker(note, resolve);
  for (const { file } of await listYearLogs(vault)) {
    const text = await vault.files.read(file).catch((error: unknown) => {
      history.failures.push(messageOf(error));
      return null;
    });
    for (const block of newestFirst(
      await readToEnd(vault, createEventReader(file, redactLines(text ?? ''))),
    )) {
      const lines = block.lines.filter((line) => isAbout(line, file));
      if (lines.length > 0) history.blocks.push({ ...block, lines });
      await vault.yieldToUi();
    }
  }
  return history;
}
