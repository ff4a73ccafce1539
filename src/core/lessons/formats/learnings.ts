/** `.learnings/LEARNINGS.md` and `ERRORS.md`: a numbered heading for each entry, with subheadings as its fields. */
import { nameOf } from '../../files/paths.ts';
import type { Section } from '../../markdown/sections.ts';
import { isDay } from '../../text/dates.ts';
import type { Entry, LessonDocument } from '../entries/entry.ts';
import type { LessonFormat, NewEntry } from '../entries/format.ts';
import { passageLines } from '../entries/passage.ts';
import { captionOf, sectionEntry, type ReadingPlace } from '../entries/read-entry.ts';
import { MARK_IN_PLACE } from '../entries/retirement.ts';
import { addInOrder, fieldBlocks, PARAGRAPH, spaced, without } from '../entries/write-entry.ts';

const HEADING = /^\[((?:LRN|ERR|FEAT)-(\w{4})(\w\w)(\w\w)-\w+)\]\s*/i;

export const learnings: LessonFormat = {
  name: 'learnings',
  readSection: readLearning,
  write: writeLearning,
  kinds: [],
  reviewed: [],
  retirement: MARK_IN_PLACE,
};

/** The entry under a `[LRN-20260314-001] category` heading, or null for any other heading. */
function readLearning(place: ReadingPlace, section: Section): Entry[] | null {
  const match = HEADING.exec(section.title);
  if (!match) return null;
  const [prefix, ownId = null, ...day] = match;
  const dated = isDay(day.join('-')) ? { date: { value: day.join('-'), span: null }, warning: null } : null;
  const caption = { ...captionOf(place.outline, section), title: '', dated: null, month: undefined };
  const entry = sectionEntry({ ...place, format: learnings, dated }, section, caption);
  const rest = section.title.slice(prefix.length);
  const hasSummary = entry.fields.some(({ key, value }) => key === 'title' && value !== '');
  const title = !hasSummary && /\s/.test(rest) ? { value: rest, span: null } : entry.title;
  return [{ ...entry, ownId, title, idWords: title === entry.title ? entry.idWords : undefined }];
}

function writeLearning({ path, outline, entries }: LessonDocument, { values, day }: NewEntry): string {
  const isError = /^errors/i.test(nameOf(path));
  const stem = `${isError ? 'ERR' : 'LRN'}-${day.replaceAll('-', '')}-`;
  const used = entries.map(({ ownId }) =>
    ownId?.startsWith(stem) ? Number(ownId.slice(stem.length)) || 0 : 0,
  );
  const number = String(used.reduce((a, b) => Math.max(a, b), 0) + 1).padStart(3, '0');
  const others = { ...without(values, 'wentWrong', 'fix'), date: day };
  const part = (heading: string, text: string | undefined): string[] =>
    text ? [`### ${heading}`, ...passageLines(text, { indent: 0, inline: false })] : [];
  const lines = spaced([
    [`## [${stem}${number}] correction`],
    fieldBlocks(others, { ...PARAGRAPH, close: '**:' }, { date: 'Logged' }).flat(),
    part('Summary', values.title),
    part(isError ? 'Error' : 'Details', values.wentWrong),
    part(isError ? 'Suggested Fix' : 'Suggested Action', values.fix),
  ]);
  return addInOrder(
    outline,
    entries.filter(({ heading }) => heading !== null),
    day,
    lines,
  );
}
