/** A skill that a promotion wrote. The whole file is one rule, and its section "From lessons" holds our lines. */
import { folderOf, nameOf } from '../../files/paths.ts';
import { inlineLinks } from '../../markdown/inline-links.ts';
import { readProperties } from '../../markdown/properties.ts';
import { findSection, trimRange, type LineRange, type Section } from '../../markdown/sections.ts';
import { Refusal } from '../../refusal.ts';
import { setHistory } from '../entries/edit-entry.ts';
import { toField, type Entry, type EntryField, type Passage } from '../entries/entry.ts';
import type { LessonFormat } from '../entries/format.ts';
import { freeId } from '../entries/ids.ts';
import { readPassage } from '../entries/passage.ts';
import { toEntry, type ReadingPlace } from '../entries/read-entry.ts';
import { readBody } from '../entries/read-fields.ts';
import { MARK_IN_PLACE } from '../entries/retirement.ts';
import { readLinks } from '../links.ts';
import { isAnySkillFile, isRetiredSkillFile, OWN_SKILL } from './file-names.ts';

export const SOURCES_TITLE = 'From lessons';
const GUARD_WARNING = 'Hooks do not read skills, so its guard never fires. Add the guard to a source lesson.';

export const skill: LessonFormat = {
  name: 'skill',
  readFile: readSkill,
  write: ({ path }) => {
    throw new Refusal(`${path} is a skill, and takes no lesson. Choose another file.`, 'file');
  },
  kinds: [],
  editableFields: [],
  reviewed: [],
  isLoadedOnDemand: true,
  retirement: {
    // Agents go by the file's name alone, so a mark retires nothing by itself.
    read: (entry) => entry.retired && MARK_IN_PLACE.read(entry),
    mark: (_entry, day, reason) => [setHistory('retired', `${day}: ${reason}`)],
    unmark: [setHistory('retired', '')],
    leavesFile: true,
    renamesFile: true,
  },
};

export function isSourcesSection({ title }: Section): boolean {
  return title.toLowerCase() === SOURCES_TITLE.toLowerCase();
}

export function skillName(path: string): string {
  return nameOf(folderOf(path));
}

/** A promotion links to a lesson by its id, or by its heading and with a label. */
function linksToLesson({ value }: Passage): boolean {
  return (
    readLinks(value).some(({ id }) => id !== null) ||
    inlineLinks(value, false).some(({ subpath, alias }) => subpath !== '' && alias !== null)
  );
}

function readSkill(place: ReadingPlace, root: Section): Entry[] | null {
  if (!isAnySkillFile(place.path)) return null;
  const entry = skillName(place.path) === OWN_SKILL ? null : skillEntry(place, root);
  if (entry) return [entry];
  // Any other skill is read only if the user has added it to the sources.
  return place.role === null ? [] : null;
}

/** Null unless a promotion wrote the file. */
function skillEntry({ outline, path }: ReadingPlace, root: Section): Entry | null {
  const section = findSection(root, isSourcesSection);
  if (!section) return null;
  const { fields, prose } = readBody(outline, section.body);
  const sources = prose.filter(linksToLesson);
  if (sources.length === 0) return null;

  const properties = readProperties(outline);
  const heading = root.children.find((child) => child.level === 1 && child !== section);
  const name = properties.find((property) => property.name === 'name')?.value || skillName(path);
  const passageIn = (range: LineRange): Passage[] => {
    const { start, end } = trimRange(outline, range);
    return start < end ? [readPassage(outline, { start, end }, 0, 0)] : [];
  };
  const top = outline.lines.findIndex(({ kind }) => kind !== 'frontmatter' && kind !== 'blank');
  const body = {
    fields: [
      ...properties
        .filter((property) => property.name === 'description')
        .map((property): EntryField => ({
          ...toField({ ...property, indent: 0, inline: true }, 'Description', null, null),
          within: 'property',
        })),
      ...sources.map((list): EntryField => ({ ...toField(list, 'From', 'from', null), within: 'paragraph' })),
      ...fields.map((field) => (field.key === 'guard' ? { ...field, key: null } : field)),
    ],
    prose: [
      ...passageIn({ start: heading?.start === top ? heading.body.start : top, end: section.start }),
      ...prose.filter((passage) => !sources.includes(passage)),
      ...passageIn({ start: section.body.end, end: root.end }),
    ],
  };
  const entry = toEntry(
    { format: skill, dated: null },
    {
      shape: 'note',
      start: 0,
      end: trimRange(outline, root).end,
      bodyStart: section.body.start,
      heading: null,
    },
    body,
    { title: { value: heading?.title || name, span: null }, dated: null },
  );
  return {
    ...entry,
    head: section.body,
    // Without the path, the skill has one id for every agent, and wherever its folder is moved.
    madeId: freeId('', null, name),
    retired: isRetiredSkillFile(path) ? { value: { date: null, note: '' }, span: null } : null,
    warnings: fields.some(({ key }) => key === 'guard') ? [GUARD_WARNING] : [],
  };
}
