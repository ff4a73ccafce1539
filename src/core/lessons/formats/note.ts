/** A whole note as one lesson: a written-up solution, an agent's feedback note, or a note whose properties hold the fields. */
import { nameOf, withoutMd } from '../../files/paths.ts';
import { frontmatterBlock } from '../../markdown/frontmatter-block.ts';
import type { Outline } from '../../markdown/outline.ts';
import { propertyText, readProperties, type Property } from '../../markdown/properties.ts';
import { scan } from '../../markdown/scan.ts';
import { isContent, lineAt, trimRange, type LineRange, type Section } from '../../markdown/sections.ts';
import { replaceLines } from '../../markdown/splice.ts';
import { Refusal } from '../../refusal.ts';
import { fieldFor, toField, type Entry, type EntryField, type LessonDocument } from '../entries/entry.ts';
import { unescapeHeading } from '../entries/escape.ts';
import type { LessonFormat, NewEntry } from '../entries/format.ts';
import { keyOfLabel } from '../entries/labels.ts';
import { readPassage } from '../entries/passage.ts';
import { captionOf, toEntry, type ReadingPlace } from '../entries/read-entry.ts';
import { readBody, readSubheading, type Body } from '../entries/read-fields.ts';
import { isRetiredStatus, MARK_IN_PLACE, RETIRED_STATUS } from '../entries/retirement.ts';
import { opensWithDatePlaceholder } from '../entries/templates.ts';
import { readCaption } from '../entries/titles.ts';
import { fieldBlocks, PARAGRAPH, spaced, without } from '../entries/write-entry.ts';
import { isHistoryKey, isStory, type FieldKey } from '../fields.ts';

export const note: LessonFormat = {
  name: 'note',
  write: writeNote,
  kinds: [],
  reviewed: [],
  retirement: MARK_IN_PLACE,
};

function writeNote({ path, outline, entries }: LessonDocument, { values, day }: NewEntry): string {
  if (outline.text.trim() !== '') {
    const cause =
      entries.length > 0 ? 'is one lesson, and takes no second' : 'would be one lesson, and holds other text';
    throw new Refusal(`${path} ${cause}. Choose another file, or name a new one beside it.`, 'file');
  }
  const properties = [
    '---',
    `title:${propertyText(values.title)}`,
    `date: ${day}`,
    'type: lesson-learned',
    '---',
  ];
  const lines = spaced([properties, ...fieldBlocks(without(values, 'date'), PARAGRAPH)]);
  return replaceLines(outline, 0, 0, lines);
}

/** A heading that holds nothing but these, such as "References and links". */
const NOT_ADVICE =
  /^[\W\d]*(?:(?:related(?: (?:issues?|docs?|documents|documentation|files|solutions|prs|commits|work|reading|notes))?|see also|references?|links?|sources?|resources|further reading|environment|metadata|timeline|files? (?:changed|modified|affected)|(?:affected|modified|changed) files|(?:table of )?contents|changelog|cross.references?|and|external)\b[^\p{L}]*)+$/iu;
/** "Problem description" and "Solution implemented" go by their first word. */
const FIELD_WORD = /^[\W\d]*(problem|symptom|root cause|solution|fix|prevention|lesson|why)s?\b/i;
const GUARD = /^(?:block|warn)\s/i;
const DATE_PROPERTY = /^(?:created|date[ _-]\w+|created[ _-]?(?:at|on|date))$/i;
const UNFILLED = /^(?:[-*\s]|\[[^[\]]*\]|<[^<>]*>|\{\{[^{}]*\}\}|\.{3}|…|TBD|TODO)*$/i;

const LESSON_TYPE = /^(?:feedback|mistake|lessons?[ _-]learn(?:ed|t)|gotcha)$/;
/** A teacher's exercise has a problem and a solution too, but no property with such a name. */
const NAMES_MISTAKE = /mistake|wrong|symptom|prevent|rule|fix|workaround|bug|fail|broke|incident|error/i;
/** A label or heading that tells a note of `type: lesson` from one that is taught. */
const TELLS_MISTAKE =
  /^[#*_ -]*(?:mistake|what went wrong|symptoms?|(?:root )?cause|fix|prevention|how to apply)[*_]*(?::|\s*$)/im;
const IN_CLASS = /\b(?:homework|pupils|worksheets?|learning objectives?|lesson plan)\b/i;
const NOT_IN_USE =
  /^(?:draft|superseded|deprecated|archived|obsolete|stale)(?:\s*$|\s*[,.;:(—–]|\s(?:by|in|on|since|as|-|\d))/i;
const IN_ARCHIVE = /(?:^|\/)docs\/solutions\/(?:.*\/)?(_?archived?)\//i;

/** Whether the note's properties say that it is a lesson. It parses no further than they go. */
export function propertiesHoldLesson(text: string): boolean {
  const block = frontmatterBlock(text);
  return typeof block !== 'string' && holdLesson(readProperties(scan(text.slice(0, block.end + 3))), text);
}

function typeOf(properties: readonly Property[]): string {
  return properties.find(({ name }) => name.toLowerCase() === 'type')?.value.toLowerCase() ?? '';
}

function holdLesson(properties: readonly Property[], text: string): boolean {
  const type = typeOf(properties);
  const core = properties.filter(
    (each) => each.value && ['wentWrong', 'cause', 'fix'].includes(keyOfProperty(each) ?? ''),
  );
  const isFromMistake = core.some((each) => keyOfProperty(each) === 'cause' || NAMES_MISTAKE.test(each.name));
  if (type === 'lesson') return (isFromMistake || TELLS_MISTAKE.test(text)) && !IN_CLASS.test(text);
  return LESSON_TYPE.test(type) || (isFromMistake && new Set(core.map(keyOfProperty)).size > 1);
}

/** Why the writer's own status or folder keeps a note from agents, with what to edit. */
function whyNotInUse(path: string, parts: readonly { label: string; value: string }[]): string | undefined {
  const status = parts.find(({ label, value }) => /^status$/i.test(label) && NOT_IN_USE.test(value));
  if (status) return `Its status is "${status.value}". To use it, change that in the note.`;
  const folder = IN_ARCHIVE.exec(path)?.[1];
  return folder && `It is in the folder ${folder}. To use it, move it out.`;
}

function keyOfProperty({ name, value }: Property): FieldKey | null {
  if (DATE_PROPERTY.test(name)) return 'date';
  const key = keyOfLabel(name.replace(/([a-z])([A-Z])/g, '$1 $2').replaceAll('-', ' '));
  if (key === 'status') return RETIRED_STATUS.test(value) ? key : null;
  // The title has a property of that very name, and a summary is none.
  if (key === 'title' && /^summary$/i.test(name)) return null;
  return isHistoryKey(key) || key === 'source' || key === 'scope' ? null : key;
}

/**
 * The file as one entry, or with a section that has a heading, that section. It gives none for an empty note or a
 * template, nor, with `onlyIfSaid`, for a note whose properties do not say that it is a lesson.
 */
export function noteEntries(place: ReadingPlace, root: Section, onlyIfSaid = false): Entry[] {
  const { outline, path } = place;
  const properties = root.level === 0 ? readProperties(outline) : [];
  if (onlyIfSaid && !holdLesson(properties, outline.text)) return [];
  const [first, ...others] = root.children;
  const isTitled = root.level === 0 && first?.level === 1 && !isStory({ key: keyOfLabel(first.title) });
  const top = isTitled && !hasText(outline, root.body) ? first : root;
  const head = { ...top.body };
  while (outline.lines[head.start]?.kind === 'frontmatter') head.start++;

  const body = typeOf(properties) === 'feedback' ? withRule(outline, head) : readBody(outline, head);
  for (const child of top === root ? root.children : [...top.children, ...others])
    addSection(outline, child, body);
  const fields = [...propertyFields(properties, body), ...body.fields];
  const told = [...fields.filter(({ key }) => key === null || isStory({ key })), ...body.prose];
  const isForm = opensWithDatePlaceholder(fieldFor(fields, 'date')?.value ?? '');
  if (isForm || told.every(({ value }) => UNFILLED.test(value))) return [];

  const name = withoutMd(nameOf(path));
  const caption = captionOf(outline, top === root && isTitled ? first : top);
  const fromName = readCaption(name.replace(/^(\d{4}-\d\d-\d\d)[-_]/, '$1 '), 0);
  const given = fieldFor(fields, 'title');
  const isGivenFirst = given?.within === 'property' && !/^name$/i.test(given.label);
  const heading =
    caption.title && !isGivenFirst ? { value: unescapeHeading(caption.title), span: caption.span } : null;
  const end = Math.max(trimRange(outline, root).end, head.start);
  const entry = toEntry(
    { format: note, dated: fromName.dated },
    { shape: 'note', start: root.start, end, bodyStart: head.start, heading: top.title || null },
    { fields, prose: body.prose },
    { title: heading, dated: fieldFor(fields, 'date') ? null : caption.dated },
  );
  if (!heading) entry.title.value = inWords(given?.value ? entry.title.value : fromName.title || name);
  entry.head = head;
  const why = whyNotInUse(path, [
    ...properties.map(({ name: label, value }) => ({ label, value })),
    ...fields,
  ]);
  if (why) entry.retired = { value: { date: null, note: why }, span: null };
  return [entry];
}

function hasText({ lines }: Outline, { start, end }: LineRange): boolean {
  return lines.slice(start, end).some(isContent);
}

/** A file name or a slug, with spaces between its words. */
function inWords(title: string): string {
  return /^[\p{L}\d]+(?:[-_][\p{L}\d]+)+$/u.test(title) ? title.replace(/[-_]/g, ' ') : title;
}

/** An agent's feedback note opens with its rule: a paragraph, with the list or code that it may introduce. */
function withRule(outline: Outline, head: LineRange): Body {
  const whole = readBody(outline, head);
  const [opening] = [
    ...whole.prose,
    ...whole.fields.filter(({ key }) => key === null || isStory({ key })),
  ].sort((a, b) => a.start - b.start);
  if (!opening || whole.fields.some((field) => field === opening && field.key)) return whole;
  let end = opening.start + 1;
  const goesOn = (at: number): boolean =>
    lineAt(outline, at).kind !== 'blank' ||
    /[:：]\**$/.test(lineAt(outline, at - 1).text) ||
    outline.lines[at + 1]?.kind === 'item';
  while (end < opening.end && goesOn(end)) end++;
  const rule = toField(readPassage(outline, { start: opening.start, end }, 0, 0), 'Rule', 'fix', null);
  const [above, below] = [
    readBody(outline, { ...head, end: rule.start }),
    readBody(outline, { ...head, start: end }),
  ];
  return { fields: [...above.fields, { ...rule, within: 'paragraph' }, ...below.fields], prose: below.prose };
}

function keyOfHeading(title: string): FieldKey | null {
  const key = keyOfLabel(title) ?? keyOfLabel(FIELD_WORD.exec(title)?.[1] ?? '');
  return key === 'title' || isHistoryKey(key) ? null : key;
}

/** A subheading is a field. One that we do not know may only group the fields under it. */
function addSection(outline: Outline, section: Section, body: Body): void {
  const key = keyOfHeading(section.title);
  const own = readBody(outline, section.body);
  // People add a guard at the end of a note. Any other line of ours was written for a part that was a lesson by itself.
  const isRetired = own.fields.some((field) => isRetiredStatus(field) || field.key === 'retired');
  const guards = own.fields.filter((field) => field.key === 'guard' && !isRetired && GUARD.test(field.value));
  const hasParts = own.fields.some(isStory) || section.children.some(({ title }) => keyOfHeading(title));
  if (NOT_ADVICE.test(section.title)) body.fields.push(...guards);
  else if (!key && hasParts) {
    body.fields.push(...own.fields.filter((field) => !isHistoryKey(field.key) || guards.includes(field)));
    body.prose.push(...own.prose);
    for (const child of section.children) addSection(outline, child, body);
  } else {
    const isAtEnd = ({ start }: LineRange): boolean =>
      section.children.length === 0 &&
      [...own.fields, ...own.prose].every(
        (part) => part.start < start || guards.some((guard) => guard === part),
      );
    const last = guards.filter(isAtEnd);
    body.fields.push(
      { ...readSubheading(outline, { ...section, end: last[0]?.start ?? section.end }), key },
      ...last,
    );
  }
}

/**
 * The properties that hold a field. Where the text has that field too, the property is only a keyword for it, such
 * as `root_cause: async_timing`. A description stands in for a fix that the note lacks.
 */
function propertyFields(properties: readonly Property[], { fields, prose }: Body): EntryField[] {
  const isTold = (key: FieldKey | null): boolean => fields.some((field) => field.key === key && field.value);
  const hasAdvice =
    prose.length > 0 || isTold('fix') || properties.some((each) => keyOfProperty(each) === 'fix');
  const hasTitle = properties.some((each) => keyOfProperty(each) === 'title');
  return properties.flatMap((property): EntryField | [] => {
    const { name: label, start, end, span, isList } = property;
    const isDescription = !hasAdvice && /^(?:description|summary)$/i.test(label);
    const key = !hasTitle && /^name$/i.test(label) ? 'title' : keyOfProperty(property);
    if (key === null ? !isDescription : isStory({ key }) && isTold(key)) return [];
    const value = isList && key === 'tags' ? property.value.replace(/^- /gm, '') : property.value;
    const meant = key ?? (typeOf(properties) === 'feedback' ? 'fix' : null);
    return {
      start,
      end,
      value,
      span,
      indent: 0,
      inline: true,
      label,
      key: meant,
      style: null,
      within: 'property',
    };
  });
}
