import { isOtherVersionLabel } from '../files/other-version.ts';
import type { Lesson } from '../lessons/lesson.ts';
import { oneLine, sameWords, shorten } from '../text/sentences.ts';

/** Longer fields are cut, so that one lesson cannot crowd out several others. */
const LONGEST = { title: 160, applies: 400, fix: 2000, prose: 1000 };

/** One line of a briefing: the id, when the lesson applies, and what to do. */
export function briefingItem(lesson: Lesson): string {
  const { id, fix, forbiddenBy } = lesson;
  // A lesson with no fix may have its advice under a label that we do not know, such as one in another language.
  const labelled = lesson.fields.map(({ key, label, value }) =>
    (!key && !isOtherVersionLabel(label)) || key === 'wentWrong' || key === 'cause'
      ? `${label}: ${value}`
      : '',
  );
  const wholeAdvice = oneLine(fix ?? ([lesson.text, ...labelled].join(' ').trim() || lesson.title));
  const wholeWhen = oneLine(lesson.applies ?? '');
  const advice = shorten(wholeAdvice, fix === null ? LONGEST.prose : LONGEST.fix);
  const when = shorten(wholeWhen, LONGEST.applies);
  const title = shorten(oneLine(lesson.title), LONGEST.title);
  // Whether the advice starts with the title, whose last character may be the mark of a cut.
  const saysTitle = sameWords(advice.slice(0, title.length - 1), title.slice(0, -1));
  const ban = forbiddenBy ? `${shorten(oneLine(forbiddenBy), LONGEST.title)}: ` : '';
  const isProhibition = lesson.section === 'do-not';
  // Text that is not marked as the fix may describe the mistake, so it gets no "Do:".
  const label = fix === null ? '' : isProhibition ? 'Instead: ' : 'Do: ';
  const parts = [
    saysTitle ? '' : ban + title,
    when && `When: ${when}`,
    (saysTitle ? ban || (when && !isProhibition ? label : '') : label) + advice,
    advice === wholeAdvice && when === wholeWhen ? '' : `Cut short: mistake-ledger show ${id}`,
  ];
  return `- [${id}] ${parts.filter((text) => text !== '').join(' | ')}`;
}
