import type { Outline } from '../../markdown/outline.ts';
import { scan } from '../../markdown/scan.ts';
import { findSection, sectionTree, type LineRange, type Section } from '../../markdown/sections.ts';
import type { Problem } from '../../refusal.ts';
import type { Settings } from '../../settings/settings.ts';
import { checkEntryCount, checkLineCount } from '../../text/limits.ts';
import type { Entry, LessonDocument } from '../entries/entry.ts';
import type { LessonFormat, ReadSection } from '../entries/format.ts';
import { matchLabel } from '../entries/labels.ts';
import type { ReadingPlace } from '../entries/read-entry.ts';
import { attachRowNotes, withoutRowNotes } from '../entries/row-notes.ts';
import { tableEntries } from '../entries/table-rows.ts';
import { isTemplate } from '../entries/templates.ts';
import { isStory } from '../fields.ts';
import { FALLBACK_FORMAT, formatOf, FORMATS } from '../formats/index.ts';
import { noteEntries } from '../formats/note.ts';
import { readByLayout } from '../layout/read-by-layout.ts';
import { fileRule, isSharedFile, readingOf } from './lesson-files.ts';
import { isOnlyHistory } from './lines-not-in-force.ts';

/** Finds the entries of a file, in whichever formats it mixes. */
export function findEntries(
  settings: Settings,
  path: string,
  text: string,
): LessonDocument & { problems: Problem[] } {
  checkLineCount(path, text);
  const outline = scan(text);
  demoteAccidentalHeadings(outline);
  const root = sectionTree(outline);
  const rule = fileRule(settings, path);
  const named = rule ? formatOf(rule) : FALLBACK_FORMAT;
  const strict = named.isStrict ? named : null;
  const fileFormat = strict ?? recognizedFormat({ outline, root }) ?? formatByName(named);
  const role = rule?.role ?? null;
  const place: ReadingPlace = {
    outline: withoutRowNotes(outline),
    path,
    role,
    fileFormat,
    format: strict ?? FALLBACK_FORMAT,
    dated: null,
  };

  const isShared = role ? isSharedFile(role) : findSection(root, (section) => isOwnSection(section, path));
  const { as } = readingOf(settings, path);
  const asNote =
    role === 'note' || (!isShared && !strict && !as) ? noteEntries(place, root, role !== 'note') : [];
  if (asNote.length > 0 || role === 'note' || role === 'possible-note')
    return { path, outline, root, entries: asNote, problems: attachRowNotes(path, outline, asNote) };
  const found =
    as === 'table'
      ? { entries: withoutTemplates(tableEntries(place, root, true)), problems: [] }
      : isShared
        ? { entries: withoutTemplates(readOwnSections(place, root)), problems: [] }
        : readWholeFile(place, root);
  checkEntryCount(path, found.entries.length);
  const entries = found.entries.filter((entry) => !isOnlyHistory(entry));
  return {
    path,
    outline,
    root,
    entries,
    problems: [...found.problems, ...attachRowNotes(path, outline, entries)],
  };
}

function readWholeFile(place: ReadingPlace, root: Section): { entries: Entry[]; problems: Problem[] } {
  const { path, outline } = place;
  const blocks = FORMATS.flatMap(({ readBlocks }) => readBlocks?.(path, outline) ?? []);
  const ranges = blocks.flatMap((block) => block.ranges);
  const sections = readAnySection({ ...place, outline: withoutBlocks(outline, ranges) }, root);
  const entries = [
    ...withoutTemplates(withoutBlockHeadings(outline, sections, ranges)),
    ...blocks.flatMap((block) => block.entries),
  ].sort((a, b) => a.start - b.start);
  return { entries, problems: blocks.flatMap((block) => block.problems) };
}

/** The format that a file's content shows it to have, if any. */
export function recognizedFormat({
  outline,
  root,
}: Pick<LessonDocument, 'outline' | 'root'>): LessonFormat | undefined {
  return FORMATS.find(({ recognizesFile }) => recognizesFile?.(outline, root));
}

/** The format that the file's name suggests. A format with `recognizesFile` goes by the content alone. */
function formatByName(named: LessonFormat): LessonFormat {
  return named.recognizesFile ? FALLBACK_FORMAT : named;
}

/** Offers each section to the formats in turn. One that none of them claims is read by its layout. */
function sectionReader(formats: readonly LessonFormat[]): ReadSection {
  const read: ReadSection = (place, section) => {
    for (const { readSection } of formats) {
      const entries = readSection?.(place, section, read);
      if (entries) return entries;
    }
    return readByLayout(place, section, read);
  };
  return read;
}

const readAnySection = sectionReader(FORMATS);
const readOwnSection = sectionReader(FORMATS.filter((format) => format.isOwnSection));

function isOwnSection(section: Section, path: string): boolean {
  return FORMATS.some((format) => format.isOwnSection?.(section, path));
}

/** For a file such as MEMORY.md, in which only the sections that a format owns are lessons. */
function readOwnSections(place: ReadingPlace, section: Section): Entry[] {
  // At level 1 a heading is a title, and is never taken for an entry itself.
  if (isOwnSection(section, place.path)) return readOwnSection(place, { ...section, level: 1 });
  return section.children.flatMap((child) => readOwnSections(place, child));
}

/** An instruction stays even if it looks like a template, because agents obey it all the same. */
function withoutTemplates(entries: readonly Entry[]): Entry[] {
  return entries.filter((entry) => entry.format.retirement.leavesFile || !isTemplate(entry));
}

/** A `---` straight under a paragraph makes it a heading in Markdown, but its writer meant a divider. */
function demoteAccidentalHeadings({ lines }: Outline): void {
  lines.forEach((underline, at) => {
    if (underline.kind !== 'underline') return;
    const [above, title] = [lines[at - 2], lines[at - 1]?.text ?? ''];
    const standsAlone = !above || above.kind === 'blank' || above.kind === 'frontmatter';
    if (standsAlone && title.length < 100 && !/[.。]\s*$/.test(title) && !matchLabel(title)) return;
    underline.kind = 'rule';
    for (let line = lines[--at]; line?.kind === 'heading' && !/^\s*#/.test(line.text); line = lines[--at]) {
      Object.assign(line, { kind: 'text', level: 0 });
    }
  });
}

/** The outline as the other formats see it: blocks, and the fences around them, are comments. */
function withoutBlocks(outline: Outline, blocks: readonly LineRange[]): Outline {
  if (blocks.length === 0) return outline;
  const lines = [...outline.lines];
  for (const block of blocks) {
    const start = lines[block.start - 1]?.kind === 'fence' ? block.start - 1 : block.start;
    const end = lines[block.end]?.kind === 'fence' ? block.end + 1 : block.end;
    lines.slice(start, end).forEach((line, offset) => (lines[start + offset] = { ...line, kind: 'comment' }));
  }
  return { ...outline, lines };
}

/** A heading above blocks only groups them. It is a lesson itself only if it has a lesson's fields. */
function withoutBlockHeadings(
  { lines }: Outline,
  entries: readonly Entry[],
  blocks: readonly LineRange[],
): Entry[] {
  const blockStarts = new Set(blocks.map(({ start }) => start));
  const isOverBlock = ({ start, end }: Entry): boolean => {
    for (let at = start; at < end || (at < lines.length && lines[at]?.kind !== 'heading'); at++) {
      if (blockStarts.has(at)) return true;
    }
    return false;
  };
  return entries.filter(
    (entry) => entry.heading === null || entry.fields.some(isStory) || !isOverBlock(entry),
  );
}
