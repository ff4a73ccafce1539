import type { Catalog } from '../lessons/catalog/catalog.ts';
import { hiddenLessons } from '../lessons/catalog/lesson-files.ts';
import { localDay } from '../text/dates.ts';
import { redact } from '../text/secrets.ts';
import { loadUsage, type Usage } from '../usage/usage.ts';
import type { VaultAccess } from '../vault/access.ts';
import { vaultResolver, type Resolve } from '../vault/resolve-link.ts';
import { alike } from './checks/alike.ts';
import { due } from './checks/due.ts';
import { brokenGuards } from './checks/guards.ts';
import { incidents } from './checks/incidents.ts';
import { REVIEW_KINDS, type ReviewCheck, type ReviewItem } from './checks/item.ts';
import { recurred } from './checks/recurred.ts';
import { secrets } from './checks/secrets.ts';
import { drafts, unconfirmed } from './checks/unchecked.ts';
import { unnamed } from './checks/unnamed.ts';
import { scope, wording } from './checks/wording.ts';
import { isDismissed } from './remedies.ts';

const CHECKS: readonly ReviewCheck[] = [
  secrets,
  brokenGuards,
  alike,
  recurred,
  incidents,
  unconfirmed,
  drafts,
  due,
  scope,
  wording,
  unnamed,
];

/** Runs every check, and writes nothing. */
export async function reviewQueue(
  vault: VaultAccess,
  catalog: Catalog,
  resolve?: Resolve,
): Promise<ReviewItem[]> {
  let resolver = resolve && Promise.resolve(resolve);
  let usage: Promise<Usage> | undefined;
  const context = {
    vault,
    catalog,
    active: catalog.lessons.filter(({ status }) => status === 'active'),
    today: localDay(vault.now()),
    usage: () => (usage ??= loadUsage(vault)),
    resolver: () => (resolver ??= vaultResolver(vault, hiddenLessons(vault.settings))),
  };
  const items: ReviewItem[] = [];
  for (const check of CHECKS) {
    for (const item of await check(context)) {
      if (!isDismissed(item)) items.push({ ...item, reason: redact(item.reason) });
      await vault.yieldToUi();
    }
  }
  return items.sort((a, b) => REVIEW_KINDS.indexOf(a.kind) - REVIEW_KINDS.indexOf(b.kind));
}
