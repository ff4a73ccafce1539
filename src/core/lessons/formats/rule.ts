/** The bullets under "Rules from lessons", which promotion writes into an instruction file such as AGENTS.md. */
import { findSection, lineAt, listItems, type LineRange, type Section } from '../../markdown/sections.ts';
import { oneLine } from '../../text/sentences.ts';
import type { Entry, EntryField, LessonDocument } from '../entries/entry.ts';
import { escapeText, unescapeText } from '../entries/escape.ts';
import type { LessonFormat, NewEntry } from '../entries/format.ts';
import type { ReadingPlace } from '../entries/read-entry.ts';
import { readBody } from '../entries/read-fields.ts';
import { MARK_IN_PLACE } from '../entries/retirement.ts';
import { addBeside, addToSection, BULLET, fieldBlocks } from '../entries/write-entry.ts';
import { SIGN_OF_SOURCE } from '../fields.ts';
import { relabelled } from '../input.ts';

export const RULES_HEADING = '## Rules from lessons';
const FROM = '(From ';

/** Only a promotion adds one, so it has no kind for a writer to choose. */
export const rule: LessonFormat = {
  name: 'rule',
  isOwnSection: isRules,
  readSection: readRules,
  write: (document, { values }) => addRule(document, ruleLines(values)),
  escapeTitle: escapeRule,
  kinds: [],
  editableFields: [relabelled('title', 'Rule', 'One instruction, as agents will read it.')],
  reviewed: ['real-cause', 'unhedged'],
  retirement: { ...MARK_IN_PLACE, leavesFile: true },
};

function isRules({ title }: Section): boolean {
  return /^[^\p{L}]*rules\sfrom\slessons\b/iu.test(title);
}

function readRules(place: ReadingPlace, section: Section): Entry[] | null {
  if (!isRules(section)) return null;
  return listItems(place.outline, section.body).flatMap((item) => ruleEntry(place, item) ?? []);
}

function ruleEntry({ outline }: ReadingPlace, item: LineRange): Entry | null {
  const { contentAt } = lineAt(outline, item.start);
  const { fields, prose } = readBody(outline, item, {
    column: contentAt,
    indent: contentAt,
    mayBeLabel: false,
  });
  const [bullet, ...more] = prose;
  if (!bullet) return null;
  const { from, to } = bullet.span;
  const raw = outline.text.slice(from, to).trimEnd();
  const at = raw.replace(/\(from\s/gi, FROM).lastIndexOf(FROM);
  const hasSources = at > 0 && raw.endsWith(')') && SIGN_OF_SOURCE.test(raw.slice(at));
  const words = hasSources ? raw.slice(0, at).trimEnd() : raw;
  const links = { from: from + at + FROM.length, to: Math.min(to, from + raw.length - 1) };
  const sources: EntryField = {
    ...bullet,
    label: 'From',
    key: 'from',
    style: null,
    inline: true,
    span: links,
    value: outline.text.slice(links.from, links.to),
  };
  return {
    ...item,
    format: rule,
    shape: 'item',
    section: null,
    forbiddenBy: null,
    heading: null,
    ownId: null,
    retired: null,
    bodyStart: item.start + 1,
    title: { value: oneLine(unescapeText(words, false)), span: { from, to: from + words.length } },
    date: { value: null, span: null },
    fields: hasSources ? [...fields, sources] : fields,
    prose: more,
    warnings: [],
  };
}

export function escapeRule(words: string): string {
  return escapeText(oneLine(words), { inline: false, keepFences: false }).join('');
}

export function ruleLines({ title, from, id }: NewEntry['values'], nested: readonly string[] = []): string[] {
  const below = [...nested, ...fieldBlocks({ id }, BULLET).flat()];
  return [`- ${escapeRule(title)}${from ? ` ${FROM}${from})` : ''}`, ...below.map((line) => `  ${line}`)];
}

export function addRule({ outline, root, entries }: LessonDocument, lines: string[]): string {
  const last = entries.filter(({ format }) => format === rule).at(-1);
  if (last) return addBeside(outline, last, 'after', lines);
  return addToSection(outline, findSection(root, isRules), RULES_HEADING, lines);
}
