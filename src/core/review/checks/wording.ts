import { labelOf, STORY_KEYS } from '../../lessons/fields.ts';
import { formatOf } from '../../lessons/formats/index.ts';
import { adviceOf, type Lesson } from '../../lessons/lesson.ts';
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

function faultsOf(lesson: Lesson): string {
  const { reviewed } = formatOf(lesson);
  const hedge = reviewed.includes('unhedged') && HEDGE.exec(adviceOf(lesson))?.[0];
  const faults = [
    reviewed.includes('real-cause') &&
      restatesSymptom(lesson) &&
      'The cause only restates what went wrong: say why it happened.',
    hedge && `The rule is hedged ("${hedge.replace('. ', '')}"), and an agent takes that as optional.`,
    reviewed.includes('complete') && missingFields(lesson),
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
  const missing = (['date', ...STORY_KEYS] as const).filter((key) => lesson[key] === null);
  // A rule promoted from free-form lessons has only what they had.
  return missing.length > 0 && lesson.sources.length === 0
    ? `Missing: ${missing.map(labelOf).join(', ')}.`
    : null;
}
