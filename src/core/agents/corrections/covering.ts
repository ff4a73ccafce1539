import type { Catalog } from '../../lessons/catalog/catalog.ts';
import type { Lesson } from '../../lessons/lesson.ts';
import { EMPTY_WORDS } from '../../recall/common-words.ts';
import { similarityIndex } from '../../search/similarity-index.ts';
import { lessonProfile, termsOf } from '../../search/terms.ts';
import type { VaultAccess } from '../../vault/access.ts';
import { EMPTY_REPROACH } from './phrases/empty-reproach.ts';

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
  const subject = subjectOf(text.slice(0, LONGEST_READ));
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

function subjectOf(text: string): string {
  const empty = new Set(EMPTY_WORDS.split(' '));
  return Object.values(EMPTY_REPROACH)
    .flat()
    .reduce((rest, words) => rest.replace(words, ' '), text)
    .replace(/[a-zà-ÿ]+/gi, (word) => (empty.has(word.toLowerCase()) ? '' : word));
}
