import type { KeywordRow } from '../../markdown/keyword-rows.ts';
import type { Outline } from '../../markdown/outline.ts';
import { scan } from '../../markdown/scan.ts';
import { findSection, sectionTree, type Section } from '../../markdown/sections.ts';
import type { Problem } from '../../refusal.ts';
import type { Settings } from '../../settings/settings.ts';
import { isStory, type Document, type Entry } from '../entries/entry.ts';
import { matchLabel } from '../entries/labels.ts';
import type { Place } from '../entries/read-entry.ts';
import { isTemplate } from '../entries/templates.ts';
import { isHardWon } from '../formats/hard-won.ts';
import { readLearning } from '../formats/learnings.ts';
import { isLessonsMd, readShelf } from '../formats/lessons-md.ts';
import { readRows } from '../formats/row.ts';
import { isRules, readRules } from '../formats/rule.ts';
import { readFreeForm, type ReadSection } from '../layout/read-by-layout.ts';
import { roleOf } from './lesson-files.ts';

/** Finds the entries of a file, in whichever formats it mixes. */
export function readDocument(
  settings: Settings,
  path: string,
  text: string,
): Document & { problems: Problem[] } {
  const outline = scan(text);
  demoteAccidentalHeadings(outline);
  const root = sectionTree(outline);
  const role = roleOf(settings, path);
  const place: Place = {
    outline,
    format: role === 'ledger' || role === 'drafts' ? 'ledger' : 'free-form',
    dated: null,
  };

  const hasOwnSections =
    role === null && findSection(root, (each) => isRules(each) || isHardWon(each)) !== null;
  if (role === 'instructions' || role === 'memory' || hasOwnSections) {
    return { path, outline, root, entries: lessonsOnly(readOwnSections(place, root)), problems: [] };
  }
  const { rows, entries: rowEntries, problems } = readRows(path, outline);
  const shelves = place.format !== 'ledger' && isLessonsMd(outline, root);
  const read: ReadSection = (here, section) =>
    (shelves ? readShelf(here, section) : null) ??
    readLearning(here, section) ??
    readRules(here, section) ??
    readFreeForm(here.format !== 'ledger' && isHardWon(section) ? asHardWon(here) : here, section, read);
  const others = read({ ...place, outline: withoutRows(outline, rows) }, root);
  const entries = lessonsOnly(withoutRowHeadings(outline, others, rows));
  return {
    path,
    outline,
    root,
    entries: [...entries, ...rowEntries].sort((a, b) => a.start - b.start),
    problems,
  };
}

function asHardWon(place: Place): Place {
  return { ...place, format: 'hard-won' };
}

function lessonsOnly(entries: readonly Entry[]): Entry[] {
  return entries.filter((entry) => entry.format === 'rule' || !isTemplate(entry));
}

function readOwnSections(place: Place, section: Section): Entry[] {
  const read: ReadSection = (here, child) => readRules(here, child) ?? readFreeForm(here, child, read);
  // Level 1 marks a title, which is never an entry itself.
  if (isHardWon(section)) return readFreeForm(asHardWon(place), { ...section, level: 1 }, read);
  return readRules(place, section) ?? section.children.flatMap((child) => readOwnSections(place, child));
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

/** The outline as the other formats see it: rows, and the fences around them, are comments. */
function withoutRows(outline: Outline, rows: readonly KeywordRow[]): Outline {
  if (rows.length === 0) return outline;
  const lines = [...outline.lines];
  for (const row of rows) {
    const start = lines[row.start - 1]?.kind === 'fence' ? row.start - 1 : row.start;
    const end = lines[row.end]?.kind === 'fence' ? row.end + 1 : row.end;
    lines.slice(start, end).forEach((line, offset) => (lines[start + offset] = { ...line, kind: 'comment' }));
  }
  return { ...outline, lines };
}

/** A heading over rows only files them, unless it tells a story of its own. */
function withoutRowHeadings(
  { lines }: Outline,
  entries: readonly Entry[],
  rows: readonly KeywordRow[],
): Entry[] {
  const rowStarts = new Set(rows.map(({ start }) => start));
  const isOverRow = ({ start, end }: Entry): boolean => {
    for (let at = start; at < end || (at < lines.length && lines[at]?.kind !== 'heading'); at++) {
      if (rowStarts.has(at)) return true;
    }
    return false;
  };
  return entries.filter((entry) => entry.heading === null || entry.fields.some(isStory) || !isOverRow(entry));
}
