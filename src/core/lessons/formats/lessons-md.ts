import type { Outline } from '../../markdown/outline.ts';
import { findSection, sectionTree, type Section as HeadingSection } from '../../markdown/sections.ts';
import { replaceLines } from '../../markdown/splice.ts';
import { sameWords } from '../../text/sentences.ts';
import type { Document, Entry } from '../entries/entry.ts';
import { escapeHeading } from '../entries/escape.ts';
import { PROHIBITION } from '../entries/prohibitions.ts';
import { captionOf, sectionEntry, type Place } from '../entries/read-entry.ts';
import { addBeside, addInOrder, addToSection, BULLET, fieldBlocks, spaced } from '../entries/write-entry.ts';
import { readItems } from '../layout/read-by-layout.ts';
import type { FieldKey, Section } from '../lesson.ts';
import type { NewEntry } from './format.ts';

type Shelf = Section | 'retired';

export const SHELF_TITLES: Record<Shelf, string> = {
  'do-not': 'DO NOT',
  pitfall: 'PITFALLS',
  success: 'SUCCESS PATTERNS',
  retired: 'RETIRED',
};

const LABELS: Record<Section, Partial<Record<FieldKey, string>>> = {
  'do-not': { cause: 'Why', fix: 'Use instead', date: 'First seen', tags: 'Tags' },
  pitfall: { wentWrong: 'What happens', fix: 'Fix', applies: 'Context', date: 'First seen', tags: 'Tags' },
  success: { wentWrong: 'Result', fix: 'How', date: 'First seen', tags: 'Tags' },
};

function shelfNamed(title: string): Shelf | null {
  const name = title
    .replace(/[^a-z]+/gi, ' ')
    .trim()
    .toUpperCase();
  return (Object.keys(SHELF_TITLES) as Shelf[]).find((shelf) => SHELF_TITLES[shelf] === name) ?? null;
}

export function findShelf(root: HeadingSection, shelf: Shelf): HeadingSection | null {
  return findSection(root, ({ level, title }) => level <= 2 && shelfNamed(title) === shelf);
}

/** Many a free-form file has a "Pitfalls" heading, so that one alone does not make the format. */
export function isLessonsMd(outline: Outline, root: HeadingSection): boolean {
  if (/^lessons_version\s?:/im.test(outline.text.slice(0, 500))) return true;
  const shelves = (['do-not', 'pitfall', 'success'] as const).map((shelf) => findShelf(root, shelf));
  const isFilled = [...shelves, findShelf(root, 'retired')].some((shelf) => shelf?.children.length);
  const hasOwnName = shelves[0] !== null || shelves[2] !== null || shelves[1]?.title === SHELF_TITLES.pitfall;
  return (isFilled && hasOwnName) || !shelves.includes(null);
}

/** The section that an entry's own wording belongs in, for when it stands under another. */
export function sectionByWording({ title, fields }: Pick<Entry, 'title' | 'fields'>): Section {
  const stored = shelfNamed(fields.find(({ key }) => key === 'section')?.value ?? '');
  if (stored && stored !== 'retired') return stored;
  const has = (label: string): boolean => fields.some((field) => sameWords(field.label, label));
  if (has('result') || has('how')) return 'success';
  return has('use instead') || /^do\snot\b/i.test(title.value) ? 'do-not' : 'pitfall';
}

/** The entries of one of the format's sections, or null when the heading is not one of them. */
export function readShelf(place: Place, section: HeadingSection): Entry[] | null {
  const shelf = section.level <= 2 ? shelfNamed(section.title) : null;
  if (!shelf) return null;
  const here: Place = {
    ...place,
    format: 'lessons-md',
    ...(shelf === 'do-not' && { forbiddenBy: SHELF_TITLES[shelf] }),
  };
  const headed = section.children.map((child) => {
    // The heading is the title as it stands: this format puts no date or number there.
    const from = captionOf(place.outline, { ...child, title: '' }).span.from;
    const caption = {
      title: child.title,
      span: { from, to: from + child.title.length },
      dated: null,
      numbered: false,
    };
    return sectionEntry(here, child, caption);
  });
  const retired = { value: { date: null, note: '' }, span: null };
  return [...readItems(here, section.body), ...headed].map((entry) =>
    shelf === 'retired'
      ? { ...entry, section: sectionByWording(entry), retired: entry.retired ?? retired }
      : { ...entry, section: shelf },
  );
}

export function lessonsMdSkeleton(project: string, day: string): string[] {
  const head = [
    '---',
    'lessons_version: "1.0"',
    `created: "${day}"`,
    `project: ${JSON.stringify(project)}`,
    '---',
  ];
  const shelves = (['do-not', 'pitfall', 'success'] as const).map((shelf) => [`## ${SHELF_TITLES[shelf]}`]);
  return spaced([head, ['# Lessons Learned'], ...shelves]);
}

/** Puts an entry's lines at the end of a section. A missing one is made, with RETIRED staying last. */
export function shelve(outline: Outline, shelf: Shelf, lines: string[]): string {
  const root = sectionTree(outline);
  const section = findShelf(root, shelf);
  const retired = findShelf(root, 'retired');
  const heading = `## ${SHELF_TITLES[shelf]}`;
  if (section || !retired) return addToSection(outline, section, heading, lines);
  return replaceLines(outline, retired.start, retired.start, [heading, '', ...lines, '']);
}

/** Puts a restored entry back, above the first one of its section that was seen later. */
export function reshelve(document: Document, entry: Entry, lines: string[]): string {
  const section = entry.section ?? sectionByWording(entry);
  const day = entry.date.value;
  const later = shelved(document, section).find(({ date }) => day !== null && (date.value ?? '') > day);
  return later
    ? addBeside(document.outline, later, 'before', lines)
    : shelve(document.outline, section, lines);
}

function shelved({ entries }: Document, section: Section): Entry[] {
  return entries.filter((entry) => entry.section === section && entry.heading !== null && !entry.retired);
}

export function titleFor(section: Section, title: string): string {
  return section === 'do-not' && !/^avoid\b/i.test(title)
    ? `DO NOT ${title.replace(PROHIBITION, '')}`
    : title;
}

export function sectionForTitle(title: string): Section {
  return PROHIBITION.test(title) ? 'do-not' : 'pitfall';
}

export function writeLessonsMdEntry(document: Document, { values, day, section }: NewEntry): string {
  const shelf = section ?? sectionForTitle(values.title);
  const fields = fieldBlocks(shelf === 'do-not' ? { ...values, date: day } : values, BULLET, LABELS[shelf]);
  const lines = spaced([[`### ${escapeHeading(titleFor(shelf, values.title))}`], fields.flat()]);
  const neighbours = shelved(document, shelf);
  if (neighbours.length > 0) return addInOrder(document.outline, neighbours, day, lines);
  return shelve(document.outline, shelf, lines);
}
