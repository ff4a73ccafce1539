/** Cutting an entry out of a file, and pasting it elsewhere with its lines unchanged. */
import { isContent, linesIn } from '../../markdown/sections.ts';
import type { Settings } from '../../settings/settings.ts';
import type { VaultAccess } from '../../vault/access.ts';
import { applyEdits, type Edit } from '../../vault/edits.ts';
import { parseLessonFile, type ParsedFile } from '../catalog/parse.ts';
import { removeLines } from '../entries/edit-entry.ts';
import type { Entry } from '../entries/entry.ts';
import type { Lesson } from '../lesson.ts';
import {
  checkOthers,
  findEntry,
  lessonAfter,
  locate,
  misread,
  runSteps,
  storeId,
  type Located,
  type Step,
} from './checked-change.ts';

/** The file without the entry. */
export function cutEntry(settings: Settings, { file, entry }: Located): ParsedFile {
  const isLast = entry.shape !== 'item' || !isContent(file.outline.lines[entry.end]);
  const rest = parseLessonFile(settings, file.path, removeLines(file.outline, entry, isLast));
  if (rest.entries.length !== file.entries.length - 1) throw misread(rest);
  return rest;
}

/** Returns `text`. It is refused unless it holds the pasted entry, and every other lesson of `before` unchanged. */
export function checkPasted(
  settings: Settings,
  before: ParsedFile,
  text: string,
  { lesson }: Located,
): string {
  const after = parseLessonFile(settings, before.path, text);
  if (!findEntry(after, lesson.entryId)) throw misread(after);
  checkOthers(before, after, lesson.entryId);
  return text;
}

export function cutEntryEdit(settings: Settings, lesson: Lesson): Edit {
  return {
    path: lesson.file,
    change: (text) => cutEntry(settings, locate(settings, lesson, text)).outline.text,
  };
}

/**
 * Moves an entry to another file, after running `steps` on it. `paste` returns that file's text with the lines added.
 * The entry is copied before it is cut, so an interrupted move can be run again.
 */
export async function moveLesson(
  vault: VaultAccess,
  lesson: Lesson,
  steps: readonly Step[],
  { path, opening = '' }: { path: string; opening?: string },
  paste: (target: ParsedFile, entry: Entry, lines: string[]) => string,
): Promise<Lesson> {
  const { settings } = vault;
  const changes = await applyEdits(vault, async () => {
    const located = locate(settings, lesson, await vault.files.read(lesson.file));
    const ready = runSteps(settings, located, [...steps, storeId]);
    const change = (text: string | null): string | null => {
      const target = parseLessonFile(settings, path, text?.trim() ? text : `${text ?? ''}${opening}`);
      if (findEntry(target, lesson.entryId)) return null;
      const pasted = paste(target, ready.entry, linesIn(ready.file.outline, ready.entry));
      return checkPasted(settings, target, pasted, ready);
    };
    return [{ path, change }, cutEntryEdit(settings, lesson)];
  });
  return lessonAfter(settings, changes, lesson, path);
}
