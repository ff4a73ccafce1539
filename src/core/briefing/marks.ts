import type { Catalog } from '../lessons/catalog/catalog.ts';
import { hiddenLessons } from '../lessons/catalog/lesson-files.ts';
import { wasRevised } from '../lessons/changes/revise.ts';
import type { Lesson } from '../lessons/lesson.ts';
import { cached } from '../maps.ts';
import { overdueTest } from '../review/checks/due.ts';
import { isUnconfirmed } from '../review/checks/unchecked.ts';
import { localDay } from '../text/dates.ts';
import { notSecretIn } from '../text/secrets.ts';
import type { VaultAccess } from '../vault/access.ts';
import { vaultResolver, type Resolve } from '../vault/resolve-link.ts';

/** Makes a function that tells an agent how far to trust a lesson, and whose it is if it comes from elsewhere. */
export function lessonMarks(
  vault: VaultAccess,
  catalog: Catalog,
): (lesson: Lesson, facts: { isHard: boolean; isGuest: boolean }) => Promise<string[]> {
  let resolver: Promise<Resolve> | undefined;
  const isOverdue = overdueTest({
    vault,
    catalog,
    today: localDay(vault.now()),
    resolver: () => (resolver ??= vaultResolver(vault, hiddenLessons(vault.settings))),
  });
  return async (lesson, { isHard, isGuest }) =>
    [
      isGuest && `From ${lesson.workflow}.`,
      isHard && 'Hard rule.',
      (isUnconfirmed(lesson) || wasRevised(lesson)) && 'Unconfirmed.',
      (await isOverdue(lesson)) && 'Recheck due.',
    ].filter((mark) => mark !== false);
}

export const notSecretInCatalog = cached(({ lessons }: Catalog) =>
  notSecretIn(lessons.map(({ version }) => version).join('\n')),
);
