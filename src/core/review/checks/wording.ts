import { labelOf } from '../../lessons/entries/labels.ts';
import { adviceOf, STORY_KEYS, type Lesson } from '../../lessons/lesson.ts';
import { getOrCreate } from '../../maps.ts';
import { shareIn, termsOf } from '../../search/terms.ts';
import { eachLesson } from './item.ts';

const HEDGE =
  /\b(?:maybe|perhaps|probably|possibly|hopefully|i think|not sure|(?:if|where|when) possible|might (?:want|help|work|be)|should usually)\b|(?:^|\. )(?:try to|consider \w+ing)\b/i;

const known = new WeakMap<Lesson, string>();

export const wording = eachLesson('wording', (lesson) => {
  const reason = getOrCreate(known, lesson, faultsOf);
  return reason === '' ? null : { reason };
});

/** Free-form files are not held to a style that they never had. */
function faultsOf(lesson: Lesson): string {
  if (lesson.format === 'free-form' || lesson.format === 'learnings') return '';
  const hedge = lesson.format === 'hard-won' ? undefined : HEDGE.exec(adviceOf(lesson))?.[0];
  const faults = [
    restatesSymptom(lesson) && 'The cause only restates what went wrong: say why it happened.',
    hedge && `The rule is hedged ("${hedge.replace('. ', '')}"), and an agent takes that as optional.`,
    missingFields(lesson),
  ];
  return faults.filter(Boolean).join(' ');
}

function restatesSymptom({ wentWrong, cause }: Lesson): boolean {
  return (
    wentWrong !== null &&
    cause !== null &&
    shareIn(new Set(termsOf(cause)), new Set(termsOf(wentWrong))) >= 0.8
  );
}

function missingFields(lesson: Lesson): string | null {
  const missing =
    lesson.format === 'ledger'
      ? (['date', ...STORY_KEYS] as const).filter((key) => lesson[key] === null)
      : [];
  // A rule promoted from free-form lessons has only what they had.
  return missing.length > 0 && lesson.sources.length === 0
    ? `Missing: ${missing.map(labelOf).join(', ')}.`
    : null;
}
