/** An index has one lead line for each lesson in its topic files. Such a line is no second lesson. */
import { nameOf } from '../../files/paths.ts';
import { isUnspaced, wordsOf } from '../../text/words.ts';
import { isHistoryKey } from '../fields.ts';
import type { LeftOut } from '../left-out.ts';
import type { Lesson, LessonFile } from '../lesson.ts';

/** With fewer key words, one that differs may be the whole point. */
const FEWEST_FOR_PARAPHRASE = 8;
/** The share of a lead line's key words that the entry must have, by what else ties the two. */
const LEAST_SHARE = { link: 0.55, date: 0.65, nothing: 0.9 };

const LINK_OR_DATE = /(?:\bsee\s+)?(?:\[[^\][]*\]\([^()]*\)|\[\[[^\][]*\]\])|\d{4}-\d\d(?:-\d\d)?/gi;

interface Wording {
  lesson: Lesson;
  written: string;
  /** Words, each followed by a space. */
  title: string;
  whole: string;
  /** The starts of the longer words, so that endings do not count. */
  keys: Set<string>;
}

function wordingOf(lesson: Lesson, isLead: boolean): Wording {
  const { title, text, fields } = lesson;
  const spaced = (source: string): string =>
    wordsOf(source.replace(LINK_OR_DATE, ' '))
      .map((word) => `${word} `)
      .join('');
  // A lesson with no title of its own is called after the start of its text.
  const isRepeated = text?.startsWith(title.slice(0, -1));
  // In an index, the heading over a line that links to its topic file only says when or why it was added.
  const isCaption = isLead && lesson.heading !== null && text?.includes('.md)');
  const values = fields.filter(({ key }) => !isHistoryKey(key)).map(({ value }) => value);
  const written = [isRepeated || isCaption ? '' : title, text ?? '', ...values].join('\n');
  const whole = spaced(written);
  const keys = whole.split(' ').filter((word) => word.length > 3 || isUnspaced(word));
  return {
    lesson,
    written,
    title: spaced(title),
    whole,
    keys: new Set(keys.map((word) => word.slice(0, 5))),
  };
}

/** The start of the entry, or its title with less to say than the entry has. */
function repeats(lead: Wording, entry: Wording): boolean {
  if (lead.whole === '') return false;
  if (lead.title === entry.title) return lead.whole.length <= entry.whole.length;
  return lead.whole.split(' ').length > 2 && entry.whole.startsWith(lead.whole);
}

/** How much of the lead line the entry says in other words, or 0 if that is too little. */
function likeness({ lesson, written, keys }: Wording, entry: Wording): number {
  const { date, file } = entry.lesson;
  if (keys.size < FEWEST_FOR_PARAPHRASE) return 0;
  const isLinked = written.includes(`/${nameOf(file)}`);
  if (!isLinked && date && lesson.date && date !== lesson.date) return 0;
  const share = [...keys].filter((key) => entry.keys.has(key)).length / keys.size;
  return share >= LEAST_SHARE[isLinked ? 'link' : date && lesson.date ? 'date' : 'nothing'] ? share : 0;
}

/** `told` are the lessons of its topic files, retired ones too. A line that holds a record of ours stays a lesson. */
export function withoutLeadLines(index: LessonFile, told: readonly Lesson[]): LessonFile {
  const entries = told.map((lesson) => wordingOf(lesson, false));
  const untold = new Set(entries);
  const dropped = new Set<Lesson>();
  const leads = index.lessons
    .filter(({ fields, retired }) => !retired && !fields.some(({ key }) => isHistoryKey(key)))
    .map((lesson) => wordingOf(lesson, true));
  for (const lead of leads) {
    const entry = entries.find((each) => repeats(lead, each));
    if (!entry) continue;
    dropped.add(lead.lesson);
    untold.delete(entry);
  }
  // An entry has one lead line. A second that only resembles it is another lesson.
  const pairs = leads
    .filter(({ lesson }) => !dropped.has(lesson))
    .flatMap((lead) =>
      [...untold]
        .map((entry) => ({ lead, entry, share: likeness(lead, entry) }))
        .filter(({ share }) => share > 0),
    )
    .sort((a, b) => b.share - a.share);
  for (const { lead, entry } of pairs)
    if (!dropped.has(lead.lesson) && untold.delete(entry)) dropped.add(lead.lesson);

  const lines = index.text.split(/\r\n?|\n/);
  const leftOut = [...dropped].map(({ line, endLine }): LeftOut => ({
    line,
    endLine,
    count: lines.slice(line - 1, endLine).filter((each) => each.trim() !== '').length,
    reason: 'in-topic-file',
  }));
  return {
    ...index,
    lessons: index.lessons.filter((lesson) => !dropped.has(lesson)),
    leftOut: [...index.leftOut, ...leftOut].sort((a, b) => a.line - b.line),
  };
}
