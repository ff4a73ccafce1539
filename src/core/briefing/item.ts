/** One line of a briefing: the id, when the lesson applies, what to do, and why. */
import { isOtherVersionLabel } from '../files/other-version.ts';
import { abridge } from '../lessons/entries/abridge.ts';
import { inlineFields } from '../lessons/entries/labels.ts';
import { isBookkeeping } from '../lessons/entries/table-columns.ts';
import { isStory } from '../lessons/fields.ts';
import { forbidsFix, type Field, type Lesson } from '../lessons/lesson.ts';
import { withoutBold } from '../text/bold.ts';
import { oneLine, sameWords, shorten } from '../text/sentences.ts';
import { wordsOf } from '../text/words.ts';

/** Longer texts are cut, so that one lesson cannot crowd out several others. */
const LONGEST = { item: 2300, title: 160, detail: 400, notes: 700 };
/** What each part needs in order to be of use. */
const SHORTEST = { detail: 120, prose: 700, anything: 40 };
const SEPARATOR = ' | ';

export interface Item {
  /** The line in at most this many characters. The story is cut first, and the advice last. */
  within: (room: number) => string;
  /** The line at its full length. */
  text: string;
  /** The line with its advice whole, and little else. */
  leanText: () => string;
  /** The room that the advice needs, with a little of when and why. */
  leastRoom: number;
  /** A line that only says that the lesson exists. */
  titleLine: string;
}

/** `marks` are sentences for the end of the line, such as "Hard rule." */
export function briefingItem(lesson: Lesson, marks: readonly string[] = []): Item {
  const { id, fix, forbiddenBy, file, line } = lesson;
  const advice = flattened(fix === null ? proseOf(lesson) : fixesOf(lesson.fields, fix));
  const details = detailsOf(lesson);
  const notes = notesOf(lesson);
  const labels = lesson.fields.filter(isUnknown).map((field) => field.label);
  const title = shorten(oneLine(lesson.title), LONGEST.title);
  const ban = forbiddenBy ? `${shorten(oneLine(forbiddenBy), LONGEST.title)}: ` : '';
  const isProhibition = lesson.section === 'do-not';
  const label = labelOfAdvice(lesson);

  const compose = (told: string, [when = '', ...after]: readonly string[], pointer: string): string => {
    // Whether the advice starts with the title, whose last character may be the mark of a cut.
    const saysTitle =
      sameWords(withoutBold(told).slice(0, title.length - 1), title.slice(0, -1)) ||
      told.startsWith(title.slice(0, -1));
    const lead = saysTitle ? ban || (when && !isProhibition ? label : '') : label;
    const parts = [saysTitle ? '' : ban + title, when, lead + told, ...after, marks.join(' '), pointer];
    return `- [${id}] ${parts.filter((text) => text !== '').join(SEPARATOR)}`;
  };
  // The label in front of the advice may come back with the "When".
  const lengthWith = (told: string): number => compose(told, [], '').length + label.length;

  const within = (room: number): string => {
    const pointer = `Cut short: see ${file}:${line}`;
    if (lengthWith(advice) <= room) {
      const whole = compose(advice, [...share(details, Infinity), notes], '');
      if (whole.length <= room && notes.length <= LONGEST.notes) return whole;
      const spare = room - lengthWith(advice) - (notes === '' ? 0 : pointer.length + SEPARATOR.length);
      if (notes === '' || spare < 0) return compose(advice, share(details, room - lengthWith(advice)), '');
      const kept = share(details, spare);
      const forNotes = Math.min(
        LONGEST.notes,
        room - compose(advice, kept, pointer).length - SEPARATOR.length,
      );
      return compose(
        advice,
        [...kept, forNotes < SHORTEST.detail ? '' : abridge(notes, forNotes, labels)],
        pointer,
      );
    }
    const left = Math.max(room - compose('', [], pointer).length - label.length, SHORTEST.anything);
    const [when = ''] = share([details[0], ''], Math.min(SHORTEST.detail, Math.floor(left / 4)));
    const most = left - (when ? when.length + SEPARATOR.length : 0);
    return compose(fix === null ? abridge(advice, most, labels) : shorten(advice, most), [when], pointer);
  };
  const leastDetails = details.map(({ length }) => length && Math.min(length + 3, SHORTEST.detail));
  const text = within(LONGEST.item);
  const leastRoom =
    Math.min(lengthWith(advice), fix === null ? SHORTEST.prose : LONGEST.item) +
    leastDetails.reduce((sum, length) => sum + length, 0);
  const leanRoom = leastRoom + SHORTEST.detail;
  return {
    within,
    text,
    leanText: () => (fix === null || text.length <= leanRoom ? text : within(leanRoom)),
    leastRoom,
    titleLine: `- [${id}] ${ban}${title}`,
  };
}

const isUnknown = ({ key, label }: Field): boolean => key === null && !isOtherVersionLabel(label);
const labelled = ({ label, value }: Field): string => `${label}: ${value}`;

function labelOfAdvice(lesson: Lesson): string {
  const { fix, forbiddenBy, format, fields, section } = lesson;
  // Text that is not marked as the fix may describe the mistake, so it gets no "Do:".
  if (fix === null || forbidsFix(lesson)) return '';
  if (section === 'do-not') return 'Instead: ';
  // Under "Don't", a column such as "Rule" can be meant either way, so it keeps its own header.
  const column = format === 'table' && forbiddenBy && fields.find(({ key }) => key === 'fix');
  return `${column ? column.label : 'Do'}: `;
}

/** The cells of a row that are not given as its title, its fix, when or why. However short, they may be the point. */
function otherCells({ fields, title, applies, cause, wentWrong }: Lesson): Field[] {
  const isGiven = ({ key, value }: Field): boolean =>
    key === 'fix' ||
    value === applies ||
    value === (cause ?? wentWrong) ||
    sameWords(withoutBold(value), title);
  return fields.filter(
    (field) => (isUnknown(field) || isStory(field)) && !isBookkeeping(field) && !isGiven(field),
  );
}

/** A title that is too long to be given whole is often the rule itself, so it is told with the text. */
function overlong(title: string): string {
  return title.length > LONGEST.title ? title.replace(/[^.!?。]$/, '$&.') : '';
}

/** A lesson with no fix may have its advice under a label that we do not know, such as one in another language. */
function proseOf({ text, title, fields, forbiddenBy, format }: Lesson): string {
  const told = fields.filter(
    (field) => isUnknown(field) || field.key === 'wentWrong' || field.key === 'cause',
  );
  // A header that forbids already stands before the title.
  const parts = told.map((field) => (field.label === forbiddenBy ? field.value : labelled(field)));
  return [overlong(title), text, parts.join(format === 'table' ? SEPARATOR : ' ')].join(' ').trim() || title;
}

/** An entry may give several rules under one label, and more advice under another. */
function fixesOf(fields: readonly Field[], fix: string): string {
  const fixes = fields.filter(({ key, value }) => key === 'fix' && value !== '');
  const label = fixes.find(({ value }) => value === fix)?.label;
  const first = new Set([fix, ...fixes.filter((field) => field.label === label).map(({ value }) => value)]);
  const others = fixes.filter(({ value }) => !first.has(value));
  return [[...first].join(' '), ...others.map(labelled)].join(SEPARATOR);
}

/** When, and why. Without a stated cause, what went wrong is the best reason that there is. */
function detailsOf({ applies, fix, cause, wentWrong, title }: Lesson): [string, string] {
  const reason = oneLine(cause ?? wentWrong ?? '');
  const isNews = fix !== null && reason !== '' && !sameWords(reason, title) && !sameWords(reason, fix);
  return [applies ? `When: ${oneLine(applies)}` : '', isNews ? `Why: ${reason}` : ''];
}

/** What else a lesson with a fix says, which may be a warning. A field of a word or two is only a property. */
function notesOf(lesson: Lesson): string {
  const { fix, text, title, fields, format } = lesson;
  if (fix === null) return '';
  if (format === 'table') return flattened(otherCells(lesson).map(labelled).join(SEPARATOR));
  const sentences = fields.filter(
    (field) => isUnknown(field) && wordsOf(field.value).length > 2 && /\s|[^ -~]/.test(field.value),
  );
  const { rest } = inlineFields(text ?? '', (key) => isStory({ key }));
  const prose = sameWords(withoutBold(rest), title) || sameWords(rest, fix) ? '' : rest;
  return flattened(
    [sameWords(title, fix) ? '' : overlong(title), prose, ...sentences.map(labelled)].join('\n'),
  );
}

/** One line, in which the lines of a code block can still be told apart. */
function flattened(text: string): string {
  return oneLine(text.replace(/(```|~~~)[^]*?\1/g, (code) => code.replace(/\r?\n/g, ' ⏎ ')));
}

/** Gives when and why an equal share of the room. */
function share([when, why]: readonly [string, string], room: number): [string, string] {
  const cut = (detail: string, most: number): string => {
    const own = Math.min(LONGEST.detail, most - SEPARATOR.length);
    return own < Math.min(detail.length, SHORTEST.anything) || detail === '' ? '' : shorten(detail, own);
  };
  const first = cut(
    when,
    room - (why === '' ? 0 : Math.min(why.length + SEPARATOR.length, Math.floor(room / 2))),
  );
  return [first, cut(why, room - (first === '' ? 0 : first.length + SEPARATOR.length))];
}
