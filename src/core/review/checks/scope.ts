import { hasLostSources } from '../../lessons/catalog/provenance.ts';
import { eachLesson } from './item.ts';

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
