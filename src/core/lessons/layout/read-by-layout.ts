/** Reads a section that no format claims. Its layout says where the entries are. */
import { textIn, type Section } from '../../markdown/sections.ts';
import type { Entry } from '../entries/entry.ts';
import type { ReadSection } from '../entries/format.ts';
import { storedId } from '../entries/ids.ts';
import { forbiddingWords } from '../entries/prohibitions.ts';
import { sectionEntry, type ReadingPlace } from '../entries/read-entry.ts';
import { isStory } from '../fields.ts';
import type { Reason } from '../left-out.ts';
import { isStatement } from './heading-words.ts';
import { isOurLine, type Piece } from './pieces.ts';
import { readPieces } from './read-pieces.ts';
import {
  asideOf,
  cluesOf,
  isFileTitle,
  isListed,
  isOneLesson,
  isUntitled,
  subheadingsAreFields,
  type Clues,
} from './section-layout.ts';

/** With this many characters, the text above a list of plain bullets is a lesson too, and no introduction. */
const STORY_LENGTH = 300;

export function readByLayout(place: ReadingPlace, section: Section, readChild: ReadSection): Entry[] {
  const clues = cluesOf(place, section);
  const aside = asideOf(clues);
  const hasChildren = section.children.length > 0;
  if (!aside && (hasChildren ? subheadingsAreFields(clues) : isOneLesson(place, clues)))
    return [headedEntry(place, clues)];

  const inner = placeUnder(place, clues);
  const nested = section.children.flatMap((child) => readChild(placeOfChildren(inner, section), child));
  const isEntryAbove = hasChildren && (clues.fields.length > 1 || clues.pieces.some(isOurLine));
  const own =
    isEntryAbove && isOneLesson(place, clues)
      ? [headedEntry(place, above(clues, section.body.end))]
      : readText(place, inner, clues);
  return aside ? despiteAside(place, section, aside, [...own, ...nested]) : [...own, ...nested];
}

/** What the entries under a heading inherit from it. */
export function placeUnder(place: ReadingPlace, { section, caption }: Clues): ReadingPlace {
  const forbiddenBy = forbiddingWords(section.title, place.forbiddenBy);
  return { ...place, dated: caption.dated ?? place.dated, forbiddenBy };
}

/** A file's title, such as "Mistakes to avoid", forbids nothing: its lessons may just as well say what to do. */
export function placeOfChildren(inner: ReadingPlace, { level }: Section): ReadingPlace {
  return level > 1 ? inner : { ...inner, forbiddenBy: undefined };
}

/** Entries get appended under whatever heading came last, so some count even under "Template" or "Index". */
export function despiteAside(
  place: ReadingPlace,
  section: Section,
  aside: Reason,
  entries: readonly Entry[],
): Entry[] {
  place.leaveOut(section, aside);
  const listsDates = aside === 'timeline' || aside === 'index';
  return entries.filter(
    (entry) =>
      storedId(entry) !== undefined ||
      entry.retired !== null ||
      (entry.date.span !== null && (!listsDates || (entry.heading !== null && entry.fields.some(isStory)))),
  );
}

function headedEntry(place: ReadingPlace, { section, caption }: Clues): Entry {
  return sectionEntry(place, section, caption);
}

/** The section as if it ended at this line. */
function above(clues: Clues, end: number): Clues {
  const { section } = clues;
  return { ...clues, section: { ...section, end, body: { ...section.body, end }, children: [] } };
}

/** The lessons in the text between a heading and its first subheading, where the heading names their subject. */
function readText(place: ReadingPlace, inner: ReadingPlace, clues: Clues): Entry[] {
  const { section, pieces } = clues;
  const entries = readPieces(inner, pieces, section.level <= 1);
  const end = entries[0]?.start ?? section.body.end;
  const opening = pieces.filter((piece) => piece.end <= end);
  if (tellsStory(clues, opening)) return [headedEntry(place, above(clues, end)), ...entries];
  if (entries.length + section.children.length > 0)
    place.leaveOut({ start: section.body.start, end }, 'introduction');
  return entries;
}

/** Whether the text above a subject's lessons is too much for an introduction, and so is a lesson itself. */
function tellsStory(clues: Clues, opening: readonly Piece[]): boolean {
  const { outline, section, caption, pieces } = clues;
  if (isFileTitle(clues) || opening.length === 0 || opening.some(isListed)) return false;
  if (opening.some(isOurLine)) return true;
  const next = pieces[opening.length];
  const isOverDetails = next ? next.bold === null : isStatement(caption.title);
  const { length } = textIn(outline, { start: section.body.start, end: opening.at(-1)?.end ?? 0 });
  return isOverDetails && !isUntitled(clues) && length >= STORY_LENGTH;
}
