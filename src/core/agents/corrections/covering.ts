import type { Catalog } from '../../lessons/catalog/catalog.ts';
import type { Lesson } from '../../lessons/lesson.ts';
import { similarityIndex } from '../../search/similarity-index.ts';
import { lessonProfile, termsOf } from '../../search/terms.ts';
import type { VaultAccess } from '../../vault/access.ts';

/** The words of any correction or apology, which say nothing of what this one is about. */
const REPROACH =
  /\b(?:wrong|incorrect|right|correct|mistakes?|forgot|missed|told|asked|meant|supposed|stop|please|sorry|apologi[sz]e|absolutely|actually|already|(?:good|great|nice) catch|fix|now|nope|wait)\b|['’](?:re|ve|ll|d|m)\b|\b\w{2,6}n['’]t\b/gi;
const LONGEST_READ = 1500;
const CANDIDATES = 12;
/** The lowest similarity that counts. It is low because a correction is short, so the shared terms are checked too. */
const NEAR = 0.15;

/** The active lesson that a correction is about, if there is one. */
export async function coveringLesson(
  vault: VaultAccess,
  catalog: Catalog,
  text: string,
): Promise<Lesson | null> {
  const subject = text.slice(0, LONGEST_READ).replace(REPROACH, ' ');
  const terms = [...new Set(termsOf(subject))];
  const covers = (lesson: Lesson): boolean => {
    const shared = terms.filter((term) => lessonProfile(lesson).has(term));
    const title = termsOf(lesson.title);
    if (!shared.some((term) => title.includes(term))) return shared.length >= 3;
    return shared.length >= Math.min(2, terms.length);
  };
  const matches = (await similarityIndex(vault, catalog)).nearText({ text: subject }, CANDIDATES);
  return (
    matches.find(({ lesson, score }) => lesson.status === 'active' && score >= NEAR && covers(lesson))
      ?.lesson ?? null
  );
}
