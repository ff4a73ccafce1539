/** Faults in what one lesson says: its wording, and how far it claims to apply. */
import { hasLostSources } from '../../lessons/catalog/provenance.ts';
import { labelOf, STORY_KEYS } from '../../lessons/fields.ts';
import { formatOf } from '../../lessons/formats/index.ts';
import { adviceOf, type Lesson } from '../../lessons/lesson.ts';
import { cached } from '../../maps.ts';
import { shareIn, termsOf } from '../../search/terms.ts';
import { eachLesson } from './item.ts';

const HEDGE =
  /\b(?:maybe|perhaps|probably|possibly|hopefully|i think|not sure|(?:if|where|when) possible|might (?:want|help|work|be)|should usually)\b|(?:^|\. )(?:try to|consider \w+ing)\b/i;

export const wording = eachLesson('wording', cached(faultsOf));

function faultsOf(lesson: Lesson): { reason: string } | null {
  const { reviewed } = formatOf(lesson);
  const hedge = reviewed.includes('unhedged') && HEDGE.exec(adviceOf(lesson))?.[0];
  const faults = [
    reviewed.includes('real-cause') &&
      restatesSymptom(lesson) &&
      'The cause only restates what went wrong: say why it happened.',
    hedge && `The rule is hedged ("${hedge.replace('. ', '')}"), and an agent takes that as optional.`,
    reviewed.includes('complete') && missingFields(lesson),
  ];
  const reason = faults.filter(Boolean).join(' ');
  return reason === '' ? null : { reason };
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

/**
 * Claims that a lesson applies everywhere. "Every run" and "all issues" do not match: they mean the
 * workflow's own work.
 */
const EVERYTHING =
  /^(?:(?:it |this )?(?:always )?applies )?(?:to |in |for )?(?:always\W*$|everything\b(?! (?:in|that|under|we)\b)|everywhere\W*$|globally\b|(?:all|any|every) (?:tasks?|work|projects?|folders?)\W*$)|\b(?:all|any|every) workflows?\b|\b(?:whole|entire) vault\b/i;

export const scope = eachLesson('scope', (lesson, { catalog }) => {
  const { workflow, applies, promoted } = lesson;
  if (workflow !== '' && promoted.length === 0 && EVERYTHING.test(applies ?? '')) {
    return {
      reason: `It claims to apply to everything, but only ${workflow} reads it. Narrow it, or promote it.`,
    };
  }
  return hasLostSources(catalog, lesson)
    ? { reason: 'Every lesson that this rule came from is retired, and agents still obey it.' }
    : null;
});
