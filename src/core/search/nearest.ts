import type { Catalog } from '../lessons/catalog/catalog.ts';
import type { LessonValues } from '../lessons/input.ts';
import { getOrCreate } from '../maps.ts';
import type { VaultAccess } from '../vault/access.ts';
import { buildIndex, type SimilarLesson, type SimilarityIndex } from './similarity-index.ts';

/** The lowest similarity at which a lesson is shown to someone who is about to write another. */
const NEAR = 0.2;

const indexes = new WeakMap<Catalog, Promise<SimilarityIndex>>();

/** The index of every lesson, retired ones and drafts too. It is built once for each catalog. */
export function similarityIndex(vault: VaultAccess, catalog: Catalog): Promise<SimilarityIndex> {
  return getOrCreate(indexes, catalog, () => buildIndex(catalog.lessons, vault.yieldToUi));
}

/** The few recorded lessons that new words may be repeating. */
export async function nearMatches(
  vault: VaultAccess,
  catalog: Catalog,
  values: LessonValues,
): Promise<SimilarLesson[]> {
  const matches = (await similarityIndex(vault, catalog)).nearText(values, 6);
  return matches.filter(({ lesson, score }) => score >= NEAR && lesson.status !== 'draft').slice(0, 3);
}
