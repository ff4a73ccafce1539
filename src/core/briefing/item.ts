/** One line of a briefing: the id, when the lesson applies, what to do, and why. */
import { isOtherVersionLabel } from '../files/other-version.ts';
import { abridge } from '../lessons/entries/abridge.ts';
import type { Field, Lesson } from '../lessons/lesson.ts';
import { oneLine, sameWords, shorten } from '../text/sentences.ts';

/** Longer texts are cut, so that one lesson cannot crowd out several others. */
const LONGEST = { item: 2300, title: 160, detail: 400 };
/** What each part needs in order to be of use. */
const SHORTEST = { detail: 120, prose: 700, anything: 40 };
const SEPARATOR = ' | ';

export interface Item {
  /** The line in at most this many characters. The story is cut first, and the advice last. */
  within: (room: number) => string;
  /** The line at its full length. */
  text: string;
  /** The room that the advice needs, with a little of when and why. */
  leastRoom: number;
  /** A line that only says that the lesson exists. */
  titleLine: string;
}

/** `marks` are sentences for the end of the line, such as "Hard rule." */
export function briefingItem(lesson: Lesson, marks: readonly string[] = []): Item {
  const { id, fix, forbiddenBy, file, line } = lesson;
  const advice = oneLine(fix === null ? proseOf(lesson) : fixesOf(lesson.fields, fix));
  const details = detailsOf(lesson);
  const title = shorten(oneLine(lesson.title), LONGEST.title);
  const ban = forbiddenBy ? `${shorten(oneLine(forbiddenBy), LONGEST.title)}: ` : '';
  const isProhibition = lesson.section === 'do-not';
  // Text that is not marked as the fix may describe the mistake, so it gets no "Do:".
  const label = fix === null ? '' : isProhibition ? 'Instead: ' : 'Do: ';

  const compose = (told: string, [when = '', ...after]: readonly string[], pointer: string): string => {
    // Whether the advice starts with the title, whose last character may be the mark of a cut.
    const saysTitle = sameWords(told.slice(0, title.length - 1), title.slice(0, -1));
    const lead = saysTitle ? ban || (when && !isProhibition ? label : '') : label;
    const parts = [saysTitle ? '' : ban + title, when, lead + told, ...after, marks.join(' '), pointer];
    return `- [${id}] ${parts.filter((text) => text !== '').join(SEPARATOR)}`;
  };
  // The label in front of the advice may come back with the "When".
  const lengthWith = (told: string): number => compose(told, [], '').length + label.length;

  const within = (room: number): string => {
    if (lengthWith(advice) <= room) return compose(advice, share(details, room - lengthWith(advice)), '');
    const pointer = `Cut short: see ${file}:${line}`;
    const left = Math.max(room - compose('', [], pointer).length - label.length, SHORTEST.anything);
    const [when = ''] = share(details.slice(0, 1), Math.min(SHORTEST.detail, Math.floor(left / 4)));
    const cut = fix === null ? abridge : shorten;
    return compose(cut(advice, left - (when ? when.length + SEPARATOR.length : 0)), [when], pointer);
  };
  const leastDetails = details
    .slice(0, 2)
    .map(({ length }) => length && Math.min(length + 3, SHORTEST.detail));
  return {
    within,
    text: within(LONGEST.item),
    leastRoom:
      Math.min(lengthWith(advice), fix === null ? SHORTEST.prose : LONGEST.item) +
      leastDetails.reduce((sum, length) => sum + length, 0),
    titleLine: `- [${id}] ${ban}${title}`,
  };
}

const isUnknown = ({ key, label }: Field): boolean => key === null && !isOtherVersionLabel(label);
const labelled = ({ label, value }: Field): string => `${label}: ${value}`;

/** A lesson with no fix may have its advice under a label that we do not know, such as one in another language. */
function proseOf({ text, title, fields }: Lesson): string {
  const told = fields.filter(
    (field) => isUnknown(field) || field.key === 'wentWrong' || field.key === 'cause',
  );
  return [text, ...told.map(labelled)].join(' ').trim() || title;
}

/** An entry may give several rules under one label. */
function fixesOf(fields: readonly Field[], fix: string): string {
  const label = fields.find(({ key, value }) => key === 'fix' && value === fix)?.label;
  const fixes = fields.filter((field) => field.key === 'fix' && field.label === label);
  return fixes.length > 1 ? [...new Set(fixes.map(({ value }) => value))].join(' ') : fix;
}

/** When, why, and advice under a second label. Without a stated cause, the story is the best reason that there is. */
function detailsOf({ applies, fix, cause, wentWrong, text, title, fields }: Lesson): string[] {
  const when = applies ? `When: ${oneLine(applies)}` : '';
  if (fix === null) return [when];
  const reason = oneLine(cause ?? wentWrong ?? text ?? fields.filter(isUnknown).map(labelled).join(' '));
  const isNews = reason !== '' && !sameWords(reason, title) && !sameWords(reason, fix);
  const advice = fixesOf(fields, fix);
  const others = fields.filter(({ key, value }) => key === 'fix' && !advice.includes(value));
  return [when, isNews ? `Why: ${reason}` : '', oneLine(others.map(labelled).join(' '))];
}

/** Gives the first two details an equal share of the room, and any other what is left. */
function share(details: readonly string[], room: number): string[] {
  let left = room;
  return details.map((detail, at) => {
    const forNext =
      at === 0 ? Math.min((details[1] ?? '').length + SEPARATOR.length, Math.floor(room / 2)) : 0;
    const own = Math.min(LONGEST.detail, left - (details[1] ? forNext : 0) - SEPARATOR.length);
    if (detail === '' || own < Math.min(detail.length, SHORTEST.anything)) return '';
    const text = shorten(detail, own);
    left -= text.length + SEPARATOR.length;
    return text;
  });
}
