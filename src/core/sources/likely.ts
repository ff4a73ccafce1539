/** The signs that a note holds lessons. Most notes have none, and are passed over without being parsed. */
import { nameOf, withoutMd } from '../files/paths.ts';
import { keyOfLabel } from '../lessons/entries/labels.ts';
import { propertiesHoldLesson } from '../lessons/formats/note.ts';
import { mentionsLessons, namesLessons } from '../lessons/layout/heading-words.ts';
import type { Lesson } from '../lessons/lesson.ts';
import type { Choices } from './choices.ts';
import { headingsOf } from './headings.ts';

/** Ways to read a note, of which the one with the most lessons is offered if it passes the test. */
export interface Offer {
  choices: Choices[];
  isLikely: (lessons: readonly Lesson[]) => boolean;
}

/** A write-up of what happened. Its summary and timeline are no lessons. */
const LOOKING_BACK =
  /post.?mortem|\bretro(?:s|spe[ck]tiv\w*)?\b|rétrospective|retour d.exp|\bincident|after.action|\brca\b|ретроспектив|постмортем|复盘|復盤|振り返り|ふりかえり|회고/i;
/** These are too loose for a heading, but enough for the name of a note. */
const FURTHER_NAMES =
  /\b(?:napkin|anti.?patterns|corrections|do not repeat|never again|fehler|erreurs|errores|erros)\b|ошибки|错题|失敗|실수/i;
/** "Piano lessons" has this word too, so the note has to give advice. */
const MAY_BE_TAUGHT = /^(?!.*(?:learn|hard.won)).*lessons/i;
const ADVICE =
  /\b(?:always|never|don['’]t|do not|avoid|must|should|instead|before|prefer|make sure|because)\b/i;
const TEACHING =
  /\b(?:student|pupil|learner|classroom|homework|quiz|worksheet|syllabus|curriculum|lesson plan|learning objective|exercise|vocabulary|grammar|hausaufgabe|schüler|devoirs|élève|alumno)/gi;
const UNIT = /\b(?:lesson|lecture|unit|lektion|leçon|lección)[ _-]?\d/i;

const HEADING = /^\uFEFF? {0,3}#{1,6}[ \t]+(.{1,100})|^(.{1,100})\r?\n(?:==|--)/gm;
/** What may be a label: the words that open a line, before a colon or in bold, or a heading. */
const LABEL = /^[\uFEFF \t>*+-]{0,8}(\p{L}[^:：*|\r\n]{0,30})[:：*]|^#{2,6} (.{1,30})$/gmu;
const TABLE_HEADER = /^\uFEFF?(\|.{1,300})\r?\n\|[ :]*-/gm;

/** In the order in which they are tried. */
export function offersFor(path: string, text: string): Offer[] {
  if (propertiesHoldLesson(text)) return [{ choices: [{ as: 'note' }], isLikely: () => true }];
  const name = withoutMd(nameOf(path))
    .replace(/[-_]/g, ' ')
    .replace(/([a-z])([A-Z])/g, '$1 $2');
  const isNamed = (title: string): boolean => mentionsLessons(title) || FURTHER_NAMES.test(title);
  const titles = Array.from(text.matchAll(HEADING), ([, marked, underlined]) => marked ?? underlined ?? '');
  const labelled = countLabelled(text);
  const looksBack = labelled > 0 && LOOKING_BACK.test(`${path.replaceAll('_', ' ')} ${titles[0] ?? ''}`);
  if (!isNamed(`${name} ${titles[0] ?? ''}`) && !titles.some(namesLessons) && labelled < 2 && !looksBack)
    return [];
  if (UNIT.test(`${name} ${titles[0] ?? ''}`) || new Set(text.toLowerCase().match(TEACHING)).size > 1)
    return [];

  const headings = headingsOf(text);
  const [first, ...others] = headings;
  const title =
    first && others.every(({ level }) => level > first.level) && first.level === 1 ? first.title : '';
  const sections = headings.filter((each) => each.title !== title && namesLessons(each.title));
  const by = (words: readonly string[]): Offer['isLikely'] =>
    words.every((each) => MAY_BE_TAUGHT.test(each)) ? (lessons) => lessons.some(givesAdvice) : () => true;
  const names = [name, title].filter(isNamed);
  const whole: Offer[] = names.length > 0 ? [{ choices: [{}], isLikely: by(names) }] : [];
  const inSection: Offer = {
    choices: sections.map(({ title: section }) => ({ section })),
    isLikely: by(sections.map((each) => each.title)),
  };
  const isMostlyTold: Offer['isLikely'] = (lessons) =>
    lessons.filter(tellsMistake).length >= Math.max(2, lessons.length / 2);
  const asOne: Offer = {
    choices: looksBack ? [{ as: 'note' }] : [],
    isLikely: (lessons) => lessons.some(tellsMistake),
  };
  const byLabels: Offer = { choices: labelled > 1 ? [{}] : [], isLikely: isMostlyTold };
  return LOOKING_BACK.test(`${name} ${title}`)
    ? [byLabels, inSection, asOne, ...whole]
    : [...whole, byLabels, inSection, asOne];
}

/** How often the text labels both something that went wrong and a fix. A table with such columns counts as twice. */
function countLabelled(text: string): number {
  const pairsIn = (labels: readonly string[]): number => {
    const keys = labels.map((label) => keyOfLabel(label.trim()));
    const count = (wanted: string): number => keys.filter((key) => key === wanted).length;
    return Math.min(Math.max(count('wentWrong'), count('cause')), count('fix'));
  };
  for (const [, header = ''] of text.matchAll(TABLE_HEADER))
    if (pairsIn(header.replaceAll('*', '').split('|')) > 0) return 2;
  const labels = Array.from(text.matchAll(LABEL), ([, opening, heading]) => opening ?? heading ?? '');
  return labels.length < 2 ? 0 : pairsIn(labels);
}

function tellsMistake({ wentWrong, cause, fix }: Lesson): boolean {
  return fix !== null && (wentWrong ?? cause) !== null;
}

function givesAdvice({ fix, forbiddenBy, version }: Lesson): boolean {
  return fix !== null || forbiddenBy !== null || ADVICE.test(version);
}
