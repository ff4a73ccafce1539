/**
 * An index has one lead line for each lesson in its topic files, and the two are one lesson. It stands in the topic
 * file, unless only the lead line holds a record of ours, such as a retirement or a guard.
 */
import { nameOf, withoutMd } from '../../files/paths.ts';
import { addTo, cached } from '../../maps.ts';
import type { Problem } from '../../refusal.ts';
import { isUnspaced, wordsOf } from '../../text/words.ts';
import { isHistoryKey } from '../fields.ts';
import type { LeftOut, Reason } from '../left-out.ts';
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
  /** The starts of the longer words, so that endings do not count. */
  keys: Set<string>;
}

const topicName = (path: string): string => withoutMd(nameOf(path)).toLowerCase();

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
  const isRepeated = text?.startsWith(title.slice(0, -1));
  // In an index, the heading over a line that links to its topic file only says when or why it was added.
  const isCaption = heading !== null && links.length > 0;
  const written = [forbiddenBy ? 'never' : '', isRepeated || isCaption ? '' : unlinked(title), body];
  const plain = wordsOf(written.join('\n').replace(DATE, ' ')).filter((word) => word !== 'always');
  const whole = `${plain.join(' ')} `.replace(NEGATION, '!');
  const keys = plain.filter((word) => word.length > 3 || isUnspaced(word)).map((word) => word.slice(0, 5));
  return { lesson, links, words: whole.trim().split(' '), whole, keys: new Set(keys) };
});

/** The entry that starts with all the words of the lead line. `sorted` is in the order of `whole`. */
function repeatedBy({ whole, words }: Wording, sorted: readonly Wording[]): Wording | undefined {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((sorted[middle]?.whole ?? '') < whole) low = middle + 1;
    else high = middle;
  }
  const entry = sorted[low];
  const isEnough = words.length > 1 && entry?.whole.startsWith(whole);
  return isEnough || (whole !== ' ' && entry?.whole === whole) ? entry : undefined;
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
  const { date, file } = entry.lesson;
  const tie = lead.links.includes(topicName(file)) ? 'link' : date && date === lead.lesson.date && 'date';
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

/** It looks at one topic file alone, so that the file's reading depends on no other than its index. */
function recordedPairs(index: LessonFile, topic: LessonFile): [lead: Lesson, entry: Lesson][] {
  return [...pair(index.lessons.filter(hasRecord), topic.lessons)];
}

function without(file: LessonFile, dropped: ReadonlySet<Lesson>, reason: Reason): LessonFile {
  const lines = file.text.split(/\r\n?|\n/);
  const leftOut = [...dropped].map(({ line, endLine }): LeftOut => {
    const count = lines.slice(line - 1, endLine).filter((each) => each.trim() !== '').length;
    return { line, endLine, count, reason };
  });
  return {
    ...file,
    lessons: file.lessons.filter((lesson) => !dropped.has(lesson)),
    leftOut: [...file.leftOut, ...leftOut].sort((a, b) => a.line - b.line),
  };
}

/** The index without its lead lines. One that holds a record stays, and takes the words of its entry along. */
export function withoutLeadLines(index: LessonFile, topics: readonly LessonFile[]): LessonFile {
  const inFull = new Map<Lesson, Lesson[]>();
  const problems: Problem[] = [];
  for (const [lead, entry] of topics.flatMap((topic) => recordedPairs(index, topic))) {
    if (!hasRecord(entry)) addTo(inFull, lead, entry);
    else if (!entry.retired && !entry.fields.some(({ key }) => key === 'merged')) {
      const remedy = lead.retired
        ? 'which is still active. Retire that too, or delete this line'
        : 'and both are briefed. Merge them';
      const message = `This is the lead line of ${entry.file}:${entry.line}, ${remedy}.`;
      problems.push({ file: index.path, line: lead.line, message });
    }
  }
  const plain = index.lessons.filter((lesson) => !hasRecord(lesson));
  const told = topics.flatMap(({ lessons }) => lessons);
  const rest = without(index, new Set(pair(plain, told).keys()), 'in-topic-file');
  return {
    ...rest,
    lessons: rest.lessons.map((each) => (inFull.has(each) ? { ...each, inFull: inFull.get(each) } : each)),
    problems: [...index.problems, ...problems],
  };
}

/** The topic file without the entries that their lead lines stand for. */
export function withoutLedEntries(topic: LessonFile, index: LessonFile): LessonFile {
  const led = recordedPairs(index, topic).flatMap(([, entry]) => (hasRecord(entry) ? [] : entry));
  return without(topic, new Set(led), 'in-index');
}
