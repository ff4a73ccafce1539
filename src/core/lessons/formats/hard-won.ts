/** A numbered list under the heading "Hard-Won Lessons", usually in an agent's MEMORY.md. */
import { joinPath } from '../../files/paths.ts';
import { findSection, lineAt, type Section } from '../../markdown/sections.ts';
import type { Entry, LessonDocument } from '../entries/entry.ts';
import { escapeHeading } from '../entries/escape.ts';
import type { LessonFormat, NewEntry } from '../entries/format.ts';
import { passageLines } from '../entries/passage.ts';
import { MARK_IN_PLACE } from '../entries/retirement.ts';
import {
  addBeside,
  addToSection,
  fieldBlocks,
  itemLines,
  PARAGRAPH,
  spaced,
  without,
} from '../entries/write-entry.ts';
import { INPUTS, relabelled } from '../input.ts';
import { readByLayout } from '../layout/read-by-layout.ts';
import { MEMORY_MD } from './file-names.ts';

export const hardWon: LessonFormat = {
  name: 'hard-won',
  isOwnSection: isHardWon,
  readSection: (place, section, readChild) =>
    isHardWon(section) && !place.format.isStrict
      ? readByLayout({ ...place, format: hardWon }, section, readChild)
      : null,
  write: writeHardWonEntry,
  promotedValues: (rule) => rule,
  kinds: [
    {
      id: 'hard-won',
      name: 'Hard-Won lesson',
      fields: [
        relabelled('title', 'Title', 'The rule in a few words.'),
        INPUTS.date,
        relabelled('wentWrong', 'What happened'),
        relabelled('fix', 'What to do'),
      ],
      file: (_settings, workflow) => joinPath(workflow, MEMORY_MD),
      joinsFields: true,
    },
  ],
  reviewed: ['real-cause'],
  retirement: MARK_IN_PLACE,
};

function isHardWon({ title }: Section): boolean {
  return /\bhard[\s‑–-]?won\s+lessons?\b/i.test(title);
}

/** Append only: the next number is the highest plus one, whatever gaps there are. */
function writeHardWonEntry({ outline, root, entries }: LessonDocument, { values, day }: NewEntry): string {
  const list = entries.filter(({ format }) => format === hardWon);
  const numberOf = (entry: Entry): number =>
    Number(
      /^(\d+)[.)]|^[#*\s-]*(?:\(retired.*?\) \**)?(?:lesson\s?#?)?(\d{1,3})\b/i
        .exec(lineAt(outline, entry.start).text)
        ?.slice(1)
        .join('') ?? 0,
    );
  const number = list.reduce((highest, entry) => Math.max(highest, numberOf(entry)), 0) + 1;
  const text = [`On ${day}:`, values.wentWrong && asSentence(values.wentWrong), values.fix]
    .filter(Boolean)
    .join(' ');
  const others = without(values, 'date', 'wentWrong', 'fix');
  const last = list.at(-1);
  if (last?.heading) {
    const heading = `${'#'.repeat(lineAt(outline, last.start).level)} ${number}. ${escapeHeading(values.title)}`;
    const prose = passageLines(text, { indent: 0, inline: false });
    return addBeside(outline, last, 'after', spaced([[heading], prose, ...fieldBlocks(others, PARAGRAPH)]));
  }
  // A list item would read as part of the paragraph above it.
  const lines =
    last?.shape === 'item' && lineAt(outline, last.start).kind === 'text'
      ? itemLines('', `Lesson #${number} — ${values.title}`, text, others)
      : itemLines(`${number}.`, values.title, text, others);
  if (!last) return addToSection(outline, findSection(root, isHardWon), '## Hard-Won Lessons', lines);
  return addBeside(outline, last, 'after', lines);
}

function asSentence(text: string): string {
  return /[\p{L}\p{N}]$/u.test(text) ? `${text}.` : text;
}
