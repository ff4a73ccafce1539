/** The two readings by Markdown structure alone, for a person who has said what one lesson is. */
import type { Section } from '../../markdown/sections.ts';
import { checkEntryCount } from '../../text/limits.ts';
import type { Entry } from '../entries/entry.ts';
import type { ReadSection } from '../entries/format.ts';
import { keyOfLabel } from '../entries/labels.ts';
import { captionOf, itemEntry, sectionEntry, type ReadingPlace } from '../entries/read-entry.ts';
import { isStory } from '../fields.ts';
import { isStatement } from './heading-words.ts';
import { isOurLine, type Piece } from './pieces.ts';
import { despiteAside, placeOfChildren, placeUnder } from './read-by-layout.ts';
import {
  asideOf,
  cluesOf,
  isFileTitle,
  isMarked,
  isUntitled,
  subheadingsAreFields,
  type Clues,
} from './section-layout.ts';

/** Each top-level list item is a lesson. Under a heading that has no list, each paragraph is. */
export function readAsBullets(place: ReadingPlace, section: Section, readChild: ReadSection): Entry[] {
  const clues = cluesOf(place, section);
  const inner = placeUnder(place, clues);
  const isBullet = (piece: Piece): boolean => piece.kind === 'item' && !isOurLine(piece);
  const takesParagraphs = section.children.length === 0 && !clues.pieces.some(isBullet);
  const ranges: Piece[] = [];
  for (const piece of clues.pieces) {
    const last = ranges.at(-1);
    const isParagraph =
      takesParagraphs && piece.kind === 'paragraph' && last?.end !== piece.start && !isOurLine(piece);
    if (isBullet(piece) || isParagraph) checkEntryCount(place.path, ranges.push({ ...piece }));
    else if (last && takesParagraphs) last.end = piece.end;
  }
  return withChildren(
    place,
    clues,
    ranges.map((range) => itemEntry(inner, range)),
    readChild,
  );
}

/** Each heading is a lesson, unless it only stands over other headings. */
export function readAsHeadings(place: ReadingPlace, section: Section, readChild: ReadSection): Entry[] {
  const clues = cluesOf(place, section);
  const isEntry =
    section.level > 0 &&
    !asideOf(clues) &&
    (section.children.length === 0 ? clues.pieces.length > 0 || !isUntitled(clues) : ownsSubheadings(clues));
  return isEntry ? [sectionEntry(place, section, clues.caption)] : withChildren(place, clues, [], readChild);
}

function ownsSubheadings(clues: Clues): boolean {
  const { outline, section, caption } = clues;
  if (subheadingsAreFields(clues)) return true;
  const [first = section] = section.children;
  if (isFileTitle(clues) || isUntitled(clues) || isMarked(captionOf(outline, first))) return false;
  const hasField = section.children.some(({ title }) => isStory({ key: keyOfLabel(title) }));
  return hasField || isMarked(caption) || isStatement(caption.title);
}

function withChildren(place: ReadingPlace, clues: Clues, own: Entry[], readChild: ReadSection): Entry[] {
  const { section } = clues;
  const inner = placeOfChildren(placeUnder(place, clues), section);
  const entries = [...own, ...section.children.flatMap((child) => readChild(inner, child))];
  const aside = asideOf(clues);
  return aside ? despiteAside(place, section, aside, entries) : entries;
}
