/** Reads a section that no format claims. Its layout says where the entries are. */
import { contentOf } from '../../markdown/scan.ts';
import { isContent, lineAt, listItems, type LineRange, type Section } from '../../markdown/sections.ts';
import { checkEntryCount } from '../../text/limits.ts';
import type { Entry } from '../entries/entry.ts';
import type { ReadSection } from '../entries/format.ts';
import { forbiddingWords } from '../entries/prohibitions.ts';
import { fieldsEntry, itemEntry, sectionEntry, type ReadingPlace } from '../entries/read-entry.ts';
import { tableEntries } from '../entries/table-rows.ts';
import { isTemplate } from '../entries/templates.ts';
import { isStory } from '../fields.ts';
import { cluesOf, fieldRuns, layoutOf, openedParagraphs } from './section-layout.ts';

const LINK_ONLY = /^(?:\[\[[^\]]*\]\]|\[[^\]]*\]\([^)]*\))$|^\[[^\]]*\]\(#/;

export function readByLayout(place: ReadingPlace, section: Section, readChild: ReadSection): Entry[] {
  const clues = cluesOf(place.outline, section);
  const inner = {
    ...place,
    dated: clues.caption.dated ?? place.dated,
    forbiddenBy: forbiddingWords(section.title, place.forbiddenBy),
  };
  // A file's title, such as "Mistakes to avoid", forbids nothing: its lessons may just as well say what to do.
  const forChildren = section.level > 1 ? inner : { ...inner, forbiddenBy: undefined };
  const readChildren = (): Entry[] => section.children.flatMap((child) => readChild(forChildren, child));

  const layout = layoutOf(clues);
  const isOneLesson = layout === 'entry' && (section.children.length > 0 || clues.fields.length > 0);
  const rows = isOneLesson || layout === 'housekeeping' ? [] : tableEntries(inner, section.body);
  if (rows.length > 0 && layout !== 'field-runs' && layout !== 'paragraphs')
    return [...rows, ...readItems(inner, section.body), ...readChildren()];

  switch (layout) {
    case 'entry':
      return [sectionEntry(place, section, clues.caption, clues.body)];
    case 'items':
      return readItems(inner, section.body);
    case 'field-runs':
      return fieldRuns(clues).map((range) => fieldsEntry(inner, range));
    case 'paragraphs': {
      const paragraphs = openedParagraphs(clues);
      const above = { start: section.body.start, end: paragraphs[0]?.start ?? section.body.end };
      return [...readItems(inner, above), ...paragraphs.map((range) => itemEntry(inner, range))];
    }
    case 'subsections': {
      const nested = readChildren();
      return [...itemsAbove(inner, section.body, nested), ...nested];
    }
    case 'housekeeping':
      // Entries get appended under whatever heading came last, so dated ones count even here.
      return [...readItems(inner, section.body), ...readChildren()].filter(hasOwnDate);
  }
}

export function readItems(place: ReadingPlace, range: LineRange): Entry[] {
  const { outline } = place;
  let [here, done] = [place, range.start];
  const items = listItems(outline, range);
  checkEntryCount(place.path, items.length);
  return items.flatMap((item) => {
    const { start, end } = item;
    const leadIn = outline.lines.slice(done, start).filter(isContent).at(-1)?.text;
    if (leadIn)
      here = /[:：][*_\s]{0,4}$/.test(leadIn)
        ? { ...place, forbiddenBy: forbiddingWords(leadIn, place.forbiddenBy) }
        : place;
    done = end;
    return end - start > 1 || !LINK_ONLY.test(contentOf(lineAt(outline, start))) ? itemEntry(here, item) : [];
  });
}

function hasOwnDate({ date }: Entry): boolean {
  return date.span !== null;
}

/** The lessons in a list above subheadings. A list with an introduction and no dates only describes the file. */
function itemsAbove(place: ReadingPlace, range: LineRange, nested: readonly Entry[]): Entry[] {
  const items = readItems(place, range);
  const isIntroduced = place.outline.lines.slice(range.start, items[0]?.start ?? range.start).some(isContent);
  const describeFile = isIntroduced && nested.some((entry) => !isTemplate(entry));
  const isMetadata = ({ start, fields: [first] }: Entry): boolean =>
    first?.start === start && !isStory(first);
  return items.filter((item) => !isMetadata(item) && (!describeFile || hasOwnDate(item)));
}
