/**
 * An index has one lead line for each lesson in its topic files. Such a line is no second lesson, unless it holds a
 * record of ours, such as a guard. An entry of a topic file is never left out.
 */
import { nameOf, withoutMd } from '../../files/paths.ts';
import { addTo, cached } from '../../maps.ts';
import { firstSentence, oneLine } from '../../text/sentences.ts';
import { isUnspaced, wordsOf } from '../../text/words.ts';
import { storedId } from '../entries/ids.ts';
import { isHistoryKey } from '../fields.ts';
import type { LeftOut } from '../left-out.ts';
import type { Lesson, LessonFile } from '../lesson.ts';

/** With fewer key words, one that differs may be the whole point. */
const FEWEST_FOR_PARAPHRASE = 8;
/** The share of a lead line's key words that the entry must have, by what else ties the two. */
const LEAST_SHARE = { link: 0.55, date: 0.75 };
/** A lead line is compared with this many entries at most: those that have its rarest words. */
const MOST_COMPARED = 40;

const LINK = /(?:\bsee\s+)?(?:\[[^\][]*\]\(([^()#]*)[^()]*\)|\[\[([^\][|#]*)[^\][]*\]\])/gi;
const DATE = /\d{4}-\d\d(?:-\d\d)?/g;
const NEGATION = /\b(?:do not|don t|never|not|avoid) /g;

interface Wording {
  lesson: Lesson;
  /** The names of the topic files that it links to. */
  links: string[];
  /** A negation is part of the word after it. */
  words: string[];
  /** The words, each followed by a space. */
  whole: string;
  /** The same for the first sentence of its title. */
  opening: string;
  /** The starts of the longer words, so that endings do not count. */
  keys: Set<string>;
}

const topicName = (path: string): string => withoutMd(nameOf(path)).toLowerCase();
const plainWords = (text: string): string[] =>
  wordsOf(text.replace(DATE, ' ')).filter((word) => word !== 'always');
const spaced = (words: readonly string[]): string => `${words.join(' ')} `.replace(NEGATION, '!');

const wordingOf = cached((lesson: Lesson): Wording => {
  const { title, text, fields, heading, forbiddenBy, file } = lesson;
  const links: string[] = [];
  const unlinked = (source: string): string =>
    source.replace(LINK, (link, path: string | undefined, note: string | undefined) => {
      const target = (path ?? note ?? '').toLowerCase();
      if (!target.includes(`${topicName(file)}/`)) return link;
      links.push(topicName(target));
      return ' ';
    });
  const values = fields.filter(({ key }) => !isHistoryKey(key)).map(({ value }) => value);
  const body = unlinked([text ?? '', ...values].join('\n'));
  // A lesson with no title of its own is called after the start of its text.
  const isRepeated = oneLine(text ?? '').startsWith(oneLine(title).slice(0, -1));
  // In an index, the heading over a line that links to its topic file only says when or why it was added.
  const isCaption = heading !== null && links.length > 0;
  const ban = forbiddenBy ? 'never' : '';
  const plain = plainWords([ban, isRepeated || isCaption ? '' : unlinked(title), body].join('\n'));
  const whole = spaced(plain);
  const keys = plain.filter((word) => word.length > 3 || isUnspaced(word)).map((word) => word.slice(0, 5));
  const opening = spaced(plainWords(`${ban} ${firstSentence(title)}`));
  return { lesson, links, words: whole.trim().split(' '), whole, opening, keys: new Set(keys) };
});

/** What shows that the two belong together, apart from their words. */
function tieOf(lead: Wording, { lesson: { date, file } }: Wording): keyof typeof LEAST_SHARE | null {
  if (lead.links.includes(topicName(file))) return 'link';
  return date !== null && date === lead.lesson.date ? 'date' : null;
}

/** The entry that starts with all the words of the lead line. `sorted` is in the order of `whole`. */
function repeatedBy(lead: Wording, sorted: readonly Wording[]): Wording | undefined {
  const { whole, words, lesson } = lead;
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((sorted[middle]?.whole ?? '') < whole) low = middle + 1;
    else high = middle;
  }
  // "Use pnpm." is not the start of "Use pnpm fetch in Docker", unless it is cut short or tied to it.
  const isCutShort = /(?:…|\.\.\.)\W*$/.test(lesson.text ?? lesson.title);
  const isRepeat = (entry: Wording): boolean =>
    entry.whole === whole ||
    (words.length > 1 &&
      entry.whole.startsWith(whole) &&
      (isCutShort || whole.startsWith(entry.opening) || tieOf(lead, entry) !== null));
  return whole === ' ' ? undefined : sorted.slice(low, low + MOST_COMPARED).find(isRepeat);
}

/** Whether the entry opens with another word between the same neighbours, such as "staging" for "production". */
function swapsWord({ words }: Wording, entry: Wording): boolean {
  const around = (all: readonly string[], at: number): string => `${all[at - 1]} ${all[at + 1]}`;
  const opening = new Map<string, string[]>();
  entry.words.slice(0, words.length).forEach((word, at) => addTo(opening, around(entry.words, at), word));
  return words.some((word, at) => opening.get(around(words, at))?.includes(word) === false);
}

/** How much of the lead line the entry tells at length in other words, or 0 if that is not clear. */
function likeness(lead: Wording, entry: Wording): number {
  const tie = tieOf(lead, entry);
  if (!tie || entry.words.length < 1.5 * lead.words.length) return 0;
  const share = [...lead.keys].filter((key) => entry.keys.has(key)).length / lead.keys.size;
  return share >= LEAST_SHARE[tie] && !swapsWord(lead, entry) ? share : 0;
}

/** The entry of each lesson that is a lead line. */
function pair(lessons: readonly Lesson[], told: readonly Lesson[]): Map<Lesson, Lesson> {
  const pairs = new Map<Lesson, Lesson>();
  if (lessons.length === 0) return pairs;
  const entries = told.map(wordingOf).sort((a, b) => Number(a.whole > b.whole) - Number(a.whole < b.whole));
  const untold = new Set(entries);
  const others = lessons.map(wordingOf).filter((lead) => {
    const entry = repeatedBy(lead, entries);
    if (!entry) return lead.keys.size >= FEWEST_FOR_PARAPHRASE;
    pairs.set(lead.lesson, entry.lesson);
    untold.delete(entry);
    return false;
  });
  const byKey = new Map<string, Wording[]>();
  for (const entry of untold) for (const key of entry.keys) addTo(byKey, key, entry);
  const alike = others.flatMap((lead) => {
    const near = new Set<Wording>();
    for (const list of [...lead.keys].map((key) => byKey.get(key) ?? []).sort((a, b) => a.length - b.length))
      for (const entry of list.slice(0, MOST_COMPARED - near.size)) near.add(entry);
    return [...near]
      .map((entry) => ({ lead, entry, share: likeness(lead, entry) }))
      .filter(({ share }) => share);
  });
  // An entry has one lead line. A second that only resembles it is another lesson.
  for (const { lead, entry } of alike.sort((a, b) => b.share - a.share))
    if (!pairs.has(lead.lesson) && untold.delete(entry)) pairs.set(lead.lesson, entry.lesson);
  return pairs;
}

function hasRecord({ fields, retired }: Lesson): boolean {
  return retired !== null || fields.some(({ key }) => isHistoryKey(key));
}

export function withoutLeadLines(index: LessonFile, topics: readonly LessonFile[]): LessonFile {
  const plain = index.lessons.filter((lesson) => !hasRecord(lesson));
  const leads = pair(
    plain,
    topics.flatMap(({ lessons }) => lessons),
  );
  const lines = index.text.split(/\r\n?|\n/);
  const leftOut = [...leads.keys()].map(({ line, endLine }): LeftOut => {
    const count = lines.slice(line - 1, endLine).filter((each) => each.trim() !== '').length;
    return { line, endLine, count, reason: 'in-topic-file' };
  });
  return {
    ...index,
    lessons: index.lessons.filter((lesson) => !leads.has(lesson)),
    leftOut: [...index.leftOut, ...leftOut].sort((a, b) => a.line - b.line),
  };
}

/**
 * A lead line that was marked as retired retires its entry too. One that stores an id was retired as a lesson of its
 * own, perhaps as the duplicate of that entry, and so does not.
 */
export function withRetiredLeads(topic: LessonFile, index: LessonFile): LessonFile {
  const marked = index.lessons.filter((lead) => lead.retired && storedId(lead) === undefined);
  const leadOf = new Map([...pair(marked, topic.lessons)].map(([lead, entry]) => [entry, lead]));
  const lessons = topic.lessons.map((entry): Lesson => {
    const lead = leadOf.get(entry);
    if (!lead?.retired || hasRecord(entry)) return entry;
    const note = `Its line at ${lead.file}:${lead.line} is retired. To use it, restore that line.`;
    return { ...entry, status: 'retired', retired: { date: lead.retired.date, note } };
  });
  return { ...topic, lessons };
}
