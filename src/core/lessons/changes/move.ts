/** The retirements that move an entry: within a LESSONS.md, and back out of an archive. */
import { isContent, linesIn, trimRange } from '../../markdown/sections.ts';
import { appendBlock } from '../../markdown/splice.ts';
import type { Settings } from '../../settings/settings.ts';
import type { Edit } from '../../vault/edits.ts';
import { parseLessonFile, type ParsedFile } from '../catalog/parse.ts';
import { removeLines } from '../entries/edit-entry.ts';
import { findShelf, isLessonsMd, reshelve, shelve } from '../formats/lessons-md.ts';
import type { Lesson } from '../lesson.ts';
import { checkOthers, findEntry, locate, misread, type Located } from './checked-change.ts';

/** The file without the entry. */
function cutEntry(settings: Settings, { file, entry }: Located): ParsedFile {
  const isLast = entry.shape !== 'item' || !isContent(file.outline.lines[entry.end]);
  const rest = parseLessonFile(settings, file.path, removeLines(file.outline, entry, isLast));
  if (rest.entries.length !== file.entries.length - 1) throw misread(rest);
  return rest;
}

/** Returns `text`, if it holds the entry and every other lesson of `before` as it was. */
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

export function moveToRetired(settings: Settings, located: Located): string {
  const rest = cutEntry(settings, located);
  return checkPasted(
    settings,
    located.file,
    shelve(rest.outline, 'retired', linesIn(located.file.outline, located.entry)),
    located,
  );
}

export function moveFromRetired(settings: Settings, located: Located): string {
  let rest = cutEntry(settings, located);
  const shelf = findShelf(rest.root, 'retired');
  if (shelf && linesIn(rest.outline, shelf).slice(1).join('').trim() === '') {
    rest = parseLessonFile(
      settings,
      rest.path,
      removeLines(rest.outline, trimRange(rest.outline, shelf), true),
    );
  }
  return checkPasted(
    settings,
    located.file,
    reshelve(rest, located.entry, linesIn(located.file.outline, located.entry)),
    located,
  );
}

/** The target's text with an entry from elsewhere added as it stands. */
export function pasteEntry(settings: Settings, target: ParsedFile, located: Located): string {
  const lines = linesIn(located.file.outline, located.entry);
  const isShelved = located.entry.format === 'lessons-md' || isLessonsMd(target.outline, target.root);
  const text = isShelved ? reshelve(target, located.entry, lines) : appendBlock(target.outline, lines);
  return checkPasted(settings, target, text, located);
}

export function cutEdit(settings: Settings, lesson: Lesson): Edit {
  return {
    path: lesson.file,
    change: (text) => cutEntry(settings, locate(settings, lesson, text)).outline.text,
  };
}
